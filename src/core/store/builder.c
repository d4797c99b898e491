#include "store/builder.h"

#include "store/lanes.h"
#include "store/packing.h"
#include "store/spans.h"

#define LANES_DEALT 32
#define LEVELS_KEPT 32    /* between segments; deeper ones give their memory back, */
#define DEEP_ZONES_KEPT 2 /* unless it is as little as a recursion takes */

ZoeBuilder *
zoe_builder_new (void)
{
  ZoeBuilder *builder = g_new0 (ZoeBuilder, 1);

  builder->n_levels = LEVELS_KEPT;
  builder->top = builder->unused = builder->levels = g_new0 (ZoeStackLevel, LEVELS_KEPT + 1) + 1;
  builder->loose = g_array_new (FALSE, FALSE, sizeof (ZoeLooseZone));
  builder->instants = g_array_new (FALSE, FALSE, sizeof (ZoeLooseZone));
  builder->details = g_byte_array_new ();
  return builder;
}

void
zoe_builder_free (ZoeBuilder *builder)
{
  for (guint32 i = 0; i < builder->n_levels; i++)
    g_free (builder->levels[i].zones);
  g_free (builder->levels - 1);
  g_array_unref (builder->loose);
  g_array_unref (builder->instants);
  g_byte_array_unref (builder->details);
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
  g_array_set_size (builder->instants, 0);
  g_byte_array_set_size (builder->details, 0);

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

void
zoe_builder_add_instant (ZoeBuilder *builder, const ZoeZone *instant, guint32 lane)
{
  ZoeLooseZone placed = { *instant, { lane, 0 } };
  g_array_append_val (builder->instants, placed);
}

guint8 *
zoe_builder_start_details (ZoeBuilder *builder, gsize size)
{
  gsize start = builder->details->len + sizeof (ZoeStagedDetails);
  return g_byte_array_set_size (builder->details, (guint) (start + size))->data + start;
}

void
zoe_builder_end_details (ZoeBuilder *builder, ZoeZone *zone, const guint8 *start, const guint8 *end)
{
  ZoeStagedDetails staged = { zone->value, (gsize) (end - start) };

  if (start == end) {
    g_byte_array_set_size (builder->details, (guint) (start - sizeof staged - builder->details->data));
    return;
  }
  zone->value = start - sizeof staged - builder->details->data;
  zone->flags |= ZOE_ZONE_STAGED_DETAILS;
  memcpy (builder->details->data + zone->value, &staged, sizeof staged);
  g_byte_array_set_size (builder->details, (guint) (end - builder->details->data));
}

static void
stage_row (GArray *rows, ZoeRowKey key, ZoeZone *zones, guint32 count)
{
  ZoeStagedRow row = { key, zones, count };
  if (count > 0)
    g_array_append_val (rows, row);
}

static int
compare_instants (gconstpointer a, gconstpointer b)
{
  int order = zoe_row_key_compare (((const ZoeLooseZone *) a)->row, ((const ZoeLooseZone *) b)->row);
  return order != 0 ? order : zoe_compare_starts (a, b);
}

/* A few lanes, each already in order, are the rule. Those are dealt out, and anything else is sorted. */
static void
sort_instants (GArray *instants)
{
  ZoeLooseZone *all = (ZoeLooseZone *) instants->data;
  guint32 lanes[LANES_DEALT];
  guint places[LANES_DEALT] = { 0 }, counts[LANES_DEALT] = { 0 }, n_lanes = 0;
  gint64 latest[LANES_DEALT];
  g_autofree guint8 *piles = g_malloc (instants->len);

  for (guint i = 0; i < instants->len; i++) {
    guint pile = 0;

    while (pile < n_lanes && lanes[pile] != all[i].row.lane)
      pile++;
    if (pile == LANES_DEALT || (pile < n_lanes && all[i].zone.start < latest[pile])) {
      g_array_sort (instants, compare_instants);
      return;
    }
    n_lanes = MAX (n_lanes, pile + 1);
    lanes[pile] = all[i].row.lane;
    latest[pile] = all[i].zone.start;
    counts[piles[i] = (guint8) pile]++;
  }
  if (n_lanes < 2)
    return;

  g_autofree ZoeLooseZone *given = g_memdup2 (all, instants->len * sizeof *all);
  for (guint pile = 0; pile < n_lanes; pile++)
    for (guint other = 0; other < n_lanes; other++)
      places[pile] += lanes[other] < lanes[pile] ? counts[other] : 0;
  for (guint i = 0; i < instants->len; i++)
    all[places[piles[i]]++] = given[i];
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

ZoeSegment *
zoe_builder_finish (ZoeBuilder *builder, ZoeTrackKind kind, GBytes **lanes)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (ZoeStagedRow));

  for (guint32 i = 0; builder->levels + i < builder->unused; i++)
    stage_row (rows, (ZoeRowKey){ 0, i }, builder->levels[i].zones,
               (guint32) (builder->levels[i].next - builder->levels[i].zones));

  /* On a thread, lane 0 is for stacked zones. Other tracks have only loose ones. */
  zoe_lanes_place (builder->loose, kind == ZOE_TRACK_CPU ? 1 : 0, lanes);
  ZoeZone *loose = stage_loose (rows, builder->loose);
  sort_instants (builder->instants);
  ZoeZone *instants = stage_loose (rows, builder->instants);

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
