/* What the view works out on threads. It needs no display. */
#include "every-kind.h"
#include "store/node.h"
#include "support.h"
#include "ui/timeline/view.h"

#define await(condition)                                                                                     \
  while (!(condition))                                                                                       \
  g_main_context_iteration (NULL, TRUE)

typedef struct {
  ZoeSession *session;
  ZoeView *view;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = compose_every_kind ("game.c");
  fixture->session = test_load_session (path);
  fixture->view = zoe_view_new ();
  g_object_set (zoe_session_get_store (fixture->session), "memory-cap", (guint64) 1, NULL);
  zoe_view_set_store (fixture->view, zoe_session_get_store (fixture->session));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_assert_finalize_object (fixture->view);
  g_object_unref (fixture->session);
}

static gboolean
is_studied (const ZoeStudy *study)
{
  const ZoeLine *rank = study ? zoe_study_find_line (study, ZOE_LINE_RANK) : NULL;
  return study && (!rank || !g_str_equal (rank->value, "…"));
}

static void
assert_study (ZoeView *view, const char *name, gint64 start, const char *expected)
{
  zoe_view_set_selection (view, NULL);
  zoe_view_go_to_zone (view, ZOE_ANY_TRACK, name, start);
  await (is_studied (zoe_view_get_study (view)));

  const ZoeStudy *study = zoe_view_get_study (view);
  g_autoptr (GString) text = g_string_new (study->title);
  for (guint i = 0; i < study->lines->len; i++) {
    const ZoeLine *line = &g_array_index (study->lines, ZoeLine, i);
    g_string_append_printf (text, "|%s=%s", line->caption, line->value ? line->value : "");
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_details (Fixture *fixture, gconstpointer data)
{
  assert_study (fixture->view, "Update", 50 * MS,
                "Update|Duration=26.0 ms|Self time=23.0 ms|Rank=1 of 8, longest first\nMean 8.50 "
                "ms|Start=0.05 s|Frame=#5|"
                "Track=Main|Category=Logic|Source=game.c:7|Allocations=12|Arguments=|step=-5|"
                "Input dims=[[1, 2], {\"a\": \"}\"}]|opé=x,\"y|id=18446744073709551615");
  assert_study (fixture->view, "Cull", 21 * MS,
                "Cull|Duration=1.00 ms|Self time=1.00 ms|Rank=5 of 8, longest first\nMean 2.00 "
                "ms|Start=0.021 s|Frame=#2|"
                "Track=Main|Flows=|To=Job on Worker");
  assert_study (fixture->view, "Draw", 47 * MS,
                "Draw|Duration=5.00 ms|Self time=5.00 ms|Rank=The only one|Start=0.047 "
                "s|Frame=#4|Track=GPU|Queued=5.00 ms|"
                "Issued by=Cull on Main");
  assert_study (
      fixture->view, "Job", 84 * MS,
      "Job|Duration=6.00 ms|All pieces=14.0 ms|Self time=14.0 ms|Rank=The only one|Start=0.084 s|Frame=#6|"
      "Track=Worker|Fiber=Streamer");
  assert_study (
      fixture->view, "Heap", 55 * MS,
      "Heap|Kind=Wait for a lock|Duration=20.0 ms|Self time=20.0 ms|Rank=The only one|Start=0.055 s|Frame=#5|"
      "Track=Worker|Held by=Update on Main");
  assert_study (fixture->view, "Error", 40 * MS,
                "Shader <b>failed</b>|Kind=Message|Level=Error|Start=0.04 s|Frame=#4|Track=Main");
}

static void
test_newest_selection_wins (Fixture *fixture, gconstpointer data)
{
  ZoePick note = zoe_pick_for_span (ZOE_PICK_NOTE, (ZoeSpan){ 50 * MS, 80 * MS });
  ZoePick frame = zoe_pick_for_set_frame (zoe_view_get_capture (fixture->view), 0, 0);

  zoe_view_set_selection (fixture->view, &note);
  zoe_view_go_to_zone (fixture->view, ZOE_ANY_TRACK, "Draw", 47 * MS);
  zoe_view_set_selection (fixture->view, &frame);
  g_assert_true (zoe_view_select_relative (fixture->view, ZOE_RELATIVE_NEXT));
  g_assert_false (zoe_view_select_relative (fixture->view, ZOE_RELATIVE_NEXT));
  await (zoe_view_get_study (fixture->view));
  g_assert_cmpstr (zoe_view_get_study (fixture->view)->title, ==, "Physics #1");
}

static void
test_deep_recursion (void)
{
  const gint64 depth = 100000;
  ZoeComposer *composer = test_compose ();

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  for (gint64 i = 0; i < depth; i++)
    zoe_composer_begin (composer, test_site ("Walk"), i);
  for (gint64 i = depth; i < 2 * depth; i++)
    zoe_composer_end (composer, i, 0, ZOE_NO_DETAILS);

  g_autofree char *path = test_compose_file ();
  g_autoptr (ZoeSession) session = test_load_session (path);
  g_autoptr (ZoeView) view = zoe_view_new ();
  zoe_view_set_store (view, zoe_session_get_store (session));
  assert_study (view, "Walk", depth - 10,
                "Walk|Duration=19 ns|Self time=2 ns|Rank=99991 of 100000, longest first\nMean 100 µs|"
                "Start=0.00009999 s|Track=Main");
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static gboolean
reframe (ZoeView *view, const char *name)
{
  g_autoptr (GAsyncResult) replaced = NULL, result = NULL;

  zoe_view_reframe_async (view, "Cull", keep_result, &replaced);
  zoe_view_reframe_async (view, name, keep_result, &result);
  await (replaced && result);
  g_assert_false (zoe_view_reframe_finish (view, replaced, NULL));
  return zoe_view_reframe_finish (view, result, NULL);
}

static void
test_frames (Fixture *fixture, gconstpointer data)
{
  ZoeView *view = fixture->view;
  gsize frame;

  g_assert_true (zoe_view_step_frame (view, 1, TRUE));
  g_assert_false (zoe_view_step_frame (view, 1, TRUE));
  g_assert_true (zoe_view_get_frame (view, &frame) && frame == 5);
  g_object_set (view, "budget-ms", 5.0, NULL);
  g_assert_true (zoe_view_step_frame (view, -1, TRUE));
  g_assert_true (zoe_view_get_frame (view, &frame) && frame == 4);

  g_assert_true (reframe (view, "Physics"));
  g_assert_false (zoe_view_get_frame (view, &frame));
  g_assert_false (reframe (view, "Nothing"));
  g_assert_cmpstr (zoe_view_get_frame_marker (view), ==, "Physics");
  g_assert_cmpuint (zoe_view_get_capture (view)->n_frames, ==, 2);
  g_assert_true (reframe (view, NULL));
  g_assert_cmpuint (zoe_view_get_capture (view)->n_frames, ==, 8);
}

static ZoeMatches *
find (ZoeCapture *capture, ZoePick from, int direction, gboolean wants_count)
{
  ZoeMatches *matches = zoe_matches_new (capture, "nÉEd", FALSE);
  matches->from = from;
  matches->direction = direction;
  matches->wants_count = wants_count;
  zoe_matches_find (matches, NULL);
  g_assert_true (matches->has_found);
  return matches;
}

/* With equal times, on several tracks and in groups of segments, each match comes once and in order. */
static void
test_stepping_through_matches (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  ZoeComposer *composer = test_compose ();
  guint64 count = 0;

  for (guint32 track = 1; track <= 2; track++) {
    zoe_composer_start_track (composer, ZOE_TRACK_CPU, track, 0, 0);
    for (gint64 i = 0; i < (track == 1 ? 1300000 : 110000); i++) {
      gboolean is_needle = g_rand_int_range (random, 0, track == 1 ? 100000 : 8000) == 0;
      count += is_needle;
      zoe_composer_begin (composer, test_site (is_needle ? "A Néedle" : "Hay"), i / 20000);
      zoe_composer_end (composer, i / 20000, 0, ZOE_NO_DETAILS);
    }
  }

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_assert_cmpuint (capture->tracks[0]->nodes[0]->height, >, 0);
  for (int direction = -1; direction <= 1; direction += 2) {
    ZoePick from = zoe_matches_before (direction > 0 ? 0 : 99, ZOE_ANY_TRACK);
    for (guint64 step = 0; step <= count; step++) {
      g_autoptr (ZoeMatches) counted = find (capture, from, direction, TRUE),
                             quick = find (capture, from, direction, FALSE);
      g_assert_cmpuint (counted->count, ==, count);
      g_assert_cmpuint (counted->position, ==, direction > 0 ? step % count : count - 1 - step % count);
      g_assert_cmpint (zoe_matches_compare (&counted->found, &quick->found), ==, 0);
      g_assert_cmpstr (capture->sites[quick->found.found.zone.site].name, ==, "A Néedle");
      from = quick->found;
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add ("/view/details", Fixture, NULL, set_up, test_details, tear_down);
  g_test_add ("/view/newest-selection-wins", Fixture, NULL, set_up, test_newest_selection_wins, tear_down);
  g_test_add ("/view/frames", Fixture, NULL, set_up, test_frames, tear_down);
  g_test_add_func ("/view/deep-recursion", test_deep_recursion);
  g_test_add_func ("/view/stepping-through-matches", test_stepping_through_matches);
  return g_test_run ();
}
