#include "io/flight/tail.h"

#include "collector/encoder.h"
#include "collector/encoding/chunks.h"
#include "collector/encoding/words.h"
#include "io/flight/stand-ins.h"

#define KEPT_ANCHORS (ZOE_ANCHORS / 2) /* the oldest may be half overwritten */
#define FAR_TICKS ((guint64) 1 << 40)  /* as far from an anchor as a word can be told to lie */
#define MOST_NS_IN_TICK 1e4
#define LATEST_ANCHOR (ZOE_MAX_TIME / 2)

static gboolean
is_sound_rate (double rate)
{
  return rate >= 0 && rate <= MOST_NS_IN_TICK;
}

static gboolean
can_follow (const ZoeAnchor *anchor, const ZoeAnchor *previous)
{
  return anchor->ns >= (previous != NULL ? previous->ns : 0) && anchor->ns <= LATEST_ANCHOR &&
         is_sound_rate (anchor->rate) &&
         (previous == NULL || anchor->jumped || anchor->ticks != previous->ticks);
}

/* Over as long a time as the counter has been steady. */
static double
find_rate (const ZoeAnchor *first, const ZoeAnchor *last)
{
  const ZoeAnchor *from = last;

  while (from > first && !from->jumped)
    from--;

  double rate = from->ticks < last->ticks
                    ? (double) (last->ns - from->ns) / (double) (last->ticks - from->ticks)
                    : last->rate;
  return rate > 0 && is_sound_rate (rate) ? rate : 1;
}

/* No anchor came after the last words, so one is made up. Returns the last real one, with the rate beyond it.
 */
static ZoeAnchor
extend_clock (ZoeArena *arena, gboolean *is_whole)
{
  ZoeAnchor kept[KEPT_ANCHORS + 1] = { 0 };
  guint64 count = 0;

  for (guint64 i = arena->anchor_count - MIN (arena->anchor_count, KEPT_ANCHORS); i < arena->anchor_count;
       i++) {
    const ZoeAnchor *anchor = &arena->anchors[i % ZOE_ANCHORS];

    if (can_follow (anchor, count > 0 ? &kept[count - 1] : NULL))
      kept[count++] = *anchor;
    else
      *is_whole = FALSE;
  }
  count = MAX (count, 1);

  ZoeAnchor last = kept[count - 1];
  last.rate = find_rate (kept, &kept[count - 1]);
  kept[count] =
      (ZoeAnchor){ last.ticks + FAR_TICKS, last.ns + (gint64) ((double) FAR_TICKS * last.rate), last.rate };
  memcpy (arena->anchors, kept, sizeof kept);
  arena->anchor_count = count + 1;
  return last;
}

/* NULL unless it lies wholly in the pool or is one of the slot's spares. */
static const ZoeBuffer *
find_buffer (ZoeSlot *slot, guint32 position)
{
  gsize pool = (gsize) (zoe_arena->pool - (guint8 *) slot), room = 0;

  if (position == offsetof (ZoeSlot, spares[0]) || position == offsetof (ZoeSlot, spares[1]))
    room = sizeof slot->spares[0];
  else if (position >= pool && position - pool < ZOE_POOL_SIZE && position % sizeof (ZoeBuffer) == 0)
    room = ZOE_POOL_SIZE - (position - pool);

  const ZoeBuffer *buffer = room > 0 ? zoe_slot_at (slot, position) : NULL;
  return buffer != NULL && buffer->size >= sizeof slot->spares[0] && buffer->size <= room ? buffer : NULL;
}

/* Follows the buffers as the encoder will. All slots share `budget`, which ends any loop. */
static gboolean
has_sound_buffers (ZoeSlot *slot, gsize *budget)
{
  guint32 cursor = slot->writer.cursor, read = slot->read;

  for (guint32 position = slot->read_buffer;;) {
    const ZoeBuffer *buffer = find_buffer (slot, position);
    if (buffer == NULL || buffer->size > *budget)
      return FALSE;

    gboolean is_last = cursor > position && cursor <= position + buffer->size;
    guint32 end = is_last ? cursor : buffer->used;
    if (read < position + sizeof *buffer || read > end || end > position + buffer->size ||
        (read | end) % sizeof (guint64) != 0)
      return FALSE;
    *budget -= buffer->size;
    if (is_last)
      return TRUE;
    position = buffer->next;
    read = position + (guint32) sizeof *buffer;
  }
}

/* Its open zones are still ended. */
static void
forget_buffers (ZoeSlot *slot)
{
  slot->spares[0].header.size = sizeof slot->spares[0];
  slot->first_buffer = slot->read_buffer = offsetof (ZoeSlot, spares[0]);
  slot->writer.cursor = slot->read = slot->read_buffer + (guint32) sizeof (ZoeBuffer);
}

static gboolean
check_slots (const ZoeImage *image, gint64 now)
{
  ZoeArena *arena = image->arena;
  gsize budget = ZOE_POOL_SIZE + sizeof arena->slots;
  gboolean is_whole = TRUE;

  for (ZoeSlot *slot = arena->slots; slot < arena->slots + arena->slots_used; slot++) {
    if (!zoe_slot_is_in_use (slot))
      continue;
    if (image->has_moved_on || !has_sound_buffers (slot, &budget)) {
      forget_buffers (slot);
      is_whole &= image->is_running;
    }
    slot->first_buffer = slot->read_buffer;
    slot->kind = slot->kind == ZOE_CHUNK_QUEUE ? ZOE_CHUNK_QUEUE : ZOE_CHUNK_THREAD;
    slot->filled_at = zoe_time_in_range (slot->filled_at) ? slot->filled_at : now;
  }
  return is_whole;
}

static void
ignore_chunk (void)
{
}

static gboolean
encode (ZoeImage *image)
{
  ZoeArena *arena = image->arena;
  gboolean is_whole = zoe_encoder_restore_checkpoint ();
  ZoeAnchor last = extend_clock (arena, &is_whole);

  is_whole &= check_slots (image, last.ns);
  arena->label.layout = 0; /* so that it makes no checkpoints */
  zoe_stand_ins.now = last.ns;
  zoe_stand_ins.ticks = last.ticks;
  zoe_encoder_pass (ZOE_PASS_NORMAL);

  /* Open zones last until the program's last sign of life, on any thread. */
  zoe_stand_ins.now = MAX (last.ns, zoe_words_get_latest ());
  zoe_stand_ins.ticks +=
      (guint64) MIN ((double) (zoe_stand_ins.now - last.ns) / last.rate, (double) FAR_TICKS);
  for (ZoeSlot *slot = arena->slots; slot < arena->slots + arena->slots_used; slot++) {
    is_whole &= slot->read == slot->writer.cursor || image->is_running || !zoe_slot_is_in_use (slot);
    forget_buffers (slot);
  }
  zoe_encoder_pass (ZOE_PASS_LAST);
  return is_whole && !zoe_stand_ins.is_halted;
}

gboolean
zoe_tail_recover (ZoeImage *image, ZoeOutlet *outlet)
{
  static GMutex lock; /* the encoder's state is static */
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree guint8 *payload = g_malloc (ZOE_MAX_CHUNK_SIZE);

  zoe_arena = image->arena;
  zoe_stand_ins = (ZoeStandIns){ outlet, .payload = payload };
  gboolean is_whole = zoe_replay_start (ignore_chunk) && encode (image);

  zoe_stand_ins = (ZoeStandIns){ 0 };
  zoe_extras_trim ();
  zoe_chunks_stop ();
  zoe_encoder_reset ();
  zoe_arena = NULL;
  return is_whole;
}
