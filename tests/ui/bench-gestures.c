/* Opens one file, and times each gesture and each page on it. bench-window runs this and reads its lines.
 * The second argument is a regular expression for the titles of the pages to time. */
#include "driver.h"
#include "stopwatch.h"
#include "ui/pages/table.h"

#include <sys/resource.h>

#define ROUNDS 6

static const char *path, *titles;
static ZoeView *view;
static GtkStackPage *page;

static void
measure (const char *gesture, gpointer widget, Request request, int rounds)
{
  if (!widget)
    return;

  Timing timing = stopwatch_time (widget, request, rounds);
  if (timing.first == 0)
    return; /* it had nothing to act on */
  printf ("%s: %s\t%.1f\t%.1f\t%.1f\t%.1f\n", page ? gtk_stack_page_get_title (page) : "Timeline", gesture,
          timing.step, timing.step_cpu, timing.first, timing.done);
}

static void
rest (GtkWidget *widget, int round)
{
}

static void
open_file (GtkWidget *window, int round)
{
  g_autoptr (ZoeDocument) document = zoe_document_new_for_file (path);
  zoe_window_open (ZOE_WINDOW (window), document);
}

static void
zoom (GtkWidget *timeline, int round)
{
  gtk_widget_activate_action (timeline, "timeline.zoom", "i", 7);
}

static void
pan (GtkWidget *timeline, int round)
{
  gtk_widget_activate_action (timeline, "timeline.pan", "i", 7);
}

static void
scroll_tracks (GtkWidget *timeline, int round)
{
  gtk_widget_activate_action (timeline, "timeline.scroll", "i", round < ROUNDS / 2 ? 100 : -100);
}

static void
collapse_track (GtkWidget *timeline, int round)
{
  gtk_widget_activate_action (timeline, "timeline.toggle-track", "i", ZOE_BAND_COLLAPSED);
}

/* What the pointer's controller and the tooltip's timer would do, along the first rows. */
static void
hover (GtkWidget *timeline, int round)
{
  const ZoeStyle *style = zoe_timeline_get_scene (ZOE_TIMELINE (timeline)).style;
  int x = style->gutter_width + 97 * (round + 1), y = style->tracks_top + style->row_height * round / 2;
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (timeline);
  g_autoptr (GObject) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean has_tooltip;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_MOTION (controller))
      g_signal_emit_by_name (controller, "motion", (double) x, (double) y);
  }
  g_signal_emit_by_name (timeline, "query-tooltip", x, y, FALSE, tooltip, &has_tooltip);
}

static void
select_zone (GtkWidget *timeline, int round)
{
  if (round == 0)
    zoe_view_set_selection (view, NULL);
  gtk_widget_activate_action (timeline, "timeline.select", "i", ZOE_RELATIVE_NEXT);
}

/* Each round takes the place of a request that may still be at work. */
static void
select_range (GtkWidget *widget, int round)
{
  ZoeSpan all = zoe_view_get_capture (view)->span;
  gint64 margin = (all.end - all.start) / 20 * (round + 1);
  zoe_view_set_range (view, &(ZoeSpan){ all.start + margin, all.end - margin });
}

static void
search (GtkWidget *entry, int round)
{
  gtk_editable_set_text (GTK_EDITABLE (entry), (const char *[]){ "t", "a", "e" }[round]);
}

static void
step_match (GtkWidget *timeline, int round)
{
  gtk_widget_activate_action (timeline, "timeline.step-match", "i", 1);
}

static void
show_page (GtkWidget *stack, int round)
{
  gtk_stack_set_visible_child (GTK_STACK (stack), gtk_stack_page_get_child (page));
}

/* By turns, a jump and a notch of the wheel. */
static void
scroll_rows (GtkWidget *table, int round)
{
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (table))));
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) +
                                        (round % 2 ? 60 : gtk_adjustment_get_upper (scroll) / ROUNDS));
}

static void
sort_rows (GtkWidget *table, int round)
{
  gtk_widget_activate_action (table, "table.sort", "i", 0);
}

static void
swap_sides (GtkWidget *widget, int round)
{
  gtk_widget_activate_action (widget, "compare.swap", NULL);
}

static void
measure_timeline (GtkWidget *timeline)
{
  measure ("hover", timeline, hover, ROUNDS);
  measure ("scroll", timeline, scroll_tracks, ROUNDS);
  measure ("zoom", timeline, zoom, ROUNDS);
  measure ("pan", timeline, pan, ROUNDS);
  gtk_widget_activate_action (timeline, "timeline.show-all", NULL);
  measure ("select a zone", timeline, select_zone, 2);
  measure ("collapse a track", timeline, collapse_track, 2);

  gtk_widget_activate_action (timeline, "timeline.search", NULL);
  stopwatch_time (timeline, rest, 1);
  measure ("search", driver_find (GTK_TYPE_SEARCH_ENTRY), search, 3);
  measure ("next match", timeline, step_match, 2);
  gtk_widget_activate_action (timeline, "timeline.cancel", NULL);
  gtk_widget_activate_action (timeline, "timeline.show-all", NULL);
}

static void
measure_page (GtkStack *stack, GtkWidget *timeline)
{
  zoe_view_set_selection (view, NULL);
  stopwatch_time (timeline, rest, 1);
  measure ("show", stack, show_page, 1);
  if (driver_find_text ("Choose Captures…")) {
    driver_click_text ("Choose Captures…");
    driver_choose_file (path);
    driver_click_text ("Only Changes");
    stopwatch_time (timeline, rest, 1);
    measure ("swap", driver_find_text ("Swap Old and New"), swap_sides, 1);
  }

  ZoeSheetTable *table = driver_find (ZOE_TYPE_SHEET_TABLE);
  measure ("scroll", table, scroll_rows, 4);
  measure ("select a zone", timeline, select_zone, 1);
  measure ("select a range", timeline, select_range, 2);
  measure ("sort", table, sort_rows, 1);
}

static void
measure_all (void)
{
  ZoeWindow *window = driver_open_window ();
  struct rusage usage;

  g_object_set (gtk_settings_get_default (), "gtk-cursor-blink", FALSE, NULL);
  view = zoe_window_get_view (window);
  stopwatch_time (GTK_WIDGET (window), rest, 1);
  measure ("open", window, open_file, 1);
  g_assert_nonnull (zoe_window_get_document (window));

  GtkWidget *timeline = driver_find (ZOE_TYPE_TIMELINE);
  GtkStack *stack = gtk_stack_switcher_get_stack (driver_find (GTK_TYPE_STACK_SWITCHER));
  if (g_regex_match_simple (titles, "Timeline", 0, 0))
    measure_timeline (timeline);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (stack)); child;
       child = gtk_widget_get_next_sibling (child)) {
    page = gtk_stack_get_page (stack, child);
    if (gtk_stack_page_get_visible (page) &&
        g_regex_match_simple (titles, gtk_stack_page_get_title (page), 0, 0))
      measure_page (stack, timeline);
    zoe_view_set_range (view, NULL);
  }

  getrusage (RUSAGE_SELF, &usage);
  printf ("Peak memory, MB\t0\t0\t0\t%ld\n", usage.ru_maxrss * 1024 / 1000000);
  driver_destroy_window (window);
}

int
main (int argc, char **argv)
{
  (void) setvbuf (stdout, NULL, _IOLBF, 0);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  driver_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  titles = argv[2];
  path = g_canonicalize_filename (argv[1], NULL);
  g_test_add_func ("/gestures", measure_all);
  return driver_run ();
}
