#include "io/flight/flight.h"

#include "collector/history.h"
#include "io/error.h"
#include "io/flight/tail.h"
#include "wire/site.h"

#define SITES_BATCH ((gsize) 256 << 10)

/* The chunks from the oldest to the checkpoint. */
typedef struct {
  GArray *offsets; /* of guint32, in the ring */
  guint64 zones;
  guint64 first_sequence;
  gint64 skipped_until;
  gboolean has_end;
  gboolean is_damaged;
} History;

static void
add_process (const ZoeArena *arena, ZoeOutlet *outlet)
{
  guint8 payload[ZOE_VARINT_MAX + sizeof arena->program];
  guint8 *end = mempcpy (zoe_put_varint (payload, arena->pid), arena->program,
                         strnlen (arena->program, sizeof arena->program));

  zoe_outlet_add (
      outlet, (ZoeChunkHeader){ .kind = ZOE_CHUNK_PROCESS, .first = arena->started, .last = arena->started },
      payload, (gsize) (end - payload));
}

static gboolean
add_sites (const ZoeArena *arena, ZoeOutlet *outlet)
{
  gsize at = 0, sent = 0;

  g_array_set_size (outlet->names, ZOE_FIRST_SITE);
  for (gboolean is_sound = TRUE; is_sound;) {
    const ZoeSiteEntry *entry = (const void *) (arena->sites + at);

    is_sound = arena->sites_size - at >= sizeof *entry && entry->id == outlet->names->len &&
               entry->id < ZOE_MAX_SITES && entry->length <= ZOE_MAX_TEXT &&
               zoe_site_entry_size (entry->length) <= arena->sites_size - at;
    if (is_sound) {
      g_array_append_val (outlet->names, entry->name);
      at += zoe_site_entry_size (entry->length);
    }
    if (!is_sound || at - sent >= SITES_BATCH) {
      zoe_outlet_add (outlet, (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES }, arena->sites + sent, at - sent);
      sent = at;
    }
  }
  return at == arena->sites_size;
}

static gboolean
add_facts (const ZoeArena *arena, ZoeOutlet *outlet)
{
  const ZoeFactPage *page = &arena->facts[arena->facts_version % 2];
  ZoeBytes rows = zoe_bytes (page->rows, MIN (page->size, sizeof page->rows));
  g_autofree guint8 *payload = g_malloc (sizeof page->rows);
  guint8 *end = payload;

  while (zoe_bytes_remain (&rows)) {
    ZoeFactEntry fact;

    zoe_get_varint (&rows);
    if (zoe_fact_get (&rows, &fact))
      end = zoe_fact_put (end, &fact);
  }
  zoe_outlet_add (outlet, (ZoeChunkHeader){ .kind = ZOE_CHUNK_FACTS }, payload, (gsize) (end - payload));
  return !rows.failed;
}

static gboolean
read_header (const ZoeArena *arena, gsize offset, ZoeChunkHeader *header)
{
  if (ZOE_HISTORY_SIZE - offset < sizeof *header)
    return FALSE;
  memcpy (header, arena->history + offset, sizeof *header);
  return header->process == arena->process && zoe_chunk_header_is_sound (header) &&
         header->size <= ZOE_HISTORY_SIZE - offset - sizeof *header;
}

static void
take_chunk (History *history, const ZoeArena *arena, guint32 offset, const ZoeChunkHeader *header)
{
  if (!zoe_chunk_payload_is_sound (header, arena->history + offset + sizeof *header)) {
    history->is_damaged = TRUE;
  } else if (header->sequence < arena->cleared.sequence) {
    zoe_history_note_latest (&history->skipped_until, header);
  } else {
    history->first_sequence = MIN (history->first_sequence, header->sequence);
    history->zones += header->zones;
    history->has_end = header->kind == ZOE_CHUNK_END;
    g_array_append_val (history->offsets, offset);
  }
}

/* The first offset from `from` on at which a header would be of this process, or else the end of the ring. */
static gsize
find_candidate (const ZoeArena *arena, gsize from)
{
  const gsize inset = offsetof (ZoeChunkHeader, process), first = MIN (from + inset, ZOE_HISTORY_SIZE);
  const guint8 *found =
      memmem (arena->history + first, ZOE_HISTORY_SIZE - first, &arena->process, sizeof arena->process);

  return found != NULL ? (gsize) (found - arena->history) - inset : ZOE_HISTORY_SIZE;
}

/* Past damage it carries on at the next sound header. */
static void
list_history (History *history, const ZoeArena *arena, guint64 end)
{
  guint64 position = MAX (arena->oldest.position, end - MIN (end, ZOE_HISTORY_SIZE));

  for (gboolean is_lost = FALSE; position < end;) {
    guint32 offset = position % ZOE_HISTORY_SIZE;
    guint64 step = ZOE_HISTORY_SIZE - offset;
    ZoeChunkHeader header;

    if (read_header (arena, offset, &header)) {
      take_chunk (history, arena, offset, &header);
      step = sizeof header + header.size;
      is_lost = FALSE;
    } else if (is_lost || arena->history[offset] != 0 || step > end - position) {
      history->is_damaged = is_lost = TRUE;
      step = find_candidate (arena, offset + 1) - offset;
    }
    position += MIN (step, end - position);
  }
}

/* What the ring no longer holds is before the capture's start, and was not lost from it. */
static void
add_history (const History *history, const ZoeArena *arena, const ZoeHistoryMark *end, ZoeOutlet *outlet)
{
  ZoeGapPayload gap = { .next_sequence = history->first_sequence,
                        .skipped_zones = end->zones - history->zones };

  if (history->first_sequence > 1)
    zoe_outlet_add (outlet, (ZoeChunkHeader){ .kind = ZOE_CHUNK_GAP, .last = history->skipped_until }, &gap,
                    sizeof gap);
  for (guint i = 0; i < history->offsets->len; i++) {
    const guint8 *start = arena->history + g_array_index (history->offsets, guint32, i);
    ZoeChunk chunk = { .payload = start + sizeof chunk.header };

    memcpy (&chunk.header, start, sizeof chunk.header);
    zoe_outlet_pass_on (outlet, &chunk);
  }
}

static void
add_notice (ZoeOutlet *outlet, const char *key, const char *text)
{
  zoe_outlet_add_fact (outlet, ZOE_FACT_NOTICE, key, text);
  outlet->reading->is_incomplete = TRUE;
}

static void
add_image (ZoeImage *image, ZoeOutlet *outlet)
{
  const ZoeArena *arena = image->arena;
  ZoeHistoryMark end = zoe_image_get_checkpoint (image)->newest;
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
  History history = { offsets, .first_sequence = end.sequence, .skipped_until = arena->evicted_until };

  add_process (arena, outlet);
  gboolean is_whole = add_sites (arena, outlet);
  is_whole &= add_facts (arena, outlet);
  list_history (&history, arena, end.position);
  add_history (&history, arena, &end, outlet);

  outlet->next_sequence = end.sequence;
  if (!history.has_end && !zoe_tail_recover (image, outlet))
    add_notice (
        outlet, "flight-tail",
        "Some of the last events could not be recovered: the flight file is damaged, or the program had "
        "too many zones, fibers or counters under way.");
  if (!history.has_end && image->is_running)
    add_notice (outlet, "flight-end",
                "The program was still running. Its open zones are shown as unfinished.");
  else if (!history.has_end)
    add_notice (outlet, "flight-end",
                "The program did not end cleanly. Its open zones are shown as unfinished.");
  if (image->is_cut || history.is_damaged || !is_whole)
    add_notice (outlet, "flight-damage",
                "The flight file is cut short or damaged, so part of it is left out.");
}

static gboolean
check_layout (const ZoeSource *source, GError **error)
{
  ZoeArenaLabel label = { .layout = ZOE_ARENA_LAYOUT };
  gsize size;
  const guint8 *head = zoe_source_peek (source, &size);

  memcpy (&label, head, MIN (size, sizeof label));
  if (label.layout != ZOE_ARENA_LAYOUT)
    g_set_error (
        error, ZOE_ERROR, ZOE_ERROR_NEWER_FORMAT,
        "“%s” is a flight file of arena layout %u, and this version reads only layout %u. Save it as a "
        "capture with the version of Zoetrope that the program used",
        zoe_source_get_name (source), label.layout, ZOE_ARENA_LAYOUT);
  return label.layout == ZOE_ARENA_LAYOUT;
}

ZOE_API gboolean
zoe_flight_is_file (const ZoeSource *source)
{
  gsize size;
  const guint8 *head = zoe_source_peek (source, &size);

  return size >= strlen (ZOE_ARENA_MAGIC) && memcmp (head, ZOE_ARENA_MAGIC, strlen (ZOE_ARENA_MAGIC)) == 0;
}

ZOE_API gboolean
zoe_flight_read (ZoeFlightReading *reading, GCancellable *cancellable, GError **error)
{
  g_auto (ZoeImage) image = { 0 };

  if (!check_layout (reading->source, error) ||
      !zoe_image_load (&image, reading->source, reading->path, cancellable, error))
    return FALSE;
  if (image.arena->checkpoint_count == 0) {
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_CUT, "“%s” is a flight file in which recording never began",
                 zoe_source_get_name (reading->source));
    return FALSE;
  }

  g_autoptr (GArray) names = g_array_new (FALSE, TRUE, sizeof (guint32));
  ZoeOutlet outlet = { reading, image.arena->process, .names = names };
  add_image (&image, &outlet);
  if (outlet.error != NULL)
    g_propagate_error (error, outlet.error);
  return outlet.error == NULL;
}
