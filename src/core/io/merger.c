#include "io/merger.h"

#include "wire/frames.h"
#include "wire/record.h"
#include "wire/track-chunk.h"

#define LARGEST_PAYLOAD ((gsize) 256 << 10)

struct _ZoeMerger {
  gsize size; /* of the payloads added, or 0 */
  ZoeChunkHeader header;
  ZoeTrackPrefix prefix;
  GByteArray *sections[ZOE_N_SECTIONS];
  GByteArray *payload;
  guint64 trailing_ends; /* after the last begin */
  gint64 record_time;
  guint64 next_frame;
};

ZoeMerger *
zoe_merger_new (void)
{
  ZoeMerger *merger = g_new0 (ZoeMerger, 1);

  merger->payload = g_byte_array_new ();
  for (int i = 0; i < ZOE_N_SECTIONS; i++)
    merger->sections[i] = g_byte_array_new ();
  return merger;
}

void
zoe_merger_free (ZoeMerger *merger)
{
  for (int i = 0; i < ZOE_N_SECTIONS; i++)
    g_byte_array_unref (merger->sections[i]);
  g_byte_array_unref (merger->payload);
  g_free (merger);
}

static void
append_bytes (GByteArray *to, ZoeBytes bytes)
{
  g_byte_array_append (to, bytes.at, (guint) (bytes.end - bytes.at));
}

static void
append_varint (GByteArray *to, guint64 value)
{
  guint8 bytes[ZOE_VARINT_MAX];
  g_byte_array_append (to, bytes, (guint) (zoe_put_varint (bytes, value) - bytes));
}

static gboolean
add_frames (ZoeMerger *merger, const ZoeChunk *chunk)
{
  const ZoeChunkHeader *header = &chunk->header;
  ZoeBytes marks = zoe_bytes (chunk->payload, header->size);
  guint64 count = zoe_frames_count_marks (marks), number = zoe_get_varint (&marks);

  /* The first mark is at the chunk's first time, so it is the one whose distance changes. */
  if (zoe_get_varint (&marks) != 0 || marks.failed || header->first > header->last ||
      (merger->size > 0 && (number != merger->next_frame || header->flags != merger->header.flags ||
                            header->flags & ZOE_CHUNK_RESTARTS || header->first < merger->header.last)))
    return FALSE;

  if (merger->size == 0) {
    g_byte_array_set_size (merger->payload, 0);
    append_varint (merger->payload, number);
  }
  append_varint (merger->payload,
                 merger->size == 0 ? 0 : (guint64) header->first - (guint64) merger->header.last);
  append_bytes (merger->payload, marks);
  merger->next_frame = number + count;
  return TRUE;
}

/* The first record's time counts from 0, and the others' from the one before, so only the first changes. */
static void
add_records (ZoeMerger *merger, ZoeBytes records)
{
  guint8 first[ZOE_RECORD_MAX_SIZE];
  ZoeRecord record;
  gint64 time = 0;

  if (!zoe_record_get (&records, &record, &time))
    return;
  append_bytes (merger->sections[ZOE_SECTION_RECORDS],
                (ZoeBytes){ first, zoe_record_put (first, &record, &merger->record_time) });
  append_bytes (merger->sections[ZOE_SECTION_RECORDS], records);
  while (zoe_record_get (&records, &record, &time))
    continue;
  merger->record_time = time;
}

/* A begin counts the ends before it, so the first one takes over those that trailed the last chunk. */
static void
add_shapes (ZoeMerger *merger, ZoeBytes shapes, ZoeBytes runs, guint32 ends)
{
  guint64 unclaimed = merger->trailing_ends + ends;

  for (guint64 carried = merger->trailing_ends; shapes.at < shapes.end; shapes.at++, carried = 0) {
    guint64 count = zoe_get_ends_before (*shapes.at, &runs) + carried;
    guint8 shape = (guint8) ((*shapes.at & ~7U) | MIN (count, ZOE_SHAPE_MANY_ENDS));

    g_byte_array_append (merger->sections[ZOE_SECTION_SHAPE], &shape, 1);
    if (count >= ZOE_SHAPE_MANY_ENDS)
      append_varint (merger->sections[ZOE_SECTION_RUNS], count - ZOE_SHAPE_MANY_ENDS);
    unclaimed -= count;
  }
  merger->trailing_ends = unclaimed;
}

static gboolean
add_track (ZoeMerger *merger, const ZoeChunk *chunk)
{
  ZoeTrackChunk track;

  if (!zoe_track_chunk_parse (&track, chunk->payload, chunk->header.size))
    return FALSE;

  if (merger->size == 0) {
    for (int i = 0; i < ZOE_N_SECTIONS; i++)
      g_byte_array_set_size (merger->sections[i], 0);
    merger->prefix = track.prefix;
    merger->trailing_ends = 0;
    merger->record_time = 0;
    append_bytes (merger->sections[ZOE_SECTION_OPEN], track.sections[ZOE_SECTION_OPEN]);
  } else if (chunk->header.depth != merger->header.depth + merger->sections[ZOE_SECTION_BEGIN]->len -
                                        merger->sections[ZOE_SECTION_END]->len) {
    return FALSE;
  }

  merger->prefix.name = track.prefix.name;
  add_records (merger, track.sections[ZOE_SECTION_RECORDS]);
  add_shapes (merger, track.sections[ZOE_SECTION_SHAPE], track.sections[ZOE_SECTION_RUNS],
              track.prefix.sizes[ZOE_SECTION_END]);
  for (int i = ZOE_SECTION_SITE; i < ZOE_N_SECTIONS; i++)
    append_bytes (merger->sections[i], track.sections[i]);
  return TRUE;
}

gboolean
zoe_merger_add (ZoeMerger *merger, const ZoeChunk *chunk)
{
  const ZoeChunkHeader *header = &chunk->header;

  if (merger->size + header->size > LARGEST_PAYLOAD ||
      (merger->size > 0 && header->kind != merger->header.kind) ||
      !(header->kind == ZOE_CHUNK_FRAMES ? add_frames (merger, chunk) : add_track (merger, chunk)))
    return FALSE;

  if (merger->size == 0) {
    merger->header = *header;
  } else {
    merger->header.flags &= header->kind != ZOE_CHUNK_FRAMES ? (guint16) ~ZOE_CHUNK_CONTINUES : G_MAXUINT16;
    merger->header.flags |= header->flags;
    merger->header.zones += header->zones;
    merger->header.first = MIN (merger->header.first, header->first);
    merger->header.last = MAX (merger->header.last, header->last);
  }
  merger->size += header->size;
  return TRUE;
}

gboolean
zoe_merger_take (ZoeMerger *merger, ZoeChunk *merged)
{
  if (merger->size == 0)
    return FALSE;

  if (merger->header.kind != ZOE_CHUNK_FRAMES) {
    g_byte_array_set_size (merger->payload, sizeof merger->prefix);
    for (int i = 0; i < ZOE_N_SECTIONS; i++) {
      merger->prefix.sizes[i] = merger->sections[i]->len;
      g_byte_array_append (merger->payload, merger->sections[i]->data, merger->sections[i]->len);
    }
    memcpy (merger->payload->data, &merger->prefix, sizeof merger->prefix);
  }
  *merged = (ZoeChunk){ merger->header, merger->payload->data };
  merged->header.size = merger->payload->len;
  merger->size = 0;
  return TRUE;
}
