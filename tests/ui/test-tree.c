/* The Call Tree and Statistics pages. */
#include "tables.h"
#include "ten-frames.h"
#include "ui/pages/chart.h"
#include "ui/pages/flame.h"
#include "ui/pages/table-private.h"

#define MANY 100000

static void
test_forms (Fixture *fixture, gconstpointer data)
{
  ZoeSheetTable *table = tables_show ("Call Tree");
  tables_await (table, 4, "Main,*; Poll,500 µs,500 µs,1; Update,6.00 ms,4.00 ms,1; Cull,2.00 ms,2.00 ms,1");
  driver_await (driver_find_text ("4.00 ms"));

  zoe_view_set_range (fixture->view, &(ZoeSpan){ START + 45 * MS, START + 100 * MS });
  tables_await (table, 2, "*; Update,6.00 ms; Cull,3.00 ms");
  g_assert_nonnull (driver_find_text ("Mean of 5 frames in the selected 55.0 ms"));
  zoe_view_set_range (fixture->view, NULL);

  driver_click_text ("Inverted");
  tables_await (table, 1, "Update; Cull; Poll");
  driver_click_text ("Cull");
  driver_xdotool ("key Right");
  tables_await (table, 2, "Update,*; >Cull,2.00 ms; Update,2.00 ms; Poll,*");
  g_assert_cmpstr (zoe_view_get_highlight (fixture->view), ==, "Cull");

  driver_click_text ("Report Options");
  driver_click_text ("Average over frames");
  tables_await (table, 2, "*; >Cull,20.0 ms; Update,20.0 ms; *");
  driver_focus (driver_find (GTK_TYPE_SPIN_BUTTON));
  driver_type ("4\t");
  tables_await (table, 4, "*; >Cull,5.00 ms,5.00 ms,2.5; *");
}

static void
test_sorting_and_columns (Fixture *fixture, gconstpointer data)
{
  ZoeSheetTable *table = tables_show ("Call Tree");

  /* Or else a quick second click would be half of a double one. */
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", 0, NULL);
  driver_click_text ("Poll");
  driver_click_text ("Total");
  tables_await (table, 1, "Main; Update; Cull; >Poll");
  driver_click_text ("Total");
  tables_await (table, 1, "Main; >Poll; Update; Cull");
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-double-click-time");

  /* Sorting by a hidden column shows it. */
  g_assert_null (driver_find_text ("3.00 ms"));
  gtk_widget_activate_action (GTK_WIDGET (table), "table.sort", "i", 9);
  tables_await (table, 1, "Main; Update; Cull; >Poll");
  driver_await (driver_find_text ("Longest") && driver_find_text ("3.00 ms"));
  gtk_widget_activate_action (GTK_WIDGET (table), "table.show-9", NULL);
  driver_await (!driver_find_text ("Longest"));

  /* Every column can be shown. */
  for (int i = 0; i < (int) table->kind->n_columns; i++)
    gtk_widget_activate_action (GTK_WIDGET (table), "table.sort", "i", i);
  for (guint i = 0; i < table->kind->n_columns; i++)
    g_assert_nonnull (driver_find_text (table->kind->columns[i].title));
  driver_click_text ("Sorting and Columns");
  driver_await (driver_find_text ("Sort By"));
}

static void
test_flame_and_selection (Fixture *fixture, gconstpointer data)
{
  ZoeSheetTable *table = tables_show ("Call Tree");
  GtkWidget *flame = driver_find (ZOE_TYPE_FLAME);
  driver_await_layout (flame);
  double width = gtk_widget_get_width (flame), second_row = 25;

  /* Poll has a thirteenth of the width, until it is zoomed to. */
  driver_point_at (flame, width / 10, second_row);
  driver_xdotool ("click 1");
  tables_await (table, 1, "Main; Poll; >Update; Cull");
  driver_xdotool ("key Down");
  gtk_test_accessible_assert_property (flame, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "Cull · 2.00 ms");
  driver_xdotool ("key Up Left Return Up");
  driver_point_at (flame, width / 2, second_row);
  driver_xdotool ("click 1");
  tables_await (table, 1, "Main; >Poll; Update; Cull");

  zoe_view_go_to_zone (fixture->view, ZOE_ANY_TRACK, "Cull", START + 2 * MS);
  tables_await (table, 1, "Main; Poll; Update; >Cull");
  tables_await (tables_show ("Statistics"), 1, "Update; >Cull; Poll");
}

static void
test_statistics (Fixture *fixture, gconstpointer data)
{
  ZoeSheetTable *table = tables_show ("Statistics");
  tables_await (table, 6,
                "Update,10,60.0 ms,40.0 ms,6.00 ms,6.00 ms; Cull,10,20.0 ms,20.0 ms,2.00 ms,1.00 ms; Poll,*");

  driver_click_text ("Cull");
  driver_click_text ("0.072000 s");
  g_assert_cmpint (tables_await_pick (fixture->view, "Cull"), ==, START + 72 * MS);

  GtkWidget *histogram = driver_find (ZOE_TYPE_CHART);
  driver_point_at (histogram, 10, 30);
  driver_xdotool ("click 1");
  driver_await (tables_await_pick (fixture->view, "Cull") < START + 50 * MS);
  driver_xdotool ("key End");
  gtk_test_accessible_assert_property (histogram, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       "5 calls of 2.92 ms to 3.00 ms");

  gsize frame;
  driver_xdotool ("key Tab Right Right Return");
  g_assert_true (zoe_view_get_frame (fixture->view, &frame));
  g_assert_cmpuint (frame, ==, 2);

  zoe_view_set_range (fixture->view, &(ZoeSpan){ START + 50 * MS, START + 100 * MS });
  tables_await (table, 3, "Update,5,30.0 ms; >Cull,5,15.0 ms; *");
  driver_focus (driver_find (GTK_TYPE_SEARCH_ENTRY));
  driver_type ("nothing");
  driver_await (driver_find_text ("No zones to show"));
  driver_type ("cul");
  tables_await (table, 1, ">Cull");
}

static void
test_many_names (void)
{
  ZoeComposer *composer = test_compose ();
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  for (gint64 i = 0; i < MANY; i++) {
    g_autofree char *name = g_strdup_printf ("Zone %d", (int) i);
    zoe_composer_begin (composer, test_site (name), i * MS);
    zoe_composer_end (composer, i * MS + i + 1, 0, ZOE_NO_DETAILS);
  }
  g_autofree char *path = test_compose_file ();
  ZoeWindow *window = tables_open (path);
  ZoeView *view = zoe_window_get_view (window);

  ZoeSheetTable *table = tables_show ("Statistics");
  tables_await (table, 1, "Zone 99999; Zone 99998; *");
  driver_click_text ("Zone");
  tables_await (table, 1, "Zone 0; Zone 1; Zone 2; *");

  table = tables_show ("Call Tree");
  zoe_view_go_to_zone (view, ZOE_ANY_TRACK, "Zone 70000", 70000 * MS);
  driver_await (gtk_adjustment_get_value (table->scroll) > 0 && driver_find_text ("Zone 69999"));
  driver_await_layout (GTK_WIDGET (table));

  double scrolled = gtk_adjustment_get_value (table->scroll);
  zoe_view_set_range (view, &(ZoeSpan){ 0, 90000 * MS });
  driver_await (table->listed->len == 90001);
  driver_await_layout (GTK_WIDGET (table));
  g_assert_cmpfloat_with_epsilon (gtk_adjustment_get_value (table->scroll), scrolled, 1);
  g_assert_cmpuint (table->selected_position, ==, 70001);

  /* Every box of the flame graph's second row is thinner than a pixel. */
  driver_point_at (driver_find (ZOE_TYPE_FLAME), 100, 25);
  driver_await (driver_find_text ("Zone * · *"));

  /* When the rows in sight go, the first come back. */
  zoe_view_set_range (view, &(ZoeSpan){ 0, 3 * MS });
  driver_await (table->listed->len == 4 && driver_find_text ("Zone 2"));
  g_assert_null (driver_find_text ("Zone 69999"));
  driver_destroy_window (window);
}

static void
test_recursion (void)
{
  ZoeComposer *composer = test_compose ();
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  for (gint64 i = 0; i < 3; i++)
    zoe_composer_begin (composer, test_site ("Walk"), i * MS);
  for (gint64 i = 3; i < 6; i++)
    zoe_composer_end (composer, i * MS, 0, ZOE_NO_DETAILS);
  g_autofree char *path = test_compose_file ();
  ZoeWindow *window = tables_open (path);
  ZoeSheetTable *table = tables_show ("Call Tree");

  tables_await (table, 3, "Main,*; Walk,5.00 ms,2.00 ms; Walk,3.00 ms,2.00 ms");
  driver_click_text ("Fold Recursion");
  tables_await (table, 3, "Main,*; Walk ↻,5.00 ms,5.00 ms; ↑ back to Walk,,");
  driver_destroy_window (window);
}

static void
test_live (void)
{
  driver_reset_settings ();
  ZoeWindow *window = driver_open_window ();
  ZoeView *view = zoe_window_get_view (window);
  driver_click_text ("Try the Demo");
  driver_await (zoe_view_get_capture (view)->n_settled_frames > 5);

  ZoeSheetTable *table = tables_show ("Call Tree");
  driver_click_text ("Update");
  driver_xdotool ("key Left");
  gsize frames = zoe_view_get_capture (view)->n_frames;
  driver_await (table->sheet->capture->n_frames > frames);
  tables_await (table, 1, "*; >Update; *");
  g_assert_false (tables_match (table, 1, "*Steer*"));

  /* A hidden page does no work. */
  tables_show ("Statistics");
  frames = table->sheet->capture->n_frames;
  zoe_window_reframe (window, "Render");
  driver_await (zoe_view_get_frame_marker (view));
  gsize renders = zoe_view_get_capture (view)->n_frames;
  driver_await (zoe_view_get_capture (view)->n_frames > renders + 30);
  g_assert_cmpuint (table->sheet->capture->n_frames, ==, frames);

  /* Only Render is within those frames. */
  table = tables_show ("Call Tree");
  driver_await (tables_match (table, 1, "*; Render; *") && !tables_match (table, 1, "*Update*"));
  driver_destroy_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  ten_frames_add_test ("/tree/forms", test_forms);
  ten_frames_add_test ("/tree/sorting-and-columns", test_sorting_and_columns);
  ten_frames_add_test ("/tree/flame-and-selection", test_flame_and_selection);
  ten_frames_add_test ("/tree/statistics", test_statistics);
  g_test_add_func ("/tree/many-names", test_many_names);
  g_test_add_func ("/tree/recursion", test_recursion);
  g_test_add_func ("/tree/live", test_live);
  return driver_run ();
}
