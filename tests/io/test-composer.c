/* Every kind of event, from a composer through a file into the store. */
#include "support.h"

#include "store/find.h"
#include "store/flows.h"
#include "store/plot.h"
#include "store/reframe.h"

static void
add_zone (ZoeComposer *composer, guint32 site, gint64 start, gint64 end)
{
  zoe_composer_begin (composer, site, start);
  zoe_composer_end (composer, end, 0, ZOE_NO_DETAILS);
}

static void
add_sample (ZoeComposer *composer, const char *name, gint64 time, double total)
{
  ZoeRecord record = { .kind = ZOE_RECORD_COUNTER_SET, .site = test_site (name), .time = time };

  memcpy (&record.value, &total, sizeof total);
  zoe_composer_add_record (composer, &record, ZOE_NO_DETAILS);
}

static void
test_every_kind (void)
{
  ZoeComposer *composer = test_compose ();
  guint32 update =
      zoe_composer_add_place (composer, test_site ("Update"), test_site ("game.c"), 7,
                              &(ZoeSiteTraits){ test_site ("tick"), test_site ("Logic"), 0x102030 });

  zoe_composer_add_fact (composer, ZOE_FACT_INFO, "scene", "Cave");
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, "build", "Debug");
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, "scene", "Forest");
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, "build", "");
  zoe_composer_add_fact (composer, ZOE_FACT_NOTICE, "ends", "Two ends were dropped.");
  zoe_composer_add_frames (composer, 0, (ZoeFrame[]){ { 0, 50, 0 }, { 60, 100, 2 } }, 2);
  zoe_composer_add_frames (composer, test_site ("Physics"), (ZoeFrame[]){ { 0, 20, 0 } }, 1);

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  zoe_composer_begin (composer, update, 10);
  zoe_composer_begin (composer, test_site ("Job"), 10);
  zoe_composer_end (composer, 10, ZOE_END_SUSPENDED, TEST_DETAILS ({ ZOE_DETAIL_FIBER, .natural = 4 }));
  add_zone (composer, test_site ("Plain"), 10, 10);
  zoe_composer_end (composer, 40, 0,
                    TEST_DETAILS ({ ZOE_DETAIL_INT, test_site ("n"), .integer = G_MININT64 },
                                  { ZOE_DETAIL_DOUBLE, test_site ("x"), .real = 0.5 },
                                  { ZOE_DETAIL_TEXT, test_site ("s"), .natural = 2, .text = "hi" }));
  zoe_composer_add_record (composer,
                           &(ZoeRecord){ ZOE_RECORD_MESSAGE, 0, test_site ("Error"), .time = 12, .value = 4 },
                           TEST_DETAILS ({ ZOE_DETAIL_MESSAGE, .natural = 4, .text = "oops" }));

  zoe_composer_start_track (composer, ZOE_TRACK_SHARED, 2, 0, 0);
  add_sample (composer, "Bodies", 5, 2.5);
  zoe_composer_add_record (
      composer, &(ZoeRecord){ ZOE_RECORD_FLOW, 0, test_site ("Submit"), .time = 15, .length = 20 },
      TEST_DETAILS ({ ZOE_DETAIL_SOURCE, .natural = 1 }, { ZOE_DETAIL_TARGET, .natural = 4 }));
  zoe_composer_start_track (composer, ZOE_TRACK_ASYNC, 3, test_site ("Load"), 0);
  zoe_composer_add_record (composer,
                           &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Load"), .time = 1, .length = 90 },
                           TEST_DETAILS ({ ZOE_DETAIL_ID, .natural = G_MAXUINT64 }));
  zoe_composer_start_track (composer, ZOE_TRACK_GPU, 4, test_site ("GPU"), 0);
  zoe_composer_add_record (
      composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Draw"), .time = 70, .length = 9, .value = 30 },
      TEST_DETAILS ({ ZOE_DETAIL_SOURCE, .natural = 1 }));

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autofree char *text = test_describe (capture);
  g_assert_cmpstr (text, ==,
                   "thread Main\n"
                   "  0.0 Update 10..40 n=-9223372036854775808 x=0.5 s=\"hi\"\n"
                   "  0.1 Job~ 10..10 fiber=4\n"
                   "  0.1 Plain 10..10\n"
                   "  message Error at 12 (4) message=\"oops\"\n"
                   "queue GPU\n"
                   "  0.0 Draw 70..79 source=Main\n"
                   "async Load\n"
                   "  0.0 Load 1..91 id=18446744073709551615\n"
                   "shared composed\n"
                   "  flow Submit at 35 (20) source=Main target=GPU\n"
                   "  counter Bodies = 2.5 at 5\n"
                   "frame 0 0..50\n"
                   "frame 2 60..100\n");
  g_assert_cmpuint (capture->totals.zones, ==, 3);
  g_assert_cmpuint (capture->totals.async_zones, ==, 1);
  g_assert_cmpuint (capture->totals.flows, ==, 1);
  g_assert_cmpuint (capture->totals.messages, ==, 1);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 0), ==, 9);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 1), ==, 0);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Forest");
  g_assert_null (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "build"));
  g_assert_cmpstrv (capture->notices, TEST_LIST ("Two ends were dropped."));
  g_assert_cmpstr (capture->frame_sets[0].name, ==, "Physics");
  g_assert_cmpint (capture->frame_sets[0].frames[0].end, ==, 20);

  ZoeFound found;
  g_assert_true (zoe_track_find_longest (capture->tracks[0], (ZoeRowKey){ 0, 0 }, capture->span, &found));
  g_autoptr (GBytes) details = zoe_track_dup_details (capture->tracks[0], &found);
  const ZoeSiteInfo *site = &capture->sites[found.zone.site];
  ZoeDetail detail = { 0 };
  g_assert_true (zoe_details_find (zoe_bytes (g_bytes_get_data (details, NULL), g_bytes_get_size (details)),
                                   ZOE_DETAIL_DOUBLE, &detail));
  g_assert_cmpstr (capture->sites[detail.key].name, ==, "x");
  g_assert_cmpstr (capture->sites[site->function].name, ==, "tick");
  g_assert_cmpstr (capture->sites[site->category].name, ==, "Logic");
  g_assert_cmpuint (site->color, ==, 0x102030);

  g_autoptr (GArray) flows = g_array_new (FALSE, FALSE, sizeof (ZoeFlow));
  zoe_capture_peek_flows (capture, (ZoeSpan){ 0, 14 }, 10, flows);
  zoe_capture_peek_flows (capture, (ZoeSpan){ 36, 50 }, 10, flows);
  g_assert_cmpuint (flows->len, ==, 0);
  g_assert_true (zoe_capture_list_flows (capture, (ZoeSpan){ 20, 21 }, flows, NULL));
  g_assert_cmpuint (flows->len, ==, 1);
  g_assert_cmpuint (g_array_index (flows, ZoeFlow, 0).target, ==, capture->tracks[1]->key);
}

/* A parent's details are stored segments later than its children's, and some fill a chunk by themselves. */
static void
test_many_details (void)
{
  ZoeComposer *composer = test_compose ();
  g_autofree char *large = g_strnfill (ZOE_MAX_DETAILS - ZOE_DETAIL_MAX_SIZE, 'x');
  const guint count = 150000;

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  zoe_composer_begin (composer, test_site ("Outer"), 0);
  for (guint i = 0; i < count; i++) {
    zoe_composer_begin (composer, test_site ("Inner"), i / 4);
    zoe_composer_end (composer, i / 4, 0,
                      i % 50000 == 1
                          ? TEST_DETAILS ({ ZOE_DETAIL_JSON, .natural = strlen (large), .text = large })
                      : i % 3 == 0 ? TEST_DETAILS ({ ZOE_DETAIL_TICKS, .natural = i })
                                   : ZOE_NO_DETAILS);
  }
  zoe_composer_end (composer, count, 0, TEST_DETAILS ({ ZOE_DETAIL_FREES, .natural = 7 }));

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_assert_cmpuint (zones->len, ==, count + 1);
  g_assert_cmpstr (test_zone (zones, 0)->details, ==, "frees=7");
  for (guint i = 0; i < count; i++) {
    g_autofree char *expected = i % 50000 == 1
                                    ? g_strconcat ("=", large, NULL)
                                    : g_strdup_printf (i % 3 == 0 ? "ticks=%u" : "%.0u", i % 3 == 0 ? i : 0);
    g_assert_cmpstr (test_zone (zones, i + 1)->details, ==, expected);
  }
}

static void
test_large_tree (void)
{
  ZoeComposer *composer = test_compose ();
  const gint64 count = 120000;

  zoe_composer_start_track (composer, ZOE_TRACK_GPU, 1, 0, 0);
  for (gint64 i = 0; i < count; i++)
    zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Kernel"), 1, i, 1 },
                             ZOE_NO_DETAILS);
  zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Step"), 0, 0, count },
                           ZOE_NO_DETAILS);

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_assert_cmpuint (capture->tracks[0]->n_lanes, ==, 1);
  g_assert_cmpuint (capture->tracks[0]->lanes[0].depths, ==, 2);
}

static void
test_busy_time_and_other_frames (void)
{
  ZoeComposer *composer = test_compose ();
  guint32 wait = zoe_composer_add_place (composer, test_site ("Vsync"), 0, 0,
                                         &(ZoeSiteTraits){ .waits = ZOE_WAITS_FOR_DISPLAY });

  zoe_composer_add_frames (composer, 0,
                           (ZoeFrame[]){ { 0, 100, 0, .thread = 1 }, { 100, 200, 1, .thread = 1 } }, 2);
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  zoe_composer_begin (composer, test_site ("Step"), 10);
  zoe_composer_begin (composer, wait, 80);
  add_zone (composer, wait, 85, 90);
  zoe_composer_end (composer, 105, 0, ZOE_NO_DETAILS);
  zoe_composer_end (composer, 110, 0, ZOE_NO_DETAILS);
  add_zone (composer, test_site ("Step"), 150, 160);
  for (gint64 time = 0; time < 90; time += 30)
    zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_MARKER, 0, test_site ("Tick"), .time = time },
                             ZOE_NO_DETAILS);
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 2, 0, 0);
  add_zone (composer, wait, 0, 200);
  zoe_composer_start_track (composer, ZOE_TRACK_GPU, 3, 0, 0);
  zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Draw"), 0, 170, 7, 15 },
                           ZOE_NO_DETAILS);

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_assert_cmpint (zoe_capture_get_busy_time (capture, 0), ==, 80);
  g_assert_cmpint (zoe_capture_get_busy_time (capture, 1), ==, 95);

  g_autoptr (ZoeCapture) steps = zoe_capture_reframe (capture, "Step", NULL, NULL);
  g_assert_cmpuint (steps->n_frames, ==, 2);
  g_assert_cmpint (zoe_capture_get_busy_time (steps, 0), ==, 75);
  g_assert_cmpint (zoe_capture_get_gpu_time (steps, 0), ==, 0);
  g_assert_cmpint (zoe_capture_get_gpu_time (steps, 1), ==, 7);

  g_autoptr (ZoeCapture) ticks = zoe_capture_reframe (capture, "Tick", NULL, NULL);
  g_assert_cmpuint (ticks->n_frames, ==, 2);
  g_assert_cmpint (ticks->frames[1].end, ==, 60);

  g_autoptr (GError) error = NULL;
  g_assert_null (zoe_capture_reframe (capture, "Stop", NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void
test_plot (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  ZoeComposer *composer = test_compose ();
  const guint count = 900000;
  g_autofree double *totals = g_new (double, count);

  zoe_composer_start_track (composer, ZOE_TRACK_SHARED, 1, 0, 0);
  for (guint i = 0; i < count; i++)
    add_sample (composer, "Level", 3 * (gint64) i, totals[i] = i % 1000 == 7 ? NAN : g_rand_double (random));

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  for (guint shift = 0; shift < 24; shift += 3) {
    ZoeExtent buckets[50], expected[G_N_ELEMENTS (buckets) + 1];
    ZoePlot plot = { g_rand_int_range (random, 0, (gint32) count) >> shift, shift, G_N_ELEMENTS (buckets),
                     buckets };

    for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
      expected[i] = ZOE_EXTENT_EMPTY;
    for (guint i = 0; i < count; i++) {
      gint64 at = MAX ((3 * (gint64) i >> shift) - plot.first_bucket + 1, 0);
      if (at <= plot.n_buckets)
        zoe_extent_add (&expected[at], totals[i]);
    }
    zoe_track_plot_counter (capture->tracks[0], capture->tracks[0]->lanes[0].lane, &plot);
    g_assert_cmpmem (&plot.before, sizeof plot.before, expected, sizeof *expected);
    g_assert_cmpmem (buckets, sizeof buckets, expected + 1, sizeof buckets);
    g_assert_cmpuint (plot.whole.count, ==, count);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/composer/every-kind", test_every_kind);
  g_test_add_func ("/composer/many-details", test_many_details);
  g_test_add_func ("/composer/large-tree", test_large_tree);
  g_test_add_func ("/composer/busy-time-and-other-frames", test_busy_time_and_other_frames);
  g_test_add_func ("/composer/plot", test_plot);
  return g_test_run ();
}
