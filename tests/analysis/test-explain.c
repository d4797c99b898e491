#include "game.h"

#include "analysis/hitches.h"

#include <sys/mman.h>

static ZoeExplanation *
explain (const ZoeCapture *capture, gsize frame)
{
  g_autoptr (GError) error = NULL;
  ZoeExplanation *explanation = zoe_explain (capture, frame, NULL, &error);
  gint64 sum = 0, typical_low = G_MAXINT64, typical_high = 0;

  g_assert_no_error (error);
  for (guint i = 0; i < explanation->n_causes; i++) {
    sum += explanation->causes[i].extra;
    g_assert_true (i == 0 || explanation->causes[i].extra <= explanation->causes[i - 1].extra);
  }
  for (gsize i = 0; i < capture->n_frames; i++) {
    typical_low =
        MIN (typical_low, i != frame ? capture->frames[i].end - capture->frames[i].start : G_MAXINT64);
    typical_high = MAX (typical_high, i != frame ? capture->frames[i].end - capture->frames[i].start : 0);
  }

  /* Each cause is rounded to a nanosecond. */
  gint64 typical = capture->frames[frame].end - capture->frames[frame].start - sum;
  g_assert_cmpint (typical, >=, typical_low - 100);
  g_assert_cmpint (typical, <=, typical_high + 100);
  return explanation;
}

static char *
notes_of (const ZoeCause *cause)
{
  return g_strjoinv (" ", cause->notes);
}

/* Run with `-m slow` for the rates in the manual. */
static void
test_planted_faults (void)
{
  static const ZoeCauseKind kinds[N_FAULTS] = { [FAULT_MORE_OFTEN] = ZOE_CAUSE_MORE_OFTEN,
                                                [FAULT_NEW] = ZOE_CAUSE_NEW,
                                                [FAULT_OUTSIDE] = ZOE_CAUSE_OUTSIDE };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint trials = g_test_slow () ? 2100 : 210, found = 0;

  for (guint i = 0; i < trials; i++) {
    Game game = { i,
                  50,
                  i % 3,
                  .fault = 1 + i % (N_FAULTS - 1),
                  .extra = g_rand_int_range (random, 1, 25) * MS,
                  .first_faulty = (guint) g_rand_int_range (random, 0, 50) };
    g_autoptr (ZoeCapture) capture = game_play (game);
    g_autoptr (ZoeExplanation) explanation = explain (capture, game.first_faulty);

    found += g_str_equal (explanation->causes->name, game_fault_names[game.fault]) &&
             explanation->causes->kind == kinds[game.fault];
    for (guint j = 0; j < explanation->n_causes; j++)
      g_assert_cmpstr (explanation->causes[j].name, !=, "Idle");
  }
  g_test_message ("The planted cause ranked first in %u of %u trials", found, trials);
  g_assert_cmpuint (100 * (guint64) found, >=, 95 * (guint64) trials);
}

static void
test_followed_wait (void)
{
  for (int hides = 0; hides < 2; hides++) {
    g_autoptr (ZoeCapture) capture = game_play (
        (Game){ 1, 40, .hides_waits = hides, .fault = FAULT_JOB, .extra = 9 * MS, .first_faulty = 20 });
    g_autoptr (ZoeExplanation) explanation = explain (capture, 20);
    const ZoeCause *cause = explanation->causes;

    g_assert_cmpstr (cause->name, ==, "Skin");
    g_assert_cmpstr (cause->thread, ==, "Worker 2");
    g_assert_cmpstr (cause->awaited_in, ==, "Join");
    g_assert_cmpfloat (cause->typical_calls, ==, 1);
    g_assert_cmpint (cause->span.end - cause->span.start, ==, cause->time);
    g_assert_cmpint (ABS (cause->extra - 9 * MS), <, MS);
  }
}

/* Its wait for the refresh grows by more than the work that made it late. */
static void
test_missed_refresh (void)
{
  g_autoptr (ZoeCapture) capture =
      game_play ((Game){ 1, 40, GAME_VSYNC, .fault = FAULT_NEW, .extra = 11 * MS, .first_faulty = 20 });
  g_autoptr (ZoeExplanation) explanation = explain (capture, 20);
  g_autofree char *notes = notes_of (explanation->causes);

  g_assert_cmpint (explanation->frame.end - explanation->frame.start, ==, 40 * MS);
  g_assert_cmpstrv (explanation->causes->path, TEST_LIST ("Update", "Compile"));
  g_assert_cmpint (explanation->causes->extra - explanation->causes->lost_share, ==, 11 * MS);
  g_assert_cmpint (explanation->causes->lost_share, >, 7 * MS);
  test_assert_contains (notes, "allocated 900 times");
  test_assert_contains (notes, "Marker “Cache miss” on Main");
}

static void
test_hitches (void)
{
  g_autoptr (ZoeCapture) capture = game_play (
      (Game){ 2, 400, .fault = FAULT_MORE_OFTEN, .extra = 12 * MS, .first_faulty = 7, .fault_period = 60 });
  g_autoptr (ZoeHitches) hitches = zoe_hitches_new (capture, ZOE_RANGE_ALL, NULL, NULL);
  g_autofree char *notes = notes_of (hitches->groups->cause),
                  *rhythm = zoe_hitch_group_describe_rhythm (hitches->groups);
  gsize slowest;

  g_assert_cmpuint (hitches->n_hitches, ==, 7);
  g_assert_cmpuint (hitches->n_groups, ==, 1);
  g_assert_cmpstr (hitches->groups->cause->name, ==, "Ray");
  g_assert_cmpuint (hitches->groups->frames[6], ==, 367);
  test_assert_contains (rhythm, "every 60 frames");
  g_assert_cmpstr (notes, ==, "Counter “Bodies” reached 5000, against 100 to 104.");
  g_assert_true (zoe_find_slowest_frame (capture, ZOE_RANGE_ALL, &slowest, NULL));
  g_assert_cmpuint (slowest % 60, ==, 7);
}

static void
test_irregular_hitches (void)
{
  g_autoptr (ZoeCapture) capture = game_play ((Game){ 3, 2000, .stray_hitches = 0.002 });
  g_autoptr (ZoeHitches) hitches = zoe_hitches_new (capture, ZOE_RANGE_ALL, NULL, NULL);

  g_assert_cmpuint (hitches->groups->n_frames, >, 5);
  g_assert_null (zoe_hitch_group_describe_rhythm (hitches->groups));
}

TEST_SCENARIO (touch_memory)
{
  const size_t size = 16 << 20;

  for (int frame = 0; frame < 12; frame++) {
    zoe_frame ();
    ZOE_ZONE ("Load");
    if (frame == 6) {
      char *memory = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      madvise (memory, size, MADV_NOHUGEPAGE);
      memset (memory, 1, size);
      g_usleep (300000);
    }
  }
  zoe_frame ();
}

static void
test_faults_and_sleep (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("touch_memory", NULL);
  g_autoptr (ZoeExplanation) explanation = explain (capture, 6);
  g_autofree char *notes = notes_of (explanation->causes);

  g_assert_cmpstr (explanation->causes->name, ==, "Load");
  test_assert_contains (notes, "page faults");
  test_assert_contains (notes, "off the CPU");
}

/* One zone spans every frame, one is reported late and overlaps it, and the profiler holds the thread up. */
static void
test_odd_zones (void)
{
  ZoeComposer *composer = test_compose ();
  ZoeFrame frames[5];

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    frames[i] =
        (ZoeFrame){ i > 0 ? frames[i - 1].end : 0, (i + 1) * MS + (i >= 2 ? 5 * MS : 0), i, .thread = 1 };
  zoe_composer_add_frames (composer, 0, frames, G_N_ELEMENTS (frames));
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  zoe_composer_begin (composer, test_site ("main"), -MS);
  zoe_composer_begin (composer, test_site ("Zoetrope: waiting for the writer"), 2 * MS);
  zoe_composer_end (composer, 6 * MS, 0, ZOE_NO_DETAILS);
  zoe_composer_end (composer, 20 * MS, ZOE_END_UNFINISHED, ZOE_NO_DETAILS);
  zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Late"), 0, MS, 30 * MS },
                           ZOE_NO_DETAILS);

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autoptr (ZoeExplanation) explanation = explain (capture, 2);
  g_assert_cmpuint (explanation->n_causes, ==, 2);
  g_assert_cmpint (explanation->causes[0].kind, ==, ZOE_CAUSE_PROFILER);
  g_assert_cmpint (explanation->causes[0].extra, ==, 4 * MS);
  g_assert_cmpstr (explanation->causes[1].name, ==, "main");
  g_assert_cmpint (explanation->causes[1].extra, ==, MS);
  g_assert_cmpint (explanation->typical_length, ==, MS);
}

/* Each frame is longer than a segment, and one zone lasts through them all. */
TEST_SCENARIO (recursion)
{
  gint64 time = 0;

  zoe_begin_at ("Main", time);
  for (int frame = 0; frame < 4; frame++) {
    zoe_frame_at (time);
    for (int i = 0; i < 60000; i++)
      zoe_begin_at (i == 55000 ? "Culprit" : "Descend", time += 10);
    for (int i = 60000; i-- > 0;)
      zoe_end_at (NULL, time += frame == 2 && i == 55000 ? MS + 10 : 10);
  }
  zoe_frame_at (time);
  zoe_end_at (NULL, time);
}

static void
test_deep_recursion (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("recursion", NULL);
  g_autoptr (ZoeExplanation) explanation = explain (capture, 2);

  g_assert_cmpuint (explanation->n_causes, ==, 1);
  g_assert_cmpstr (explanation->causes->name, ==, "Culprit");
  g_assert_cmpint (explanation->causes->extra, ==, MS);
  g_assert_cmpuint (g_strv_length (explanation->causes->path), ==, 64);
  g_assert_cmpstr (explanation->causes->path[63], ==, "Culprit");
}

static void
test_alone (void)
{
  g_autoptr (ZoeCapture) capture = game_play ((Game){ 1, 1 });
  g_autoptr (GError) error = NULL;

  g_assert_null (zoe_explain (capture, 0, NULL, &error));
  test_assert_contains (error->message, "no other whole frame");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/explain/planted-faults", test_planted_faults);
  g_test_add_func ("/explain/followed-wait", test_followed_wait);
  g_test_add_func ("/explain/missed-refresh", test_missed_refresh);
  g_test_add_func ("/explain/hitches", test_hitches);
  g_test_add_func ("/explain/irregular-hitches", test_irregular_hitches);
  g_test_add_func ("/explain/odd-zones", test_odd_zones);
  g_test_add_func ("/explain/deep-recursion", test_deep_recursion);
  g_test_add_func ("/explain/alone", test_alone);
  g_test_add_func ("/explain/faults-and-sleep", test_faults_and_sleep);
  return g_test_run ();
}
