/* A program that sums what it has recorded. */
#include "scenarios.h"
#include "self/reporter.h"

#define WORKERS 3
#define JOBS 30000

static guint64
count_calls (ZoeReporter *reporter, const char *name)
{
  g_autoptr (ZoeTree) tree = zoe_reporter_dup_tree (reporter, NULL, NULL);
  guint64 calls = 0;

  for (guint32 i = 0; i < tree->n_nodes; i++)
    calls += g_str_equal (tree->nodes[i].name, name) ? tree->nodes[i].calls : 0;
  return calls;
}

static void
add_to_reporter (ZoeCollectionSource *source, ZoeCollection *collection, gpointer reporter)
{
  g_assert_true (zoe_reporter_add (reporter, collection, NULL));
}

static ZoeCollectionSource *
new_source_for (ZoeReporter *reporter)
{
  ZoeCollectionSource *source = zoe_collection_source_new (NULL);

  g_signal_connect (source, "collection-ready", G_CALLBACK (add_to_reporter), reporter);
  return source;
}

static void
collect (ZoeCollectionSource *source)
{
  zoe_collection_unref (zoe_collection_source_take (source));
}

TEST_SCENARIO (open_zone)
{
  g_autoptr (ZoeReporter) reporter = zoe_reporter_new ("Loading", NULL);
  g_autoptr (ZoeCollectionSource) source = new_source_for (reporter);

  zoe_begin_at ("Outer", 100);
  zoe_zone_at ("Inner", 110, 130);
  collect (source);
  g_assert_cmpuint (count_calls (reporter, "Outer"), ==, 0);
  collect (source);
  zoe_zone_at ("Inner", 140, 150);
  zoe_end_at ("Outer", 200);
  collect (source);

  g_autoptr (ZoeTree) tree = zoe_reporter_dup_tree (reporter, NULL, NULL);
  g_assert_cmpuint (tree->n_nodes, ==, 3);
  g_assert_cmpuint (tree->nodes[1].calls, ==, 1);
  g_assert_cmpint (tree->nodes[1].total, ==, 100);
  g_assert_cmpint (tree->nodes[1].self, ==, 70);
  g_assert_cmpuint (tree->nodes[2].calls, ==, 2);
  g_assert_cmpstr (zoe_reporter_get_label (reporter), ==, "Loading");
  g_assert_cmpuint (count_calls (zoe_reporter_get_default (), "Inner"), ==, 0);

  zoe_reporter_clear (reporter);
  g_assert_cmpuint (count_calls (reporter, "Inner"), ==, 0);
}

/* The same zones, collected at once and at random moments. */
static void
check_cuts (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (ZoeReporter) whole = zoe_reporter_new ("Whole", NULL), cut = zoe_reporter_new ("Cut", NULL);
  g_autoptr (ZoeCollectionSource) once = new_source_for (whole), often = new_source_for (cut);
  gint64 time = 10000 * (gint64) seed;

  zoe_begin_at ("Outer", time);
  for (int step = 0, depth = 1; depth > 0; step++) {
    gboolean begins = step < 60 && (depth == 1 || g_rand_boolean (random));

    time += g_rand_int_range (random, 1, 50);
    if (begins)
      zoe_begin_at (g_rand_boolean (random) ? "A" : "B", time);
    else
      zoe_end_at (NULL, time);
    depth += begins ? 1 : -1;
    if (g_rand_int_range (random, 0, 4) == 0)
      collect (often);
  }
  collect (often);
  collect (once);

  g_autoptr (ZoeTree) expected = zoe_reporter_dup_tree (whole, NULL, NULL),
                      found = zoe_reporter_dup_tree (cut, NULL, NULL);
  g_assert_cmpuint (found->n_nodes, ==, expected->n_nodes);
  for (guint32 i = 0; i < found->n_nodes; i++) {
    g_assert_cmpuint (found->nodes[i].id, ==, expected->nodes[i].id);
    g_assert_cmpuint (found->nodes[i].calls, ==, expected->nodes[i].calls);
    g_assert_cmpint (found->nodes[i].total, ==, expected->nodes[i].total);
    g_assert_cmpint (found->nodes[i].self, ==, expected->nodes[i].self);
  }
}

TEST_SCENARIO (any_cuts)
{
  for (guint32 seed = 1; seed <= 20; seed++)
    check_cuts (seed);
}

static void
check_counter (ZoeCollectionSource *source, double expected)
{
  collect (source);
  g_assert_cmpfloat (zoe_reporter_get_counter (zoe_reporter_get_default (), "Bodies"), ==, expected);
}

TEST_SCENARIO (counters)
{
  ZoeReporter *reporter = zoe_reporter_get_default ();

  zoe_counter_add ("Bodies", 1000);
  g_autoptr (ZoeCollectionSource) source = new_source_for (reporter);
  zoe_reporter_set_counter (reporter, "Bodies", 100);
  zoe_counter_add ("Bodies", 1);
  zoe_counter_add ("Bodies", 2);
  check_counter (source, 103);
  check_counter (source, 103);
  zoe_counter_add ("Bodies", 4);
  check_counter (source, 107);

  zoe_reporter_clear (reporter);
  zoe_counter_add ("Bodies", 3);
  check_counter (source, 3);
  zoe_counter_set ("Bodies", 5);
  zoe_counter_add ("Bodies", -1);
  check_counter (source, 4);

  g_auto (GStrv) names = zoe_reporter_list_counters (reporter);
  g_assert_cmpstrv (names, TEST_LIST ("Bodies"));
}

static void
test_counters_beside_file (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("counters", NULL);

  g_assert_cmpuint (capture->totals.counter_samples, ==, 7);
}

static gpointer
work_and_collect (gpointer source)
{
  for (int i = 1; i <= JOBS; i++) {
    ZOE_ZONE ("Job");
    zoe_counter_add ("Jobs", 1);
    if (i % 3000 == 0)
      collect (source);
  }
  return NULL;
}

TEST_SCENARIO (threads)
{
  ZoeReporter *reporter = zoe_reporter_get_default ();
  g_autoptr (ZoeCollectionSource) source = new_source_for (reporter);
  GThread *workers[WORKERS];

  for (int i = 0; i < WORKERS; i++)
    workers[i] = g_thread_new (NULL, work_and_collect, source);
  for (int i = 0; i < WORKERS; i++)
    g_thread_join (workers[i]);
  collect (source);
  g_assert_cmpuint (count_calls (reporter, "Job"), ==, (guint64) WORKERS * JOBS);
  g_assert_cmpfloat (zoe_reporter_get_counter (reporter, "Jobs"), ==, WORKERS * JOBS);
}

/* More than the collector hands over at once. */
TEST_SCENARIO (long_wait)
{
  const guint64 zones = 3000000;
  g_autoptr (ZoeCollectionSource) source = zoe_collection_source_new (NULL);

  for (guint64 i = 0; i < zones; i++) {
    ZOE_ZONE ("Job");
  }

  g_autoptr (ZoeCollection) all = zoe_collection_source_take (source);
  g_autoptr (ZoeCollection) none = zoe_collection_source_take (source);
  g_assert_cmpuint (test_count_zones (all->capture, "Job"), ==, zones);
  g_assert_cmpuint (none->capture->totals.zones, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/collections/open-zone", "open_zone", test_scenario);
  g_test_add_data_func ("/collections/any-cuts", "any_cuts", test_scenario);
  g_test_add_data_func ("/collections/counters/alone", "counters", test_scenario);
  g_test_add_func ("/collections/counters/beside-a-file", test_counters_beside_file);
  g_test_add_data_func ("/collections/threads", "threads", test_scenario);
  g_test_add_data_func ("/collections/long-wait", "long_wait", test_scenario);
  return g_test_run ();
}
