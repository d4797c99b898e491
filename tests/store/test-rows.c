/* Packing a row, and placing overlapping zones on lanes. */
#include "store/builder.h"
#include "store/row.h"
#include "store/spans.h"
#include "support.h"

static gint64
random_bits (GRand *random, int most)
{
  guint64 value = (guint64) g_rand_int (random) << 32 | g_rand_int (random);
  return (gint64) (value & zoe_low_bits ((guint) g_rand_int_range (random, 0, most + 1)));
}

static void
test_packing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int bits = 0; bits <= 61; bits++) {
    ZoeZone zones[200];
    guint32 count = (guint32) g_rand_int_range (random, 1, bits > 53 ? 3 : 201);
    gint64 time = -((gint64) 1 << 62) + 1;
    ZoeRow row = { 0 };

    for (guint32 i = 0; i < count; i++) {
      zones[i].start = time += random_bits (random, bits);
      zones[i].end = time += i == 0 ? (gint64) zoe_low_bits ((guint) bits) : random_bits (random, bits);
      zones[i].value = bits % 2 == 0 ? 0 : -random_bits (random, 63);
      zones[i].site = (guint32) random_bits (random, MIN (bits, ZOE_SITE_BITS));
      zones[i].flags = (guint32) random_bits (random, bits % 6);
    }

    g_autofree guint8 *room = g_malloc (zoe_row_most_size (count));
    gsize size = zoe_row_init (&row, zones, count, room);
    g_autofree guint8 *moved = memcpy (g_malloc0 (size + sizeof (guint64)), room, size);
    zoe_row_move (&row, room, moved);
    memset (room, 0xff, size);

    for (guint32 i = 0; i < count; i++) {
      ZoeZone zone = zoe_row_get (&row, i);
      guint32 first = i;

      g_assert_cmpmem (&zone, sizeof zone, &zones[i], sizeof zone);
      while (first > 0 && zones[first - 1].end == zone.end)
        first--;
      g_assert_cmpuint (zoe_row_find (&row, zone.end), ==, first);
    }
    g_assert_cmpuint (zoe_row_find (&row, time + 1), ==, count);
  }
}

static char *
place (const ZoeLooseZone *given, guint count, GBytes **used)
{
  g_autoptr (GArray) zones = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *given), given, count);
  GString *text = g_string_new (NULL);

  zoe_lanes_place (zones, 0, used);
  for (guint i = 0; i < count; i++) {
    const ZoeLooseZone *zone = &g_array_index (zones, ZoeLooseZone, i);
    g_string_append_printf (text, "%s%c%u.%u", i > 0 ? " " : "", zone->zone.site, zone->row.lane,
                            zone->row.depth);
  }
  return g_string_free (text, FALSE);
}

#define LOOSE(name, start, end, depth)                                                                       \
  {                                                                                                          \
    { start, end, 0, name },                                                                                 \
    {                                                                                                        \
      0, depth                                                                                               \
    }                                                                                                        \
  }

static void
test_lanes (void)
{
  /* b sticks out of c, and e is inside d at the same instant. */
  const ZoeLooseZone first[] = { LOOSE ('a', 110, 120, 1), LOOSE ('b', 130, 250, 1), LOOSE ('c', 100, 200, 0),
                                 LOOSE ('e', 200, 200, 1), LOOSE ('d', 200, 200, 0) };
  const ZoeLooseZone second[] = { LOOSE ('f', 10, 20, 0), LOOSE ('g', 150, 160, 0),
                                  LOOSE ('h', 300, 400, 0) };
  g_autoptr (GBytes) used = NULL;
  g_autofree char *first_places = place (first, G_N_ELEMENTS (first), &used);
  g_autofree char *second_places = place (second, G_N_ELEMENTS (second), &used);

  g_assert_cmpstr (first_places, ==, "c0.0 d0.0 a0.1 e0.1 b1.0");
  g_assert_cmpstr (second_places, ==, "f0.0 h1.0 g2.0");
}

static void
test_lanes_never_overlap (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 200; round++) {
    g_autoptr (GArray) zones = g_array_new (FALSE, FALSE, sizeof (ZoeLooseZone));
    g_autoptr (GBytes) used = NULL;
    gint64 total = 0, families = 0;

    for (int i = 0; i < 400; i++) {
      gint64 start = g_rand_int_range (random, 0, 100), length = random_bits (random, 8);
      ZoeLooseZone zone = LOOSE (0, start, start + length, (guint32) g_rand_int_range (random, 0, 3));
      g_array_append_val (zones, zone);
      total += length;
    }
    zoe_lanes_place (zones, 0, &used);

    for (guint i = 0; i < zones->len; i++) {
      const ZoeLooseZone *zone = &g_array_index (zones, ZoeLooseZone, i);
      if (i > 0 && zoe_row_key_compare (zone[-1].row, zone->row) == 0)
        g_assert_cmpint (zone[-1].zone.end, <=, zone->zone.start);
      total -= zone->zone.end - zone->zone.start;
      families +=
          ((zone->zone.flags & ZOE_ZONE_HAS_CHILDREN) != 0) - ((zone->zone.flags & ZOE_ZONE_LAST_CHILD) != 0);
    }
    g_assert_cmpint (total, ==, 0);
    g_assert_cmpint (families, ==, 0);
  }
}

static void
test_sort_times (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 300; round++) {
    gsize count = (gsize) g_rand_int_range (random, 1, 300);
    int bits = g_rand_int_range (random, 0, 64);
    g_autofree gint64 *times = g_new (gint64, count);

    for (gsize i = 0; i < count; i++)
      times[i] = random_bits (random, bits) ^ (round % 2 == 0 && g_rand_boolean (random) ? -1 : 0);

    g_autofree gint64 *expected = g_memdup2 (times, count * sizeof *times);
    qsort (expected, count, sizeof *expected, zoe_compare_starts);
    zoe_sort_times (times, count);
    g_assert_cmpmem (times, (int) (count * sizeof *times), expected, (int) (count * sizeof *times));
  }
}

/* More lanes than are dealt as they come, and no order in lanes or times. */
static void
test_instants (void)
{
  const guint32 n_lanes = ZOE_LANES_DEALT + 9, each = 101;
  g_autoptr (ZoeBuilder) builder = zoe_builder_new ();
  g_autoptr (GBytes) lanes = NULL;

  zoe_builder_start (builder, NULL, 0);
  for (guint32 i = 0; i < n_lanes * each; i++) {
    guint32 lane = 7 * i % n_lanes, time = 13 * i % each;

    zoe_piles_add (&builder->instants, &(ZoeZone){ time, time, 1000 * (gint64) lane + time },
                   ZOE_LANE_COUNTERS + lane);
  }

  ZoeSegment *segment = zoe_builder_finish (builder, ZOE_TRACK_SHARED, &lanes);
  g_assert_cmpuint (segment->node.n_rows, ==, n_lanes);
  for (guint32 lane = 0; lane < n_lanes; lane++) {
    g_assert_cmpuint (segment->node.rows[lane].key.lane, ==, ZOE_LANE_COUNTERS + lane);
    g_assert_cmpuint (segment->node.rows[lane].count, ==, each);
    for (guint32 time = 0; time < each; time++)
      g_assert_cmpint (zoe_row_get (&segment->body->rows[lane].zones, time).value, ==,
                       1000 * (gint64) lane + time);
  }
  zoe_node_unref (&segment->node);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/rows/packing", test_packing);
  g_test_add_func ("/rows/lanes", test_lanes);
  g_test_add_func ("/rows/lanes-never-overlap", test_lanes_never_overlap);
  g_test_add_func ("/rows/sort-times", test_sort_times);
  g_test_add_func ("/rows/instants", test_instants);
  return g_test_run ();
}
