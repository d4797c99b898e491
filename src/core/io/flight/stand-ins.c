#include "io/flight/stand-ins.h"

#include "collector/control/facts.h"
#include "collector/encoding/discard.h"
#include "collector/encoding/words.h"
#include "collector/events.h"
#include "collector/history.h"
#include "collector/sites.h"

#define MOST_MADE ZOE_HISTORY_SIZE
#define MOST_COMPARED (64 * ZOE_POOL_SIZE / sizeof (guint64))

ZoeStandIns zoe_stand_ins;
ZoeArena *zoe_arena;

static void
halt (void)
{
  zoe_stand_ins.is_halted = TRUE;
  zoe_words_halt ();
}

int64_t
zoe_now (void)
{
  return zoe_stand_ins.now;
}

uint64_t
zoe_clock_ticks (void)
{
  return zoe_stand_ins.ticks;
}

/* The one that follows the last word is there already. */
void
zoe_clock_add_anchor (void)
{
}

uint8_t *
zoe_history_reserve (size_t size)
{
  return zoe_stand_ins.payload;
}

void
zoe_history_commit (ZoeChunkHeader header, size_t size)
{
  ZoeOutlet *outlet = zoe_stand_ins.outlet;

  header.sequence = outlet->next_sequence++;
  zoe_outlet_add (outlet, header, zoe_stand_ins.payload, size);
  zoe_stand_ins.made += sizeof header + size;
  if (zoe_stand_ins.made > MOST_MADE || outlet->error != NULL)
    halt ();
}

void
zoe_facts_set (ZoeFactKind kind, const char *key, const char *value)
{
  if (zoe_stand_ins.outlet != NULL && value != NULL)
    zoe_outlet_add_fact (zoe_stand_ins.outlet, kind, key, value);
}

uint32_t
zoe_sites_name_of (uint32_t site)
{
  const GArray *names = zoe_stand_ins.outlet->names;

  if (++zoe_stand_ins.compared > MOST_COMPARED)
    halt ();
  return site < names->len ? g_array_index (names, guint32, site) : site;
}

/* The checkpoint's frame number takes them in. */
uint64_t
zoe_events_count_unrecorded_marks (void)
{
  return 0;
}

/* No writer waits for it. */
void
zoe_slot_release_buffer (ZoeSlot *slot, uint32_t position)
{
}

void
zoe_slot_free (ZoeSlot *slot)
{
  slot->state = ZOE_SLOT_FREE;
}

void
zoe_discard (void *block)
{
  free (block);
}
