#include "store/sample.h"

#include "store/large.h"
#include "store/segment.h"

#define USUAL_SUMMARY 512    /* bytes, of a node */
#define MOST_PREFETCHED 4096 /* bytes: past this, the processor fetches ahead by itself */

typedef struct {
  ZoeRowSample *sample;
  ZoeRowKey key;
  ZoeSpan view; /* both ends included */
  float bucket_length;
} Sampler;

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN && G_STRUCT_OFFSET (ZoeBucket, longest) == 4);

/* Read as one integer, a bucket's site and length order by length, so the longest is kept with no branch. */
static inline void
add_short (ZoeBucket *bucket, float length, guint32 busy, guint32 site)
{
  guint32 length_bits;
  gint64 kept;

  memcpy (&length_bits, &length, sizeof length);
  memcpy (&kept, bucket, sizeof kept);
  kept = MAX (kept, (gint64) length_bits << 32 | site);
  memcpy (bucket, &kept, sizeof kept);
  bucket->busy += busy;
}

static inline guint32
busy_of (float total, float bucket_length)
{
  return (guint32) (gint32) (total * (ZOE_BUCKET_FULL / bucket_length));
}

static void
add_wide (const Sampler *sampler, gint64 start, gint64 end, guint32 site, guint32 flags)
{
  ZoeZone zone = { start, end, 0, site, flags };

  if (end > sampler->view.start)
    g_array_append_val (sampler->sample->wide, zone);
}

/* The last cell that starts before the view, since it may reach into it. */
static const ZoeCell *
first_cell (const ZoeLevel *level, gint64 time)
{
  const ZoeCell *first = level->cells;

  if (zoe_cell_start (level, first) >= time)
    return first;
  for (guint32 count = level->count; count > 1; count -= count / 2)
    first += zoe_cell_start (level, first + count / 2) < time ? count / 2 : 0;
  return first;
}

static gint64
add_length (gint64 start, float length)
{
  gint64 end;
  return length >= 0x1p63F || __builtin_add_overflow (start, (gint64) length, &end) ? G_MAXINT64 : end;
}

static void
sample_level (const Sampler *sampler, const ZoeLevel *from)
{
  const ZoeLevel level = *from;
  const ZoeRowSample sample = *sampler->sample;
  const float wide_length = sampler->bucket_length, level_length = zoe_bucket_length (level.shift);
  const float busy_scale = ZOE_BUCKET_FULL / wide_length;
  const ZoeSpan view = sampler->view;

  for (const ZoeCell *cell = first_cell (&level, view.start); cell < level.cells + level.count; cell++) {
    gint64 start = zoe_cell_start (&level, cell);

    if (start > view.end)
      break;
    if (G_UNLIKELY (cell->length >= wide_length))
      add_wide (sampler, start, add_length (start, cell->length), cell->site, zoe_cell_flags (cell));
    else if (start >= view.start)
      add_short (&sample.buckets[(start >> sample.shift) - sample.first_bucket], cell->length,
                 (guint32) (gint32) (zoe_cell_total (cell, level_length) * busy_scale), cell->site);
  }
}

/* Most of the time of the slowest repaints is spent here, in blocks that need no checks but one. */
G_GNUC_NO_INLINE static guint32
sample_plain_zones (const Sampler *sampler, const ZoeRow *row, guint32 index, guint32 end)
{
  ZoeBlockReader reader = zoe_block_reader (row, index);
  const guint shift = sampler->sample->shift;
  const guint64 origin = (guint64) (reader.block.start - sampler->view.start);
  const guint64 busy_scale = (guint64) ZOE_BUCKET_FULL << 32 >> shift, too_long = (guint64) 1 << shift;
  ZoeBucket *buckets = sampler->sample->buckets;

  for (; index < end; index++) {
    ZoeBlockEntry zone = zoe_block_read_plain (&reader);

    if (G_UNLIKELY (zone.length >= too_long))
      break;
    add_short (&buckets[(origin + zone.start) >> shift], (float) (gint64) zone.length,
               (guint32) (zone.length * busy_scale >> 32), zone.tag >> 2);
  }
  return index;
}

/* Whether a block is plain, and all in view. */
static gboolean
is_plain (const Sampler *sampler, const ZoeRow *row, guint32 index, guint32 end)
{
  const ZoeBlock *block = &row->blocks[index / ZOE_BLOCK_ZONES];

  return zoe_block_is_plain (block) && sampler->sample->shift <= 32 && block->start >= sampler->view.start &&
         (end < row->count ? block[1].start : zoe_row_get (row, end - 1).start) <= sampler->view.end;
}

static void
sample_zones (const Sampler *sampler, const ZoeRow *row)
{
  const ZoeRowSample sample = *sampler->sample;
  const ZoeSpan view = sampler->view;
  guint32 index = row->blocks[0].start >= view.start ? 0 : zoe_row_find (row, view.start);

  while (index < row->count) {
    guint32 end = zoe_row_block_end (row, index);
    gboolean plain = sampler->key.lane != ZOE_LANE_MESSAGES && is_plain (sampler, row, index, end);

    while (index < end) {
      if (plain && (index = sample_plain_zones (sampler, row, index, end)) == end)
        break;

      ZoeZone zone = zoe_row_get (row, index++);
      gint64 length = zone.end - zone.start;

      if (zone.start > view.end)
        return;
      if (zone.flags & ZOE_ZONE_HOLDER)
        continue;
      if (length >> sample.shift != 0)
        add_wide (sampler, zone.start, zone.end, zone.site,
                  zone.flags & (ZOE_ZONE_UNFINISHED | ZOE_ZONE_SUSPENDED));
      else if (zone.start >= view.start)
        add_short (&sample.buckets[(zone.start >> sample.shift) - sample.first_bucket],
                   zoe_zone_weigh (&zone, sampler->key.lane),
                   busy_of ((float) length, sampler->bucket_length), zone.site);
    }
  }
}

/* Spreads each cell of a level that is too coarse over all the buckets that it covers. */
static void
sample_stand_in (const Sampler *sampler, const ZoeLevel *level)
{
  ZoeRowSample *sample = sampler->sample;
  float level_length = zoe_bucket_length (level->shift);

  sample->is_coarse = TRUE;
  for (const ZoeCell *cell = level->cells; cell < level->cells + level->count; cell++) {
    gint64 start = zoe_cell_start (level, cell), within = (gint64) zoe_low_bits (level->shift);
    gint64 first = MAX (start & ~within, sampler->view.start), last = MIN (start | within, sampler->view.end);

    if (cell->length >= level_length) {
      if (start <= sampler->view.end)
        add_wide (sampler, start, add_length (start, cell->length), cell->site, zoe_cell_flags (cell));
      continue;
    }
    for (gint64 i = first >> sample->shift; first <= last && i <= last >> sample->shift; i++)
      add_short (&sample->buckets[i - sample->first_bucket], 0,
                 busy_of (zoe_cell_total (cell, level_length), level_length), cell->site);
  }
}

static void
sample_segment (const Sampler *sampler, ZoeSegment *segment, const ZoeNodeRow *row)
{
  g_autoptr (ZoeBody) body = zoe_segment_peek (segment);

  if (body == NULL) {
    sample_stand_in (sampler, &row->summary->levels[row->summary->n_levels - 1]);
    return;
  }

  const ZoeBodyRow *stored = &body->rows[row - segment->node.rows];
  const ZoeLevel *level = zoe_summary_level (stored->summary, sampler->sample->shift);
  if (level == NULL) {
    sample_zones (sampler, &stored->zones);
    return;
  }

  /* Zoomed out, the time goes on waiting for memory. The row below is drawn next, and needs about as much. */
  gsize used = (gsize) ((const char *) (level->cells + level->count) - (const char *) stored->summary);
  if (stored + 1 < body->rows + body->n_rows)
    zoe_prefetch (stored[1].summary, MIN (used, MOST_PREFETCHED));
  sample_level (sampler, level);
}

/* NULL unless it is in view. Its summary is fetched meanwhile. */
static const ZoeNodeRow *
prepare_row (const Sampler *sampler, const ZoeNode *node)
{
  const ZoeNodeRow *row = zoe_node_find_row (node, sampler->key);

  if (row == NULL || row->summary == NULL || row->span.end < sampler->view.start ||
      row->span.start > sampler->view.end)
    return NULL;
  zoe_prefetch (row->summary, USUAL_SUMMARY);
  return row;
}

/* Zoomed out, the time goes on waiting for memory, so the waits for all the nodes are made to overlap. */
static void
sample_nodes (const Sampler *sampler, ZoeNode *const *nodes, guint count)
{
  const ZoeNodeRow *rows[ZOE_GROUP_SIZE];

  for (guint i = 0; i < count; i++)
    rows[i] = prepare_row (sampler, nodes[i]);

  for (guint i = 0; i < count; i++) {
    const ZoeNodeRow *row = rows[i];
    if (row == NULL)
      continue;

    const ZoeLevel *level = zoe_summary_level (row->summary, sampler->sample->shift);
    if (level != NULL)
      sample_level (sampler, level);
    else if (nodes[i]->height > 0)
      sample_nodes (sampler, nodes[i]->children, ZOE_GROUP_SIZE);
    else
      sample_segment (sampler, (ZoeSegment *) nodes[i], row);
  }
}

/* A view may reach past either end of time. */
static gint64
bucket_start (gint64 bucket, guint shift)
{
  if (bucket > G_MAXINT64 >> shift)
    return G_MAXINT64;
  return bucket < G_MININT64 >> shift ? G_MININT64 : (gint64) ((guint64) bucket << shift);
}

void
zoe_track_sample_row (const ZoeTrack *track, ZoeRowKey row, ZoeRowSample *sample)
{
  gint64 end = bucket_start (sample->first_bucket + sample->n_buckets, sample->shift);
  Sampler sampler = { sample,
                      row,
                      { bucket_start (sample->first_bucket, sample->shift), MAX (end, G_MININT64 + 1) - 1 },
                      zoe_bucket_length (sample->shift) };
  ZoeBucket *buckets = sample->buckets;

  sample->is_coarse = FALSE;
  g_array_set_size (sample->wide, 0);
  for (guint i = 0; i < sample->n_buckets; i++)
    buckets[i] = (ZoeBucket){ .longest = -1 };

  for (guint i = 0; i < track->n_nodes; i += ZOE_GROUP_SIZE)
    sample_nodes (&sampler, track->nodes + i, MIN (track->n_nodes - i, ZOE_GROUP_SIZE));
}
