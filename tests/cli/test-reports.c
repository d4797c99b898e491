/* Each report command, on captures whose figures are worked out by hand. */
#include "cli.h"

static void
add_zone (ZoeComposer *composer, guint32 site, gint64 start, gint64 end, ZoeBytes details)
{
  zoe_composer_begin (composer, site, start * US);
  zoe_composer_end (composer, end * US, 0, details);
}

static void
add_instant (ZoeComposer *composer, guint8 kind, guint8 flags, const char *name, gint64 time, gint64 value,
             ZoeBytes details)
{
  zoe_composer_add_record (
      composer, &(ZoeRecord){ kind, flags, test_site (name), .time = time * US, .value = value }, details);
}

static guint32
add_wait (ZoeComposer *composer, const char *name, ZoeWaits waits)
{
  return zoe_composer_add_place (composer, test_site (name), 0, 0, &(ZoeSiteTraits){ .waits = waits });
}

/* Three frames of 100 µs: one busy, one that waits while the GPU is full, and one that only waits. */
static char *
compose_game (void)
{
  static const double totals[] = { 5, 4, 2 };
  ZoeComposer *composer = test_compose ();
  guint32 vsync = add_wait (composer, "Vsync", ZOE_WAITS_FOR_DISPLAY),
          lock = add_wait (composer, "Queue", ZOE_WAITS_FOR_LOCK);

  zoe_composer_add_fact (composer, ZOE_FACT_INFO, ZOE_INFO_ZONE_COST, "500.0");
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, ZOE_INFO_PRECISE_ZONE_COST, "1000.0");
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, ZOE_INFO_CLOCK_STEP, "100.0");
  zoe_composer_add_fact (composer, ZOE_FACT_UNIT, "Bodies", "kg");
  zoe_composer_add_frames (composer, 0,
                           (ZoeFrame[]){ { 0, 100 * US, 0, .thread = 1 },
                                         { 100 * US, 200 * US, 1, .thread = 1 },
                                         { 200 * US, 300 * US, 2, .thread = 1 } },
                           3);
  zoe_composer_add_frames (composer, test_site ("Physics"), (ZoeFrame[]){ { 0, 30 * US, 0 } }, 1);

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  zoe_composer_begin (composer, test_site ("Update"), 0);
  add_zone (composer, test_site ("=Load"), 10, 20,
            TEST_DETAILS ({ ZOE_DETAIL_TEXT, test_site ("file"), .natural = 1, .text = "a" },
                          { ZOE_DETAIL_TICKS, .natural = 30 },
                          { ZOE_DETAIL_COUNTER_DELTA, test_site ("Bodies"), .real = -3 }));
  add_zone (composer, test_site ("=Load"), 20, 50,
            TEST_DETAILS ({ ZOE_DETAIL_JSON, .natural = 10, .text = "{\"file\":7}" }));
  zoe_composer_end (composer, 90 * US, 0, TEST_DETAILS ({ ZOE_DETAIL_TICKS, .natural = 270 }));
  add_zone (composer, vsync, 120, 200, ZOE_NO_DETAILS);
  add_zone (composer, vsync, 250, 300, ZOE_NO_DETAILS);
  add_instant (composer, ZOE_RECORD_MARKER, 0, "Go", 110, 0, ZOE_NO_DETAILS);
  add_instant (composer, ZOE_RECORD_MARKER, 0, "Go", 210, 0, ZOE_NO_DETAILS);
  add_instant (composer, ZOE_RECORD_MESSAGE, 0, "Error", 40, 4,
               TEST_DETAILS ({ ZOE_DETAIL_MESSAGE, .natural = 5, .text = "late\x1b" }));

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 2, test_site ("Worker"), 0);
  add_zone (composer, lock, 1, 2, TEST_DETAILS ({ ZOE_DETAIL_HOLDER, .natural = 1 }));
  add_zone (composer, lock, 3, 5, TEST_DETAILS ({ ZOE_DETAIL_HOLDER, .natural = 1 }));
  add_zone (composer, lock, 6, 7, ZOE_NO_DETAILS);
  add_instant (composer, ZOE_RECORD_MESSAGE, 0, "Info", 30, 2,
               TEST_DETAILS ({ ZOE_DETAIL_MESSAGE, .natural = 5, .text = "early" }));

  zoe_composer_start_track (composer, ZOE_TRACK_GPU, 3, test_site ("GPU"), 0);
  zoe_composer_add_record (composer,
                           &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Update"), 0, 102 * US, 95 * US },
                           ZOE_NO_DETAILS);
  zoe_composer_start_track (composer, ZOE_TRACK_ASYNC, 4, test_site ("Fetch"), 0);
  zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Fetch"), 0, 0, 9 * US },
                           ZOE_NO_DETAILS);
  zoe_composer_start_track (composer, ZOE_TRACK_SHARED, 5, 0, 0);
  for (gint64 i = 0, bits; i < 3; i++) {
    memcpy (&bits, &totals[i], sizeof bits);
    add_instant (composer, i == 0 ? ZOE_RECORD_COUNTER_SET : ZOE_RECORD_COUNTER_ADD, 0, "Bodies", 10 + i,
                 bits, ZOE_NO_DETAILS);
  }
  return test_compose_file ();
}

static void
assert_json (const char *const *argv, const char *path, const char *expected)
{
  g_autoptr (JsonNode) root = run_for_json (argv);
  assert_query (root, path, expected);
}

static void
assert_prints (const char *const *argv, const char *part)
{
  g_autoptr (TestChild) cli = run_successfully (argv);
  test_assert_contains (cli->out, part);
}

static void
test_stats (void)
{
  g_autofree char *game = compose_game ();
  g_autoptr (JsonNode) stats = run_for_json (CLI ("stats", "--json", game));

  assert_query (stats, "$.zones[*].name", "[\"Vsync\",\"Update\",\"Update\",\"=Load\",\"Queue\"]");
  assert_query (stats, "$.zones[*].self_ns", "[130000,95000,50000,40000,4000]");
  assert_query (stats, "$.zones[*].noisy", "[false,false,false,false,true]");
  assert_prints (CLI ("stats", "--csv", "--name", "load", game),
                 "name,kind,calls,total_ns,self_ns,mean_ns,min_ns,median_ns,p95_ns,p99_ns,max_ns,noisy\n"
                 "'=Load,cpu,2,40000,40000,20000,10000,10000,30000,30000,30000,0\n");
  assert_prints (CLI ("stats", game), "  Update (GPU)\n");
  assert_json (CLI ("stats", "--json", "--split=file", "--name=load", game), "$.zones[*].value",
               "[\"7\",\"a\"]");
  assert_json (CLI ("stats", "--json", "--per-frame", "--sort=median", game), "$.zones[0].median_ns",
               "[50000]");
  assert_json (CLI ("stats", "--json", "--sort=calls", game), "$.zones[*].calls", "[3,2,2,1,1]");
  assert_json (CLI ("totals", "--json", "--track=Fetch", game), "$.zones[*].total_ns", "[9000]");
}

static void
test_tree_options (void)
{
  g_autofree char *game = compose_game ();
  g_autoptr (JsonNode) tree =
      run_for_json (CLI ("tree", "--json", "--subtract-overhead", "--name=load", game));

  assert_query (tree, "$.rows[*].total_ns", "[296500,87500,38500]");
  assert_query (tree, "$.rows[*].self_ticks", "[0,240,30]");
  assert_query (tree, "$.rows[*].counters[0].own", "[0.0,0.0,-3.0]");
  assert_query (tree, "$.rows[*].counters[0].inclusive", "[-3.0,-3.0,-3.0]");
  assert_json (CLI ("tree", "--json", "--inverted", "--name=load", game), "$.rows[*].name",
               "[\"=Load\",\"Update\",\"Main\"]");
  assert_json (CLI ("tree", "--json", "--group=All=*", "--track=All", "--depth=0", "--by-time", game),
               "$.rows[*].name", "[\"All\",\"Vsync\",\"Update\",\"Queue\"]");
  assert_prints (CLI ("tree", "--columns=max,counters", game),
                 "      2 samples    30.000 us    |   =Load  {Bodies: -3 own, -3 inclusive}\n");
  assert_prints (CLI ("tree", "--columns=all", game), "not CPU cycles");
}

static void
test_ranges (void)
{
  g_autofree char *game = compose_game ();

  assert_json (CLI ("totals", "--json", "--frames=2-", game), "$.zones[*].total_ns", "[50000]");
  assert_json (CLI ("totals", "--json", "--from=15us", "--to=0.021", game), "$.zones[*].total_ns", "[10000]");
  assert_json (CLI ("totals", "--json", "--from-marker=Go", "--to-marker=Go", game), "$.zones[*].total_ns",
               "[80000]");
  assert_json (CLI ("report", "--json", "--frames=0", "--track=Main", "--name=load", game),
               "$.cpu.zones[*].children[*].children[*].ms", "[0.04]");
  assert_fails (CLI ("stats", "--frames=7", game), "from 0 to 2");
  assert_fails (CLI ("stats", "--frames=2-1", game), "--frames takes");
  assert_fails (CLI ("stats", "--from=1,5", game), "--from takes");
  assert_fails (CLI ("stats", "--from=1s", game), "after the capture's end");
  assert_fails (CLI ("stats", "--from=1", "--frames=1", game), "once");
  assert_fails (CLI ("stats", "--to-marker=Stop", game), "“Stop”");
  assert_fails (CLI ("stats", "--track=Mian", game), "“Mian”");
  assert_fails (CLI ("stats", "--category=None", game), "“None”");
  assert_fails (CLI ("stats", "--sort=size", game), "“size”");
  assert_fails (CLI ("tree", "--iterations=0", game), "--iterations must");
  assert_fails (CLI ("frames", "--budget-ms=nan", game), "--budget-ms must");
}

static void
test_other_reports (void)
{
  g_autofree char *game = compose_game ();
  g_autoptr (JsonNode) times = run_for_json (CLI ("frames", "--json", "--budget-ms=0.06", game));

  assert_query (times, "$.times[*].median_ns", "[100000,50000,0]");
  assert_query (times, "$.times[*].slowest_percent_ns", "[100000.0,100000.0,95000.0]");
  assert_query (times, "$.times[*].over_budget", "[3,1,1]");
  assert_json (CLI ("frames", "--json", "--each", game), "$.frames[*].bound",
               "[\"cpu\",\"gpu\",\"neither\"]");
  assert_json (CLI ("frames", "--json", "--frame-marker=Physics", game), "$.times[0].max_ns", "[30000]");
  assert_prints (CLI ("frames", game), "1 CPU-bound, 1 GPU-bound, 1 neither\nThe GPU's");
  assert_prints (CLI ("counters", "--csv", game), "Bodies,composed,3,2,2,5,kg\n");
  assert_prints (CLI ("counters", "--csv", "--from=11us", "--to=12us", game), "Bodies,composed,1,4,4,4,kg\n");
  assert_prints (CLI ("counters", "--csv", "--frames=1", game), "Bodies,composed,0,2,2,2,kg\n");
  assert_prints (
      CLI ("locks", "--csv", game),
      "\nQueue,,,3,4000,1333.33333333333,2000\nQueue,Worker,Main,2,3000,1500,2000\nQueue,Worker,,1,");
  assert_prints (CLI ("messages", game),
                 "30.000 us  Info   Worker  early\n40.000 us  Error  Main    late\\u001b\n");
  assert_json (CLI ("info", "--json", game), "$.tracks[*].kind", "[\"cpu\",\"cpu\",\"gpu\",\"async\"]");
  assert_json (CLI ("info", "--json", game), "$.async_zones", "[1]");
  assert_prints (CLI ("info", game), "Frame set         Physics (1 frame)\n");
}

static void
test_openusd_layouts (void)
{
  static const char *const cases[][4] = {
    { "nested.json", "nested.tree.txt", "tree", "--iterations=1" },
    { "nested.json", "nested.tree-4-iterations.txt", "tree", "--iterations=4" },
    { "nested.json", "nested.totals.txt", "totals", "--from=0" },
    { "recursive.json", "recursive.tree.txt", "tree", "--iterations=1" },
    { "recursive.json", "recursive.tree-folded.txt", "tree", "--fold-recursion" },
  };
  g_autofree char *folder =
      g_test_build_filename (G_TEST_DIST, "..", "..", "shared", "traces", "openusd-reports", NULL);

  if (!g_file_test (folder, G_FILE_TEST_IS_DIR)) {
    g_test_skip ("There is no ../shared beside the checkout");
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *trace = g_build_filename (folder, cases[i][0], NULL),
                    *path = g_build_filename (folder, cases[i][1], NULL);
    g_autoptr (TestChild) cli = run_successfully (CLI (cases[i][2], cases[i][3], trace));
    g_autoptr (GBytes) expected = test_read_file (path);

    g_assert_cmpstr (cli->out, ==, g_bytes_get_data (expected, NULL));
  }
}

static void
test_same_from_export (void)
{
  static const char *const commands[] = {
    "stats", "tree", "report", "frames", "counters", "locks", "messages"
  };
  g_autofree char *game = compose_game (), *trace = test_path ("game.json");
  test_child_free (run_successfully (CLI ("export", game, "-o", trace)));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autoptr (TestChild) before = run_successfully (CLI (commands[i], game));
    g_autoptr (TestChild) after = run_successfully (CLI (commands[i], trace));
    g_assert_cmpstr (after->out, ==, before->out);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reports/stats", test_stats);
  g_test_add_func ("/reports/tree-options", test_tree_options);
  g_test_add_func ("/reports/ranges", test_ranges);
  g_test_add_func ("/reports/other-reports", test_other_reports);
  g_test_add_func ("/reports/openusd-layouts", test_openusd_layouts);
  g_test_add_func ("/reports/same-from-export", test_same_from_export);
  return g_test_run ();
}
