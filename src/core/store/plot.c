#include "store/plot.h"

#include "store/segment.h"

/* -1 stands for all that is before the buckets, and their number for all that is after. */
static gint64
bucket_of (const ZoePlot *plot, gint64 time)
{
  return CLAMP ((time >> plot->shift) - plot->first_bucket, -1, (gint64) plot->n_buckets);
}

static void
add_extent (ZoePlot *plot, gint64 bucket, const ZoeExtent *extent)
{
  if (bucket < plot->n_buckets)
    zoe_extent_join (bucket < 0 ? &plot->before : &plot->buckets[bucket], extent);
}

static void
plot_row (ZoePlot *plot, const ZoeBodyRow *row, gint64 last_time)
{
  const ZoeRow *samples = &row->zones;

  for (guint32 first = 0, block = 0; first < samples->count; first += ZOE_BLOCK_ZONES, block++) {
    guint32 end = zoe_row_block_end (samples, first);
    gint64 bucket = bucket_of (plot, samples->blocks[block].start);

    if (bucket == bucket_of (plot, end < samples->count ? samples->blocks[block + 1].start : last_time)) {
      add_extent (plot, bucket, &row->extents[block]);
      continue;
    }
    for (guint32 i = first; i < end; i++) {
      ZoeZone sample = zoe_row_get (samples, i);
      ZoeExtent one = ZOE_EXTENT_EMPTY;

      zoe_extent_add (&one, zoe_sample_get_total (&sample));
      add_extent (plot, bucket_of (plot, sample.start), &one);
    }
  }
}

static void
plot_segment (ZoePlot *plot, ZoeSegment *segment, const ZoeNodeRow *row)
{
  g_autoptr (ZoeBody) body = zoe_segment_peek (segment);

  if (body != NULL) {
    plot_row (plot, &body->rows[row - segment->node.rows], row->span.end);
    return;
  }
  plot->is_coarse = TRUE;
  for (gint64 bucket = bucket_of (plot, row->span.start); bucket <= bucket_of (plot, row->span.end); bucket++)
    add_extent (plot, bucket, row->extent);
}

static void
plot_nodes (ZoePlot *plot, ZoeNode *const *nodes, guint count, ZoeRowKey key)
{
  for (guint i = 0; i < count; i++) {
    const ZoeNodeRow *row = zoe_node_find_row (nodes[i], key);

    if (row == NULL)
      continue;
    if (bucket_of (plot, row->span.start) == bucket_of (plot, row->span.end))
      add_extent (plot, bucket_of (plot, row->span.start), row->extent);
    else if (nodes[i]->height > 0)
      plot_nodes (plot, nodes[i]->children, ZOE_GROUP_SIZE, key);
    else
      plot_segment (plot, (ZoeSegment *) nodes[i], row);
  }
}

void
zoe_track_plot_counter (const ZoeTrack *track, guint32 lane, ZoePlot *plot)
{
  ZoeRowKey key = { lane, 0 };

  plot->before = plot->whole = ZOE_EXTENT_EMPTY;
  plot->is_coarse = FALSE;
  for (guint i = 0; i < plot->n_buckets; i++)
    plot->buckets[i] = ZOE_EXTENT_EMPTY;
  for (guint i = 0; i < track->n_nodes; i++) {
    const ZoeNodeRow *row = zoe_node_find_row (track->nodes[i], key);
    if (row != NULL)
      zoe_extent_join (&plot->whole, row->extent);
  }
  plot_nodes (plot, track->nodes, track->n_nodes, key);
}
