#include "collector/encoding/map.h"

#include "collector/encoding/discard.h"

#include <stdlib.h>
#include <string.h>

static ZoeKey *
entry_at (const ZoeMap *map, size_t index)
{
  return (ZoeKey *) (map->entries + (index & (map->capacity - 1)) * map->entry_size);
}

static size_t
index_of (const ZoeMap *map, const void *entry)
{
  return (size_t) ((const char *) entry - map->entries) / map->entry_size;
}

/* Ids are often addresses or counts, whose few changing bits must reach the low ones. Where the library was
 * loaded is mixed in, so that no file can be made to collide. */
static size_t
hash_of (uint32_t site, uint64_t id)
{
  const uint64_t golden = 0x9e3779b97f4a7c15;
  uint64_t mixed = ((id ^ (uintptr_t) hash_of) + site * golden) * golden;

  return (mixed ^ mixed >> 32) * golden >> 32;
}

static ZoeKey *
probe (const ZoeMap *map, uint32_t site, uint64_t id)
{
  for (size_t index = hash_of (site, id);; index++) {
    ZoeKey *key = entry_at (map, index);
    if (!key->is_used || (key->id == id && key->site == site))
      return key;
  }
}

void *
zoe_map_find (const ZoeMap *map, uint32_t site, uint64_t id)
{
  ZoeKey *key = map->count > 0 ? probe (map, site, id) : NULL;
  return key != NULL && key->is_used ? key : NULL;
}

static bool
grow (ZoeMap *map)
{
  ZoeMap larger = *map;

  larger.capacity = map->capacity > 0 ? 2 * map->capacity : 64;
  larger.entries = calloc (larger.capacity, map->entry_size);
  if (larger.entries == NULL)
    return false;

  for (const ZoeKey *key = NULL; (key = zoe_map_next (map, key)) != NULL;)
    memcpy (probe (&larger, key->site, key->id), key, map->entry_size);
  free (map->entries);
  *map = larger;
  return true;
}

void *
zoe_map_ensure (ZoeMap *map, uint32_t site, uint64_t id)
{
  ZoeKey *key = zoe_map_find (map, site, id);

  if (key != NULL || map->count == map->limit || (map->count == map->capacity / 2 && !grow (map)))
    return key;

  key = probe (map, site, id);
  *key = (ZoeKey){ id, site, true };
  map->count++;
  return key;
}

/* Each later entry of the run moves into the hole, unless that would put it before its hash. */
void
zoe_map_remove (ZoeMap *map, void *entry)
{
  size_t hole = index_of (map, entry);

  for (size_t index = hole + 1; entry_at (map, index)->is_used; index++) {
    const ZoeKey *key = entry_at (map, index);

    if (((index - hash_of (key->site, key->id)) & (map->capacity - 1)) >= index - hole) {
      memcpy (entry_at (map, hole), key, map->entry_size);
      hole = index;
    }
  }
  memset (entry_at (map, hole), 0, map->entry_size);
  map->count--;
}

void *
zoe_map_next (const ZoeMap *map, const void *previous)
{
  for (size_t index = previous != NULL ? index_of (map, previous) + 1 : 0; index < map->capacity; index++)
    if (entry_at (map, index)->is_used)
      return entry_at (map, index);
  return NULL;
}

void
zoe_map_clear (ZoeMap *map)
{
  free (map->entries);
  *map = (ZoeMap){ map->entry_size, map->limit };
}

void
zoe_map_discard (ZoeMap *map)
{
  zoe_discard (map->entries);
  *map = (ZoeMap){ map->entry_size, map->limit };
}
