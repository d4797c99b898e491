#include "store/builder.h"

#include "store/memory.h"
#include "store/packing.h"
#include "store/sort.h"

#define LEVELS_KEPT 32    /* between segments; deeper ones give their memory back, */
#define DEEP_ZONES_KEPT 2 /* unless it is as little as a recursion takes */

ZoeBuilder *
zoe_builder_new (void)
{
  ZoeBuilder *builder = g_new0 (ZoeBuilder, 1);

  builder->n_levels = LEVELS_KEPT;
  builder->top = builder->unused = builder->levels = g_new0 (ZoeStackLevel, LEVELS_KEPT + 1) + 1;
  builder->loose = g_array_new (FALSE, FALSE, sizeof (ZoeLooseZone));
  return builder;
}

void
zoe_builder_free (ZoeBuilder *builder)
{
  for (guint32 i = 0; i < builder->n_levels; i++)
    g_free (builder->levels[i].zones);
  g_free (builder->levels - 1);
  g_array_unref (builder->loose);
  zoe_piles_clear (&builder->instants);
  zoe_list_clear (&builder->details);
  g_free (builder->packed);
  g_free (builder);
}

static void
make_room (ZoeBuilder *builder)
{
  gsize depth = zoe_builder_get_depth (builder);

  if (builder->top == builder->unused) {
    if (depth + 1 == builder->n_levels) {
      builder->levels = g_renew (ZoeStackLevel, builder->levels - 1, 2 * (gsize) builder->n_levels + 1) + 1;
      memset (builder->levels + builder->n_levels, 0, builder->n_levels * sizeof (ZoeStackLevel));
      builder->n_levels *= 2;
    }
    builder->top = builder->levels + depth;
    builder->unused = builder->top + 1;
  }

  ZoeStackLevel *level = builder->top;
  gsize count = (gsize) (level->next - level->zones);
  if (count == level->capacity) {
    level->capacity = MAX (1, 2 * count);
    level->zones = g_renew (ZoeZone, level->zones, level->capacity);
  }
  level->next = level->zones + count;
  level->limit = level->zones + level->capacity;
}

void
zoe_builder_begin (ZoeBuilder *builder, guint32 site, gint64 time)
{
  if (builder->top->next == builder->top->limit)
    make_room (builder);
  *builder->top++->next = (ZoeZone){ time, time, 0, site, 0 };
}

/* A child that is not yet marked as the last belongs to the zone that is open above it. */
void
zoe_builder_end (ZoeBuilder *builder, gint64 time, guint32 flags)
{
  ZoeStackLevel *below = builder->top--, *level = builder->top;
  gboolean was_carried = level->next == level->zones && zoe_builder_get_depth (builder) < builder->carried;

  if (below->next != below->zones && !(below->next[-1].flags & ZOE_ZONE_LAST_CHILD)) {
    below->next[-1].flags |= ZOE_ZONE_LAST_CHILD;
    flags |= ZOE_ZONE_HAS_CHILDREN;
  }
  if (!(flags & ZOE_ZONE_HOLDER) || flags & ZOE_ZONE_HAS_CHILDREN || was_carried) {
    level->next->end = time;
    level->next++->flags = flags;
  }
}

void
zoe_builder_start (ZoeBuilder *builder, const ZoeOpening *open, guint32 depth)
{
  for (ZoeStackLevel *level = builder->levels; level < builder->unused; level++) {
    if (level >= builder->levels + LEVELS_KEPT && level->capacity > DEEP_ZONES_KEPT) {
      g_clear_pointer (&level->zones, g_free);
      level->capacity = 0;
    }
    level->next = level->limit = level->zones;
  }
  g_array_set_size (builder->loose, 0);
  zoe_piles_reset (&builder->instants);
  builder->details.len = 0;

  builder->top = builder->unused = builder->levels;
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

static void
stage_row (GArray *rows, ZoeRowKey key, ZoeZone *zones, guint32 count)
{
  ZoeStagedRow row = { key, zones, count };
  if (count > 0)
    g_array_append_val (rows, row);
}

/* Returns the memory that the new rows point into. */
static ZoeZone *
stage_loose (GArray *rows, gconstpointer loose, guint count)
{
  const ZoeLooseZone *placed = loose;
  ZoeZone *zones = zoe_memory_new_prepared (count * sizeof (ZoeZone));

  for (guint i = 0, first = 0; i < count; i++) {
    zones[i] = placed[i].zone;
    if (i + 1 == count || zoe_row_key_compare (placed[i].row, placed[i + 1].row) != 0) {
      stage_row (rows, placed[i].row, zones + first, i + 1 - first);
      first = i + 1;
    }
  }
  return zones;
}

static gboolean
is_row_before (gconstpointer a, gconstpointer b)
{
  return zoe_row_key_compare (((const ZoeStagedRow *) a)->key, ((const ZoeStagedRow *) b)->key) < 0;
}

/* Likewise. */
static ZoeZone *
stage_instants (GArray *rows, ZoePiles *piles)
{
  guint first = rows->len;

  zoe_piles_sort (piles);
  for (guint i = 0; i < piles->n_lanes; i++)
    stage_row (rows, (ZoeRowKey){ piles->lanes[i], 0 }, (ZoeZone *) piles->dealt[i].data,
               piles->dealt[i].len);

  ZoeZone *others = stage_loose (rows, piles->others.data, piles->others.len);
  zoe_sort (&g_array_index (rows, ZoeStagedRow, first), rows->len - first, sizeof (ZoeStagedRow),
            is_row_before);
  return others;
}

ZoeSegment *
zoe_builder_finish (ZoeBuilder *builder, ZoeTrackKind kind, GBytes **lanes)
{
  g_autoptr (GArray) rows =
      g_array_sized_new (FALSE, FALSE, sizeof (ZoeStagedRow), (guint) (builder->unused - builder->levels));

  for (guint32 i = 0; builder->levels + i < builder->unused; i++)
    stage_row (rows, (ZoeRowKey){ 0, i }, builder->levels[i].zones,
               (guint32) (builder->levels[i].next - builder->levels[i].zones));

  /* On a thread, lane 0 is for stacked zones. Other tracks have only loose ones. */
  zoe_lanes_place (builder->loose, kind == ZOE_TRACK_CPU ? 1 : 0, lanes);
  ZoeZone *loose = stage_loose (rows, builder->loose->data, builder->loose->len);
  ZoeZone *instants = stage_instants (rows, &builder->instants);

  ZoeSegment *segment = zoe_segment_pack ((const ZoeStagedRow *) rows->data, rows->len, kind, builder);
  ZoeBody *body = segment->body;
  g_free (loose);
  g_free (instants);
  body->n_open = zoe_builder_get_depth (builder);
  body->open = g_new (ZoeOpening, body->n_open);
  body->size += body->n_open * sizeof (ZoeOpening);
  for (guint32 i = 0; i < body->n_open; i++)
    body->open[i] = (ZoeOpening){ builder->levels[i].next->start, builder->levels[i].next->site };
  return segment;
}
