/* A bounded hash table. Each entry is a struct that starts with its key, and moves when the map changes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t id;
  uint32_t site;
  uint32_t is_used;
} ZoeKey;

typedef struct {
  uint32_t entry_size;
  uint32_t limit;
  uint32_t count;
  uint32_t capacity;
  char *entries;
} ZoeMap;

#define ZOE_MAP(type, most)                                                                                  \
  {                                                                                                          \
    .entry_size = sizeof (type), .limit = (most)                                                             \
  }

void *zoe_map_find (const ZoeMap *map, uint32_t site, uint64_t id);

/* Finds the entry, or adds one of zeros. NULL if the map is full. */
void *zoe_map_ensure (ZoeMap *map, uint32_t site, uint64_t id);
void zoe_map_remove (ZoeMap *map, void *entry);

/* The entry after `previous`, or the first for NULL. */
void *zoe_map_next (const ZoeMap *map, const void *previous);

void zoe_map_clear (ZoeMap *map);

/* Empties it through zoe_discard(). */
void zoe_map_discard (ZoeMap *map);
