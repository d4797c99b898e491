#include "store/builder.h"

#include "store/lanes.h"
#include "store/spans.h"

#define LEVELS_KEPT 32 /* between segments; deeper ones give their memory back */

/* A row on its way into a segment. */
typedef struct {
  ZoeRowKey key;
  const ZoeZone *zones;
  guint32 count;
} StagedRow;

ZoeBuilder *
zoe_builder_new (void)
{
  ZoeBuilder *builder = g_new0 (ZoeBuilder, 1);

  builder->n_levels = LEVELS_KEPT;
  builder->levels = g_new0 (ZoeStackLevel, LEVELS_KEPT);
  builder->loose = g_array_new (FALSE, FALSE, sizeof (ZoeLooseZone));
  builder->markers = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  builder->samples = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  return builder;
}

void
zoe_builder_free (ZoeBuilder *builder)
{
  for (guint32 i = 0; i < builder->n_levels; i++)
    g_free (builder->levels[i].row.zones);
  g_free (builder->levels);
  g_array_unref (builder->loose);
  g_array_unref (builder->markers);
  g_array_unref (builder->samples);
  g_free (builder);
}

void
zoe_builder_deepen (ZoeBuilder *builder)
{
  /* There is always a level beneath the deepest, for its children. */
  if (++builder->deepest == builder->n_levels) {
    builder->levels = g_renew (ZoeStackLevel, builder->levels, 2 * (gsize) builder->n_levels);
    memset (builder->levels + builder->n_levels, 0, builder->n_levels * sizeof (ZoeStackLevel));
    builder->n_levels *= 2;
  }
}

void
zoe_stage_grow (ZoeStage *stage)
{
  stage->capacity = MAX (1, 2 * stage->capacity);
  stage->zones = g_renew (ZoeZone, stage->zones, stage->capacity);
}

void
zoe_builder_start (ZoeBuilder *builder, const ZoeOpening *open, guint32 depth)
{
  for (guint32 i = 0; i < builder->deepest; i++) {
    ZoeStage *row = &builder->levels[i].row;
    row->count = 0;
    if (i >= LEVELS_KEPT) {
      g_clear_pointer (&row->zones, g_free);
      row->capacity = 0;
    }
  }
  g_array_set_size (builder->loose, 0);
  g_array_set_size (builder->markers, 0);
  g_array_set_size (builder->samples, 0);

  builder->depth = builder->deepest = 0;
  builder->carried = depth;
  for (guint32 i = 0; i < depth; i++)
    zoe_builder_begin (builder, open[i].site, open[i].start);
}

void
zoe_builder_add_loose (ZoeBuilder *builder, const ZoeZone *zone, guint32 depth)
{
  ZoeLooseZone loose = { *zone, { 0, depth } };
  g_array_append_val (builder->loose, loose);
}

void
zoe_builder_add_marker (ZoeBuilder *builder, const ZoeZone *marker)
{
  g_array_append_vals (builder->markers, marker, 1);
}

void
zoe_builder_add_sample (ZoeBuilder *builder, const ZoeZone *sample)
{
  g_array_append_vals (builder->samples, sample, 1);
}

static void
stage_row (GArray *rows, ZoeRowKey key, const ZoeZone *zones, guint32 count)
{
  StagedRow row = { key, zones, count };
  if (count > 0)
    g_array_append_val (rows, row);
}

static void
stage_instants (GArray *rows, guint32 lane, GArray *instants)
{
  g_array_sort (instants, zoe_compare_starts);
  stage_row (rows, (ZoeRowKey){ lane, 0 }, (const ZoeZone *) instants->data, instants->len);
}

/* Returns the memory that the new rows point into. */
static ZoeZone *
stage_loose (GArray *rows, GArray *loose)
{
  const ZoeLooseZone *placed = (const ZoeLooseZone *) loose->data;
  ZoeZone *zones = g_new (ZoeZone, loose->len);

  for (guint i = 0, first = 0; i < loose->len; i++) {
    zones[i] = placed[i].zone;
    if (i + 1 == loose->len || zoe_row_key_compare (placed[i].row, placed[i + 1].row) != 0) {
      stage_row (rows, placed[i].row, zones + first, i + 1 - first);
      first = i + 1;
    }
  }
  return zones;
}

static void
tally (ZoeNode *node, const StagedRow *row, ZoeTrackKind kind)
{
  const ZoeZone *end = row->zones + row->count;

  node->zones += row->count;
  for (const ZoeZone *zone = row->zones; zone < end; zone++) {
    if (G_UNLIKELY (zone->flags & ZOE_ZONE_HOLDER))
      node->zones--;
    else if (G_UNLIKELY (zone->flags & ZOE_ZONE_UNFINISHED) && node->unfinished++ == 0)
      node->unfinished_site = zone->site;
  }

  if (kind == ZOE_TRACK_CPU)
    zoe_span_cover (&node->charged, row->zones->end - 1, end[-1].end);
  for (const ZoeZone *zone = row->zones; kind == ZOE_TRACK_GPU && zone < end; zone++)
    zoe_span_cover (&node->charged, zoe_zone_charged_at (zone, kind), zoe_zone_charged_at (zone, kind));
}

static ZoeSegment *
pack_rows (const StagedRow *rows, guint count, ZoeTrackKind kind)
{
  ZoeSegment *segment = g_new0 (ZoeSegment, 1);
  ZoeNode *node = &segment->node;
  gsize size = sizeof (ZoeBody) + count * sizeof (ZoeBodyRow);
  ZoeBody *body = segment->body = g_atomic_rc_box_alloc0 (size);

  g_atomic_ref_count_init (&node->references);
  node->charged = ZOE_SPAN_EMPTY;
  node->rows = g_new (ZoeNodeRow, count);
  node->n_rows = body->n_rows = count;
  for (guint i = 0; i < count; i++) {
    const StagedRow *row = &rows[i];

    node->rows[i] =
        (ZoeNodeRow){ row->key, { row->zones[0].start, row->zones[row->count - 1].end }, row->count };
    size += zoe_row_init (&body->rows[i].zones, row->zones, row->count);
    zoe_summary_build (row->zones, row->count, &node->rows[i].summary, &body->rows[i].summary);
    size += body->rows[i].summary != NULL ? body->rows[i].summary->size : 0;
    if (row->key.lane < ZOE_LANE_MARKERS)
      tally (node, row, kind);
  }
  body->size = size;
  return segment;
}

ZoeSegment *
zoe_builder_finish (ZoeBuilder *builder, ZoeTrackKind kind, GBytes **lanes)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (StagedRow));

  for (guint32 i = 0; i < builder->deepest; i++)
    stage_row (rows, (ZoeRowKey){ 0, i }, builder->levels[i].row.zones, builder->levels[i].row.count);

  /* On a thread, lane 0 is for stacked zones. A queue has only loose ones. */
  zoe_lanes_place (builder->loose, kind == ZOE_TRACK_CPU ? 1 : 0, lanes);
  ZoeZone *loose = stage_loose (rows, builder->loose);
  stage_instants (rows, ZOE_LANE_MARKERS, builder->markers);
  stage_instants (rows, ZOE_LANE_COUNTERS, builder->samples);

  ZoeSegment *segment = pack_rows ((const StagedRow *) rows->data, rows->len, kind);
  ZoeBody *body = segment->body;
  g_free (loose);
  body->n_open = builder->depth;
  body->open = g_new (ZoeOpening, builder->depth);
  body->size += builder->depth * sizeof (ZoeOpening);
  for (guint32 i = 0; i < builder->depth; i++)
    body->open[i] = builder->levels[i].open;
  return segment;
}
