/* The Slow Frame and Compare pages, on a game with planted faults. */
#include "game.h"
#include "tables.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void
test_slow_frame (void)
{
  g_autofree char *path = game_write (
      (Game){ 2, 200, .fault = FAULT_JOB, .extra = 14 * MS, .first_faulty = 7, .fault_period = 60 });
  ZoeWindow *window = tables_open (path);
  ZoeView *view = zoe_window_get_view (window);
  gsize frame;

  ZoeSheetTable *causes = tables_show ("Slow Frame");
  tables_await (causes, 3, "Skin,+1?.? ms,Ran longer; *");
  g_assert_nonnull (driver_find_text ("The slowest frame, #*7, took *"));
  g_assert_nonnull (driver_find_text ("*Skin, waited for in *"));

  driver_click_text ("4 × Skin");
  g_assert_nonnull (driver_find_text ("60 frames"));
  driver_xdotool ("key Right Down Down");
  g_assert_true (zoe_view_get_frame (view, &frame));
  g_assert_cmpuint (frame, ==, 67);
  driver_await (driver_find_text ("Frame #67 took *"));

  driver_click_text ("Skin");
  g_assert_cmpuint (zoe_capture_find_frame (zoe_view_get_capture (view), tables_await_pick (view, "Skin")),
                    ==, 67);
  ZoeSpan span = zoe_pick_get_span (zoe_view_get_selection (view));
  g_assert_cmpint (span.end - span.start, >, 14 * MS);

  const ZoeFrame *frames = zoe_view_get_capture (view)->frames;
  zoe_view_clear_frame (view);
  zoe_view_set_range (view, &(ZoeSpan){ frames[100].start, frames[150].end });
  driver_await (driver_find_text ("The slowest frame, #127, *") && driver_find_text ("1 hitch"));
  driver_destroy_window (window);
}

static char *
write_game (const char *name, Game game)
{
  return tables_rename (game_write (game), name);
}

static void
add_run (const char *side, const char *path)
{
  driver_click_text (side);
  driver_click_text ("Add Captures…");
  driver_choose_file (path);
}

static void
test_compare (void)
{
  Game slower = { 2, 120, .fault = FAULT_LONGER, .extra = MS / 2, .fault_period = 1 };
  g_autofree char *old = write_game ("old_1.zoe", (Game){ 1, 120 }), *new = write_game ("new.zoe", slower);
  slower.seed++;
  g_autofree char *again = write_game ("again.zoe", slower),
                  *bad = test_write_file ("bad.zoe", "nonsense", -1);
  ZoeWindow *window = tables_open (new);

  driver_click_text ("Compare");
  driver_click_text ("Choose Captures…");
  driver_choose_file (bad);
  driver_dismiss_error ("Could Not Add the Captures", "bad.zoe");

  add_run ("Old: none", old);
  ZoeSheetTable *table = tables_show ("Compare");
  tables_await (table, 5, "Frame time,*; System 7,▲ Regression,*,+??.?%*");
  g_assert_nonnull (driver_find_text ("1 Notice"));

  driver_click_text ("Swap Old and New");
  tables_await (table, 2, "*; System 7,▼ Faster*");
  g_assert_nonnull (driver_find_text ("No regressions *"));
  g_assert_false (tables_match (table, 1, "*System 8*"));
  driver_click_text ("Only Changes");
  tables_await (table, 1, "*System 8*");

  add_run ("Old: this one", again);
  driver_await (driver_find_text ("Old: 2 runs") && driver_find_text ("1 Notice"));
  driver_click_text ("1 Notice");
  driver_await (driver_find_text ("*only roughly known*"));
  driver_xdotool ("key Escape");
  driver_await (!driver_find_text ("*only roughly known*"));
  driver_click_text ("New: old_1.zoe");
  driver_click_text ("Remove “old_1.zoe”");
  driver_await (driver_find_text ("Choose Captures…"));
  driver_destroy_window (window);
}

static void
test_warm_up (void)
{
  g_autofree char *old = write_game ("old.zoe", (Game){ 1, 120 });
  g_autofree char *new =
      write_game ("new.zoe", (Game){ 2, 120, .fault = FAULT_NEW, .extra = 50 * MS, .first_faulty = 3 });
  ZoeWindow *window = tables_open (new);

  driver_click_text ("Compare");
  add_run ("Old: none", old);
  ZoeSheetTable *table = tables_show ("Compare");
  tables_await (table, 2, "*Compile,+ Appeared*");

  driver_focus (table);
  driver_click_text ("Report Options");
  driver_focus (driver_find (GTK_TYPE_SPIN_BUTTON));
  driver_type ("10");
  driver_xdotool ("key Return");
  driver_await (!tables_match (table, 1, "*Compile*"));
  driver_type ("500");
  driver_xdotool ("key Return");
  driver_await (driver_find_text ("No frame is left after skipping 500"));
  driver_destroy_window (window);
}

/* A pipe that is held open never finishes loading. */
static void
test_cancel (void)
{
  g_autofree char *path = write_game ("new.zoe", (Game){ 1, 20 }), *endless = test_path ("endless.json");
  g_assert_no_errno (mkfifo (endless, 0600));
  int writer = open (endless, O_RDWR | O_CLOEXEC);
  ZoeWindow *window = tables_open (path);

  driver_click_text ("Compare");
  add_run ("Old: none", endless);
  driver_await (driver_find_text ("Loading the captures to compare"));
  driver_click_text ("Cancel");
  driver_await (!driver_find_text ("Loading the captures to compare"));

  add_run ("Old: none", endless);
  driver_await (driver_find_text ("Loading the captures to compare"));
  driver_destroy_window (window);
  close (writer);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/analysis/slow-frame", test_slow_frame);
  g_test_add_func ("/analysis/compare", test_compare);
  g_test_add_func ("/analysis/warm-up", test_warm_up);
  g_test_add_func ("/analysis/cancel", test_cancel);
  return driver_run ();
}
