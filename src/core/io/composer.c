#include "io/composer.h"

#include "wire/frames.h"
#include "wire/packer.h"

#define SITES_CHUNK_BYTES (1U << 20)
#define DETAILS_IN_CHUNK (128 << 10) /* they are copied several times, which is quicker within the cache */
#define FRAMES_IN_CHUNK 16384

struct _ZoeComposer {
  ZoeChunkFunc emit;
  gpointer data;
  GError *error;
  guint32 process;
  guint64 sequence;
  gint64 latest;
  GByteArray *payload;
  GByteArray *sites; /* not yet sent */
  GByteArray *waits; /* for each site, whether it is one */

  ZoePacker *packer; /* NULL while there is no track */
  ZoeChunkHeader track;
  guint32 name;
  guint32 system_id;
  GArray *open; /* of ZoeOpenZone. It never shrinks, which would take a call for each zone */
  guint32 depth;
  gboolean is_in_tree;
  gboolean has_closed;
};

static void
emit_chunk (ZoeComposer *composer, ZoeChunkHeader header, GByteArray *payload)
{
  header.process = composer->process;
  header.plain_size = payload->len;
  header.sequence = header.kind > ZOE_CHUNK_FACTS && header.kind != ZOE_CHUNK_GAP ? ++composer->sequence : 0;
  if (header.kind > ZOE_CHUNK_FACTS && header.first <= header.last)
    composer->latest = MAX (composer->latest, header.last);
  zoe_chunk_seal (&header, payload->data, payload->len);
  if (composer->error == NULL)
    composer->emit (composer->data, &(ZoeChunk){ header, payload->data }, &composer->error);
  g_byte_array_set_size (payload, 0);
}

static void
send_sites (ZoeComposer *composer)
{
  if (composer->sites->len > 0)
    emit_chunk (composer, (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES, .first = 1 }, composer->sites);
}

static guint8 *
start_payload (ZoeComposer *composer, gsize most)
{
  send_sites (composer);
  return g_byte_array_set_size (composer->payload, (guint) most)->data;
}

static void
send_payload (ZoeComposer *composer, ZoeChunkHeader header, const guint8 *end)
{
  emit_chunk (composer, header,
              g_byte_array_set_size (composer->payload, (guint) (end - composer->payload->data)));
}

ZoeComposer *
zoe_composer_new (const ZoeProcess *process, ZoeChunkFunc emit, gpointer data)
{
  ZoeComposer *composer = g_new (ZoeComposer, 1);
  gsize length = strnlen (process->name, ZOE_MAX_TEXT);

  *composer = (ZoeComposer){ emit,
                             data,
                             .process = process->id,
                             .latest = -ZOE_MAX_TIME,
                             .payload = g_byte_array_new (),
                             .sites = g_byte_array_new (),
                             .waits = g_byte_array_new_take (g_malloc0 (ZOE_FIRST_SITE), ZOE_FIRST_SITE),
                             .open = g_array_new (FALSE, FALSE, sizeof (ZoeOpenZone)) };

  guint8 *name = zoe_put_varint (start_payload (composer, ZOE_VARINT_MAX + length), process->pid);
  send_payload (composer, (ZoeChunkHeader){ .kind = ZOE_CHUNK_PROCESS, .first = 1 },
                mempcpy (name, process->name, length));
  return composer;
}

void
zoe_composer_free (ZoeComposer *composer)
{
  g_clear_error (&composer->error);
  g_byte_array_unref (composer->payload);
  g_byte_array_unref (composer->sites);
  g_byte_array_unref (composer->waits);
  g_array_unref (composer->open);
  g_free (composer->packer);
  g_free (composer);
}

static guint32
add_site (ZoeComposer *composer, ZoeSiteEntry entry, gconstpointer bytes, guint8 is_wait)
{
  if (composer->waits->len == ZOE_MAX_SITES)
    return 0;

  entry.id = composer->waits->len;
  g_byte_array_append (composer->waits, &is_wait, 1);
  g_byte_array_append (composer->sites, (const guint8 *) &entry, sizeof entry);
  g_byte_array_append (composer->sites, bytes, entry.length);
  g_byte_array_append (composer->sites, (const guint8 *) "\0\0\0", -entry.length % 4);
  if (composer->sites->len >= SITES_CHUNK_BYTES)
    send_sites (composer);
  return entry.id;
}

guint32
zoe_composer_add_text (ZoeComposer *composer, const char *text, gsize length)
{
  return add_site (
      composer,
      (ZoeSiteEntry){ .name = composer->waits->len, .length = (guint32) MIN (length, ZOE_MAX_TEXT) }, text,
      FALSE);
}

guint32
zoe_composer_add_place (ZoeComposer *composer, guint32 name, guint32 file, guint32 line,
                        const ZoeSiteTraits *traits)
{
  return add_site (composer, (ZoeSiteEntry){ 0, name, file, line, sizeof *traits }, traits,
                   traits->waits != ZOE_WAITS_NOT);
}

void
zoe_composer_add_fact (ZoeComposer *composer, ZoeFactKind kind, const char *key, const char *value)
{
  ZoeFactEntry fact = { kind, zoe_bytes (key, strnlen (key, ZOE_MAX_TEXT)),
                        zoe_bytes (value, strnlen (value, ZOE_MAX_DETAILS)) };

  send_payload (composer, (ZoeChunkHeader){ .kind = ZOE_CHUNK_FACTS, .first = 1 },
                zoe_fact_put (start_payload (composer, zoe_fact_size (&fact)), &fact));
}

void
zoe_composer_add_gap (ZoeComposer *composer, ZoeSpan gap)
{
  ZoeGapPayload payload = { 0, composer->sequence + 1 };

  send_payload (composer,
                (ZoeChunkHeader){
                    .kind = ZOE_CHUNK_GAP, .flags = ZOE_CHUNK_MEASURED, .first = gap.start, .last = gap.end },
                mempcpy (start_payload (composer, sizeof payload), &payload, sizeof payload));
}

static gboolean
follows_on (const ZoeFrame *frame)
{
  return frame->start == frame[-1].end && frame->number == frame[-1].number + 1 &&
         frame->cpu_off == frame[-1].cpu_off && frame->gpu_off == frame[-1].gpu_off;
}

static void
add_frame_run (ZoeComposer *composer, guint32 set, const ZoeFrame *frames, gsize count)
{
  guint8 *out =
      zoe_put_varint (start_payload (composer, (count + 2) * ZOE_FRAME_MARK_MAX_SIZE), frames->number);

  out = zoe_frame_mark_put (out, &(ZoeFrameMark){ frames->start }, frames->start);
  for (const ZoeFrame *frame = frames; frame < frames + count; frame++)
    out = zoe_frame_mark_put (out,
                              &(ZoeFrameMark){ frame->end, (guint32) frame->thread, frame->page_faults,
                                               frame->preemptions, frame->cpu_time },
                              frame->start);
  send_payload (
      composer,
      (ZoeChunkHeader){ .kind = ZOE_CHUNK_FRAMES,
                        .flags = (guint16) (ZOE_CHUNK_RESTARTS | frames->cpu_off << ZOE_CHUNK_CPU_OFF_SHIFT |
                                            frames->gpu_off << ZOE_CHUNK_GPU_OFF_SHIFT),
                        .track = set,
                        .first = frames->start,
                        .last = frames[count - 1].end },
      out);
}

void
zoe_composer_add_frames (ZoeComposer *composer, guint32 set, const ZoeFrame *frames, gsize count)
{
  for (gsize first = 0, end = 1; first < count; end++) {
    if (end < count && end - first < FRAMES_IN_CHUNK && follows_on (&frames[end]))
      continue;
    add_frame_run (composer, set, frames + first, end - first);
    first = end;
  }
}

static void
send_track_chunk (ZoeComposer *composer)
{
  ZoePacker *packer = composer->packer;
  gsize size = zoe_packer_finish (packer);
  guint8 *payload = start_payload (composer, size);

  packer->header.kind = composer->track.kind;
  packer->header.track = composer->track.track;
  packer->header.flags |= composer->is_in_tree ? ZOE_CHUNK_CONTINUES : 0;
  packer->prefix.name = composer->name;
  packer->prefix.system_id = composer->system_id;
  zoe_packer_write (packer, payload);
  send_payload (composer, packer->header, payload + size);
}

static inline void
make_room (ZoeComposer *composer, gsize records, ZoeBytes details)
{
  const ZoePacker *packer = composer->packer;
  gssize held =
      (packer->end_details_end - packer->end_details) + (packer->record_details_end - packer->record_details);

  if (G_LIKELY (held < DETAILS_IN_CHUNK + 16 * (gssize) composer->depth &&
                zoe_packer_has_room (packer, records, zoe_bytes_size (details))))
    return;
  send_track_chunk (composer);
  zoe_packer_start (composer->packer, composer->packer->cursor.time,
                    (const ZoeOpenZone *) composer->open->data, composer->depth);
}

static void
end_track (ZoeComposer *composer)
{
  if (composer->track.kind == ZOE_CHUNK_QUEUE && !composer->has_closed)
    zoe_composer_add_record (composer, &(ZoeRecord){ .kind = ZOE_RECORD_GPU_CLOSED, .time = ZOE_MAX_TIME },
                             ZOE_NO_DETAILS);
  if (composer->track.kind != 0) {
    composer->packer->header.flags |= ZOE_CHUNK_ENDS_TRACK;
    send_track_chunk (composer);
  }
  composer->track.kind = 0;
}

void
zoe_composer_start_track (ZoeComposer *composer, ZoeTrackKind kind, guint32 number, guint32 name,
                          guint32 system_id)
{
  end_track (composer);
  if (composer->packer == NULL)
    composer->packer = g_new (ZoePacker, 1);
  composer->track = (ZoeChunkHeader){ .kind = (guint8) (ZOE_CHUNK_THREAD + kind), .track = number };
  composer->has_closed = FALSE;
  composer->name = name;
  composer->system_id = system_id;
  zoe_packer_start (composer->packer, -ZOE_MAX_TIME, NULL, 0);
}

void
zoe_composer_begin (ZoeComposer *composer, guint32 site, gint64 time)
{
  make_room (composer, 0, ZOE_NO_DETAILS);
  zoe_pack_begin (composer->packer, &composer->packer->cursor, site, time);
  if (G_UNLIKELY (composer->depth == composer->open->len))
    g_array_set_size (composer->open, composer->depth + 1);
  g_array_index (composer->open, ZoeOpenZone, composer->depth++) = (ZoeOpenZone){ time, site };
}

static void
note_if_wait (ZoeComposer *composer, guint32 site, gint64 start, gint64 length)
{
  if (G_UNLIKELY (composer->waits->data[site]))
    zoe_composer_add_record (
        composer, &(ZoeRecord){ .kind = ZOE_RECORD_WAITED, .time = start, .length = length }, ZOE_NO_DETAILS);
}

void
zoe_composer_end (ZoeComposer *composer, gint64 time, guint8 flags, ZoeBytes details)
{
  ZoeOpenZone zone = g_array_index (composer->open, ZoeOpenZone, composer->depth - 1);

  make_room (composer, 0, details);
  if (flags == 0 && details.at == details.end)
    zoe_pack_end (&composer->packer->cursor, time);
  else
    zoe_packer_add_flagged_end (composer->packer, time, flags, details);
  composer->depth--;
  note_if_wait (composer, zone.site, zone.start, time - zone.start);
}

void
zoe_composer_add_record (ZoeComposer *composer, const ZoeRecord *record, ZoeBytes details)
{
  make_room (composer, 1, details);
  zoe_packer_add_record (composer->packer, record, details);
  composer->has_closed |= record->kind == ZOE_RECORD_GPU_CLOSED;
  if (record->kind == ZOE_RECORD_ZONE) {
    composer->is_in_tree = record->depth > 0;
    note_if_wait (composer, record->site, record->time, record->length);
  }
}

void
zoe_composer_rest (ZoeComposer *composer)
{
  end_track (composer);
  g_clear_pointer (&composer->packer, g_free);
  g_free (g_byte_array_steal (composer->payload, NULL));
}

gboolean
zoe_composer_finish (ZoeComposer *composer, guint64 dropped_zones, GError **error)
{
  ZoeProgressPayload progress = { dropped_zones };

  zoe_composer_rest (composer);
  send_payload (
      composer,
      (ZoeChunkHeader){ .kind = ZOE_CHUNK_END, .first = composer->latest, .last = composer->latest },
      mempcpy (start_payload (composer, sizeof progress), &progress, sizeof progress));
  if (composer->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&composer->error));
  return FALSE;
}
