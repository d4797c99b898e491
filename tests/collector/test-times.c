#include "support.h"

#define MEASURED_ZONES 200
#define GIVEN_ZONES 40000
#define YEAR ((gint64) 365 * 86400 * 1000000000)

/* The counter is tied to the clock by readings that themselves take time. */
#define COUNTER_SLACK 5000

TEST_SCENARIO (measured)
{
  for (int i = 0; i < MEASURED_ZONES; i++) {
    test_scenario_tell (zoe_now ());
    {
      ZOE_ZONE ("Measured");
      test_scenario_tell (zoe_now ());
      g_usleep (500);
      test_scenario_tell (zoe_now ());
    }
    test_scenario_tell (zoe_now ());
  }
}

static void
test_measured (gconstpointer setting)
{
  g_autofree char *path = test_path ("measured.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("measured", path, TEST_LIST (setting));
  gint64 slack = g_str_has_suffix (setting, "system") ? 0 : COUNTER_SLACK, readings[MEASURED_ZONES][4];

  for (int i = 0; i < 4 * MEASURED_ZONES; i++)
    readings[i / 4][i % 4] = test_child_read_number (child);
  test_child_succeed (child);

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_assert_cmpuint (zones->len, ==, MEASURED_ZONES);
  for (int i = 0; i < MEASURED_ZONES; i++) {
    g_assert_cmpint (test_zone (zones, i)->start, >=, readings[i][0] - slack);
    g_assert_cmpint (test_zone (zones, i)->start, <=, readings[i][1] + slack);
    g_assert_cmpint (test_zone (zones, i)->end, >=, readings[i][2] - slack);
    g_assert_cmpint (test_zone (zones, i)->end, <=, readings[i][3] + slack);
  }
}

/* The same random calls are made in the scenario, and listed in the test, where nothing records. */
typedef struct {
  GRand *random;
  GArray *zones;
  gint64 time;
} Script;

static gint64
step (Script *script)
{
  const gint32 limits[] = { 1, 1, 200, 50000, G_MAXINT32 };
  gint32 limit = limits[g_rand_int_range (script->random, 0, G_N_ELEMENTS (limits))];
  return script->time += g_rand_int_range (script->random, 0, limit);
}

static void
play_tree (Script *script, guint32 depth)
{
  static const char *const names[] = { "A", "B", "C", "D", "E" };
  TestZone zone = { .name = names[g_rand_int_range (script->random, 0, G_N_ELEMENTS (names))],
                    .depth = depth };
  guint index = script->zones->len;

  zone.start = step (script);
  zoe_begin_at (zone.name, zone.start);
  g_array_append_val (script->zones, zone);
  while (depth < 12 && g_rand_boolean (script->random))
    play_tree (script, depth + 1);
  if (g_rand_int_range (script->random, 0, 2000) == 0)
    zoe_flush ();
  zoe_end_at (zone.name, test_zone (script->zones, index)->end = step (script));
}

/* With `leaps`, a tree may start before the one before it ended. */
static GArray *
play (gint64 origin, gboolean leaps)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  Script script = { random, g_array_new (FALSE, FALSE, sizeof (TestZone)), origin };

  while (script.zones->len < GIVEN_ZONES) {
    if (leaps && g_rand_int_range (random, 0, 4) == 0)
      script.time -= (gint64) g_rand_int_range (random, 0, G_MAXINT32) * 16;
    play_tree (&script, 0);
  }
  return script.zones;
}

static int
compare_zones (gconstpointer a, gconstpointer b)
{
  const TestZone *left = a, *right = b;

  if (left->start != right->start)
    return left->start < right->start ? -1 : 1;
  if (left->end != right->end)
    return left->end < right->end ? -1 : 1;
  if (left->depth != right->depth)
    return left->depth < right->depth ? -1 : 1;
  return strcmp (left->name, right->name);
}

static void
check_script (const char *scenario, gint64 origin, gboolean leaps)
{
  g_autoptr (ZoeCapture) capture = test_record (scenario, NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_autoptr (GArray) expected = play (origin, leaps);

  if (leaps) {
    g_array_sort (zones, compare_zones);
    g_array_sort (expected, compare_zones);
  }
  g_assert_cmpuint (zones->len, ==, expected->len);
  g_assert_cmpuint (capture->totals.zones, ==, expected->len);
  for (guint i = 0; i < zones->len; i++) {
    g_assert_cmpint (test_zone (zones, i)->start, ==, test_zone (expected, i)->start);
    g_assert_cmpint (test_zone (zones, i)->end, ==, test_zone (expected, i)->end);
    g_assert_cmpuint (test_zone (zones, i)->depth, ==, test_zone (expected, i)->depth);
    g_assert_cmpstr (test_zone (zones, i)->name, ==, test_zone (expected, i)->name);
  }
}

TEST_SCENARIO (past)
{
  g_array_unref (play (-YEAR, FALSE));
}

TEST_SCENARIO (future)
{
  g_array_unref (play (100 * YEAR, FALSE));
}

TEST_SCENARIO (out_of_order)
{
  g_array_unref (play (0, TRUE));
}

static void
test_nested (void)
{
  check_script ("past", -YEAR, FALSE);
  check_script ("future", 100 * YEAR, FALSE);
}

static void
test_out_of_order (void)
{
  check_script ("out_of_order", 0, TRUE);
}

static void
give (const char *name, gint64 start, gint64 end)
{
  zoe_begin_at (name, start);
  zoe_end_at (name, end);
}

TEST_SCENARIO (overlapping)
{
  give ("First", 100, 200);
  give ("Overlaps", 150, 300);
  zoe_begin_at ("Parent", 1000);
  give ("Outlasts it", 1100, 1900);
  zoe_end_at ("Parent", 1500);
  give ("Backwards", 5000, 4000);
  give ("Out of range", G_MININT64, G_MAXINT64);
}

static void
test_overlapping (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("overlapping", NULL);
  g_autofree char *text = test_describe (capture);

  test_assert_contains (text, " 0.0 First 100..200\n");
  test_assert_contains (text, " 1.0 Overlaps 150..300\n");
  test_assert_contains (text, " Parent 1000..1500\n");
  test_assert_contains (text, " Outlasts it 1100..1900\n");
  test_assert_contains (text, " Backwards! 5000..5000\n");
  g_assert_cmpuint (capture->totals.zones, ==, 5);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 1);
}

TEST_SCENARIO (mixed)
{
  ZOE_ZONE ("Outer");
  give ("Past", 10, 20);
  give ("Future", 100 * YEAR, 100 * YEAR + 1);
  ZOE_ZONE ("Inner");
}

static void
test_mixed (void)
{
  gint64 before = zoe_now ();
  g_autoptr (ZoeCapture) capture = test_record ("mixed", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_autofree char *text = test_describe (capture);

  test_assert_contains (text, " Past 10..20\n");
  test_assert_contains (text, " Future 3153600000000000000..3153600000000000001\n");
  test_assert_contains (text, " 0.0 Outer ");
  test_assert_contains (text, " 0.1 Inner ");
  g_assert_cmpuint (zones->len, ==, 4);
  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);
    if (g_str_equal (zone->name, "Outer") || g_str_equal (zone->name, "Inner"))
      g_assert_true (before < zone->start && zone->start <= zone->end && zone->end < zoe_now ());
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/times/measured/counter", "ZOETROPE_CLOCK=counter", test_measured);
  g_test_add_data_func ("/times/measured/system", "ZOETROPE_CLOCK=system", test_measured);
  g_test_add_func ("/times/given/nested", test_nested);
  g_test_add_func ("/times/given/out-of-order", test_out_of_order);
  g_test_add_func ("/times/given/overlapping", test_overlapping);
  g_test_add_func ("/times/given/mixed", test_mixed);
  return g_test_run ();
}
