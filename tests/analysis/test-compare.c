#include "game.h"

#include "analysis/compare.h"

/* Each run has its own seed, from that of its side. */
static ZoeComparison *
compare (Game old, Game new, guint runs)
{
  g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();

  for (guint i = 0; i < 2 * runs; i++) {
    Game game = i % 2 ? new : old;
    game.seed = game.seed * 100 + i;

    g_autoptr (ZoeCapture) capture = game_play (game);
    g_assert_true (zoe_comparer_add (comparer, i % 2, capture, NULL, NULL, NULL));
  }

  ZoeComparison *comparison = zoe_comparer_finish (comparer, ZOE_DEFAULT_THRESHOLDS, NULL);
  g_assert_nonnull (comparison);
  return comparison;
}

static const ZoeComparisonRow *
find_row (const ZoeComparison *comparison, const char *path)
{
  for (guint i = 0; i < comparison->n_rows; i++) {
    g_autofree char *name = zoe_comparison_name_row (comparison, &comparison->rows[i]);
    if (g_str_equal (name, path))
      return &comparison->rows[i];
  }
  g_error ("there is no row %s", path);
}

static Game
with_fault (Game game, GameFault fault, gint64 extra)
{
  game.seed += 100000;
  game.fault = fault;
  game.extra = extra;
  game.fault_period = 1;
  return game;
}

/* Run with `-m slow` for the rates in the manual. */
static void
test_rates (gconstpointer data)
{
  guint runs = GPOINTER_TO_UINT (data), trials = (g_test_slow () ? 1000 : 100) / runs, alarms = 0, found = 0;

  for (guint i = 0; i < trials; i++) {
    Game game = { i, 300, i % 3, .run_noise = runs > 1 ? 0.01 : 0, .stray_hitches = i % 2 ? 0.0005 : 0 };
    g_autoptr (ZoeComparison) same = compare (game, with_fault (game, FAULT_NONE, 0), runs);
    g_autoptr (ZoeComparison) slower = compare (game, with_fault (game, FAULT_LONGER, MS / 10), runs);

    alarms += same->n_regressions > 0;
    found += find_row (slower, "Main: Update > System 7")->is_regression;
    g_assert_cmpuint (g_strv_length (same->notices), ==, runs == 1);
  }
  g_test_message ("With %u a side, in %u trials: %u false alarms, and %u slowdowns found", runs, trials,
                  alarms, found);
  g_assert_cmpuint (100 * (guint64) alarms, <=, 5 * (guint64) trials);
  g_assert_cmpuint (100 * (guint64) found, >=, 95 * (guint64) trials);
}

static void
test_wait_grows_as_work_shrinks (void)
{
  Game game = { 1, 200, GAME_CAPPED };
  g_autoptr (ZoeComparison) comparison = compare (with_fault (game, FAULT_LONGER, 4 * MS), game, 1);

  g_assert_cmpint (find_row (comparison, "Main: Present")->kind, ==, ZOE_CHANGE_SLOWER);
  g_assert_cmpint (find_row (comparison, "Main: Update")->kind, ==, ZOE_CHANGE_FASTER);
  g_assert_cmpint (comparison->measures[ZOE_MEASURE_BUSY].kind, ==, ZOE_CHANGE_FASTER);
  g_assert_cmpuint (comparison->n_regressions, ==, 0);
}

static void
test_workers_are_merged (void)
{
  Game game = { 1, 200, .cpu = "Fast" }, slower = with_fault (game, FAULT_JOB, 3 * MS);
  slower.cpu = "Slow";

  g_autoptr (ZoeComparison) comparison = compare (game, slower, 1);
  const ZoeComparisonRow *skin = find_row (comparison, "Worker: Skin");
  g_assert_true (skin->is_regression);
  g_assert_cmpfloat_with_epsilon (skin->calls_after, 1, 1e-9);
  g_assert_cmpfloat (skin->low, <, 3e6);
  g_assert_cmpfloat (skin->high, >, 3e6);
  g_assert_true (find_row (comparison, "Main: Join")->is_regression);
  g_assert_false (find_row (comparison, "Worker: Idle")->is_regression);
  g_assert_true (comparison->measures[ZOE_MEASURE_FRAME].is_regression);
  test_assert_contains (comparison->notices[0], "run-to-run noise is unknown");
  test_assert_contains (comparison->notices[1], "different hardware: “Fast” and “Slow”");
}

static void
test_appeared_and_went (void)
{
  Game game = { 1, 200, GAME_CAPPED }, more = with_fault (game, FAULT_NEW, 2 * MS);
  g_autoptr (ZoeComparison) added = compare (game, more, 1), removed = compare (more, game, 1);

  g_assert_cmpint (find_row (added, "Main: Update > Compile")->kind, ==, ZOE_CHANGE_APPEARED);
  g_assert_true (find_row (added, "Main: Update > Compile")->is_regression);
  g_assert_cmpint (find_row (removed, "Main: Update > Compile")->kind, ==, ZOE_CHANGE_WENT);
  g_assert_cmpuint (removed->n_regressions, ==, 0);
}

static void
test_two_against_one (void)
{
  g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();

  for (guint32 i = 0; i < 3; i++) {
    g_autoptr (ZoeCapture) capture =
        game_play (with_fault ((Game){ i, 300, .run_noise = 0.01 }, FAULT_LONGER, i == 2 ? MS / 4 : 0));
    g_assert_true (zoe_comparer_add (comparer, i == 2, capture, NULL, NULL, NULL));
  }

  g_autoptr (ZoeComparison) comparison = zoe_comparer_finish (comparer, ZOE_DEFAULT_THRESHOLDS, NULL);
  g_assert_true (find_row (comparison, "Main: Update > System 7")->is_regression);
}

/* On either side, and after their captures have gone. */
static void
test_sums_serve_again (void)
{
  const Game game = { 1, 100 },
             games[] = { with_fault (game, FAULT_NEW, MS), with_fault (game, FAULT_JOB, MS) };
  ZoeRunProfile *profiles[2];

  for (int i = 0; i < 2; i++) {
    g_autoptr (ZoeCapture) capture = game_play (games[i]);
    profiles[i] = zoe_run_profile_new (capture, NULL, NULL, NULL);
  }
  for (int first = 0; first < 2; first++) {
    g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();

    zoe_comparer_add_profile (comparer, FALSE, profiles[first]);
    zoe_comparer_add_profile (comparer, TRUE, profiles[!first]);

    g_autoptr (ZoeComparison) comparison = zoe_comparer_finish (comparer, ZOE_DEFAULT_THRESHOLDS, NULL);
    g_assert_cmpint (find_row (comparison, "Main: Update > Compile")->kind, ==,
                     first == 0 ? ZOE_CHANGE_WENT : ZOE_CHANGE_APPEARED);
    g_assert_cmpint (find_row (comparison, "Worker: Skin")->kind, ==,
                     first == 0 ? ZOE_CHANGE_SLOWER : ZOE_CHANGE_FASTER);
  }
  for (int i = 0; i < 2; i++)
    zoe_run_profile_unref (profiles[i]);
}

#define DEPTH 30000

/* In each frame, each level works for 20 ns and waits for 5. A wait outside them is no part of any work. */
static ZoeCapture *
compose_waits_in_recursion (void)
{
  ZoeComposer *composer = test_compose ();
  guint32 wait = zoe_composer_add_place (composer, test_site ("Lock"), 0, 0,
                                         &(ZoeSiteTraits){ .waits = ZOE_WAITS_FOR_LOCK });
  ZoeFrame frames[4];
  gint64 time = 0;

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  for (guint frame = 0; frame < G_N_ELEMENTS (frames); frame++) {
    frames[frame] = (ZoeFrame){ time, .number = frame };
    for (int depth = 0; depth <= DEPTH; depth++) {
      zoe_composer_begin (composer, wait, time);
      zoe_composer_end (composer, time += 5, 0, ZOE_NO_DETAILS);
      if (depth < DEPTH)
        zoe_composer_begin (composer, test_site ("Solve"), time);
    }
    for (int depth = 0; depth < DEPTH; depth++)
      zoe_composer_end (composer, time += 20, 0, ZOE_NO_DETAILS);
    frames[frame].end = time;
  }
  zoe_composer_add_frames (composer, 0, frames, G_N_ELEMENTS (frames));
  return test_compose_capture ();
}

static void
test_waits_in_recursion (void)
{
  g_autoptr (ZoeCapture) capture = compose_waits_in_recursion ();
  g_autoptr (ZoeRunProfile) profile = zoe_run_profile_new (capture, NULL, NULL, NULL);

  g_assert_cmpuint (profile->paths->count, ==, 2 * DEPTH + 2);
  for (guint32 i = 0; i < profile->paths->count; i++) {
    const ZoePath *path = zoe_paths_get (profile->paths, i);
    double expected = g_str_equal (path->name, "Lock") ? 5 : 20.0 * (DEPTH + 1 - MAX (path->depth, 1));

    g_assert_cmpfloat (profile->figures[i].time[ZOE_BASIS_MEAN].value, ==, expected);
  }
}

/* The right values are from printed tables. */
static void
test_critical_t (void)
{
  g_assert_cmpfloat_with_epsilon (zoe_critical_t (1, 0.05), 12.706, 0.001);
  g_assert_cmpfloat_with_epsilon (zoe_critical_t (2, 0.05), 4.303, 0.001);
  g_assert_cmpfloat_with_epsilon (zoe_critical_t (9, 0.01), 3.250, 0.001);
  g_assert_cmpfloat_with_epsilon (zoe_critical_t (18, 0.001), 3.922, 0.001);
}

static void
test_frames_with_no_value (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 300; round++) {
    gint64 all[200] = { 0 }, some[200] = { 0 }, places[200] = { 0 };
    gsize frames = (gsize) g_rand_int_range (random, 1, G_N_ELEMENTS (all)), count = 0;
    ZoeEstimate expected[ZOE_N_BASES], estimates[ZOE_N_BASES];
    double share = g_rand_double (random);

    for (gsize i = 0; i < frames; i++) {
      if (g_rand_double (random) < share) {
        places[count] = (gint64) i;
        some[count++] = all[i] = g_rand_int_range (random, -50, 100);
      }
    }
    zoe_estimate_run (all, NULL, frames, frames, expected);
    zoe_estimate_run (some, places, count, frames, estimates);
    for (int basis = 0; basis < ZOE_N_BASES; basis++) {
      g_assert_cmpfloat_with_epsilon (estimates[basis].value, expected[basis].value, 1e-9);
      g_assert_cmpfloat_with_epsilon (estimates[basis].variance, expected[basis].variance, 1e-9);
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/compare/critical-t", test_critical_t);
  g_test_add_func ("/compare/frames-with-no-value", test_frames_with_no_value);
  g_test_add_func ("/compare/wait-grows-as-work-shrinks", test_wait_grows_as_work_shrinks);
  g_test_add_func ("/compare/two-against-one", test_two_against_one);
  g_test_add_func ("/compare/waits-in-recursion", test_waits_in_recursion);
  g_test_add_func ("/compare/sums-serve-again", test_sums_serve_again);
  g_test_add_func ("/compare/workers-are-merged", test_workers_are_merged);
  g_test_add_func ("/compare/appeared-and-went", test_appeared_and_went);
  g_test_add_data_func ("/compare/rates/one-run", GUINT_TO_POINTER (1), test_rates);
  g_test_add_data_func ("/compare/rates/five-runs", GUINT_TO_POINTER (5), test_rates);
  return g_test_run ();
}
