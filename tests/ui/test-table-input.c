/* A table on its own: its keys, its clicks and its header, from either side. */
#include "tables.h"
#include "ui/pages/table-private.h"

#define FAMILIES 1000
#define NARROWED 60 /* too little for a name */

/* "Parent 0" has "Child 0", and so on. */
typedef struct {
  char *name;
  guint depth;
  guint number;
} Row;

static const ZoeSheetColumn columns[] = {
  { "Name", ZOE_UNIT_TEXT, ZOE_FIELD (Row, name) },
  { "Number", ZOE_UNIT_NUMBER, ZOE_FIELD (Row, number) },
  { "Depth", ZOE_UNIT_NUMBER, ZOE_FIELD (Row, depth), ZOE_EXTRA },
};

static const ZoeSheetKind kind = { "families", columns, G_N_ELEMENTS (columns), sizeof (Row),
                                   ZOE_FIELD (Row, depth) };

typedef struct {
  GtkWindow *window;
  GtkWidget *button; /* after the table */
  ZoeSheetTable *table;
  gboolean is_mirrored;
  int activations;
} Fixture;

static ZoeSheet *
make_sheet (guint families)
{
  g_autoptr (ZoeCapture) capture = zoe_capture_new ();
  Row *rows = g_new (Row, 2 * (gsize) families);

  for (guint i = 0; i < 2 * families; i++)
    rows[i] = (Row){ g_strdup_printf ("%s %u", i % 2 ? "Child" : "Parent", i / 2), i % 2, i / 2 };

  ZoeSheet *sheet = zoe_sheet_new (&kind, capture, rows, 2 * (gsize) families);
  for (guint i = 0; i < 2 * families; i++)
    zoe_sheet_keep (sheet, rows[i].name, g_free);
  zoe_sheet_keep (sheet, rows, g_free);
  return sheet;
}

static void
show_families (Fixture *fixture, guint families)
{
  g_autoptr (ZoeSheet) sheet = make_sheet (families);
  zoe_sheet_table_show (fixture->table, sheet);
  driver_await_layout (GTK_WIDGET (fixture->table));
}

static void
count_activation (Fixture *fixture)
{
  fixture->activations++;
}

static void
set_up (Fixture *fixture, gconstpointer is_mirrored)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  driver_reset_settings ();
  gtk_widget_set_default_direction (GTK_TEXT_DIR_LTR);
  *fixture = (Fixture){ g_object_new (GTK_TYPE_WINDOW, "child", box, "default-width", 500, "default-height",
                                      300, NULL),
                        gtk_button_new (), zoe_sheet_table_new (&kind, "Families"), is_mirrored != NULL };
  gtk_box_append (box, GTK_WIDGET (fixture->table));
  gtk_box_append (box, fixture->button);
  g_signal_connect_swapped (fixture->table, "activated", G_CALLBACK (count_activation), fixture);
  gtk_window_present (fixture->window);
  driver_focus_window_of (fixture->window);

  /* Only now, or with no window manager the window would be placed off the screen. */
  if (is_mirrored)
    gtk_widget_set_default_direction (GTK_TEXT_DIR_RTL);
  show_families (fixture, FAMILIES);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_object_add_weak_pointer (G_OBJECT (fixture->table), (gpointer *) &fixture->table);
  gtk_window_destroy (fixture->window);
  driver_await (!fixture->table);
}

static void
press (Fixture *fixture, const char *keys)
{
  driver_xdotool ("key %s", keys);
  driver_await_layout (GTK_WIDGET (fixture->table));
}

static GtkWidget *
find_row (const char *name)
{
  driver_await (driver_find_text (name));
  return gtk_widget_get_parent (driver_find_text (name));
}

/* It has the focus, and is wholly in sight. */
static void
assert_cursor (Fixture *fixture, const char *name, gboolean is_selected)
{
  GtkWidget *row = find_row (name), *body = fixture->table->body;
  graphene_rect_t area;

  g_assert_true (gtk_widget_has_focus (row));
  gtk_test_accessible_assert_state (row, GTK_ACCESSIBLE_STATE_SELECTED, is_selected);
  g_assert_true (gtk_widget_compute_bounds (row, body, &area));
  g_assert_cmpfloat (area.origin.y, >=, 0);
  g_assert_cmpfloat (area.origin.y + area.size.height, <=, gtk_widget_get_height (body));
}

static void
test_keys (Fixture *fixture, gconstpointer data)
{
  const char *inwards = fixture->is_mirrored ? "Left" : "Right";

  driver_focus (fixture->button);
  press (fixture, "shift+Tab");
  assert_cursor (fixture, "Parent 0", FALSE);
  press (fixture, "Down KP_Down");
  assert_cursor (fixture, "Parent 2", TRUE);
  press (fixture, inwards);
  gtk_test_accessible_assert_state (find_row ("Parent 2"), GTK_ACCESSIBLE_STATE_EXPANDED, TRUE);
  press (fixture, "Down Return");
  assert_cursor (fixture, "Child 2", TRUE);
  g_assert_cmpint (fixture->activations, ==, 1);
  gtk_test_accessible_assert_role (find_row ("Child 2"), GTK_ACCESSIBLE_ROLE_ROW);
  gtk_test_accessible_assert_property (find_row ("Child 2"), GTK_ACCESSIBLE_PROPERTY_LABEL, "Child 2, 2");
  gtk_test_accessible_assert_property (find_row ("Child 2"), GTK_ACCESSIBLE_PROPERTY_LEVEL, 2);

  press (fixture, "ctrl+Up");
  assert_cursor (fixture, "Parent 2", FALSE);
  press (fixture, "space minus");
  tables_await (fixture->table, 1, "Parent 0; Parent 1; >Parent 2; Parent 3; *");
  press (fixture, "ctrl+space");
  assert_cursor (fixture, "Parent 2", FALSE);

  press (fixture, "End Down");
  assert_cursor (fixture, "Parent 999", TRUE);
  g_assert_null (driver_find_text ("Parent 2"));
  press (fixture, "Page_Up");
  g_assert_cmpuint (fixture->table->selected_position, <, FAMILIES - 5);
  press (fixture, "Page_Down Up Tab");
  g_assert_true (gtk_widget_has_focus (fixture->button));
  press (fixture, "shift+Tab");
  assert_cursor (fixture, "Parent 998", TRUE);

  /* The focus stays when its row goes. */
  show_families (fixture, 3);
  assert_cursor (fixture, "Parent 2", FALSE);
}

/* From the side that text starts at. */
static void
point_along (Fixture *fixture, GtkWidget *widget, int distance)
{
  driver_await_layout (widget);
  driver_point_at (widget, fixture->is_mirrored ? gtk_widget_get_width (widget) - distance : distance, 10);
}

static void
test_clicks (Fixture *fixture, gconstpointer data)
{
  point_along (fixture, find_row ("Parent 1"), 200);
  driver_xdotool ("click --repeat 2 --delay 1 1");
  tables_await (fixture->table, 1, "Parent 0; >Parent 1; Child 1; Parent 2; *");
  point_along (fixture, driver_find_text ("Parent 2"), 8);
  driver_xdotool ("click 1");
  tables_await (fixture->table, 1, "Parent 0; >Parent 1; Child 1; Parent 2; Child 2; *");
  assert_cursor (fixture, "Parent 1", TRUE);

  /* The row with the focus keeps it while it is out of sight. */
  gtk_adjustment_set_value (fixture->table->scroll, 500.0 * fixture->table->row_height);
  driver_click_text ("Parent 503");
  driver_await (fixture->table->selected_position == 505);
  gtk_adjustment_set_value (fixture->table->scroll, 0);
  press (fixture, "Down");
  assert_cursor (fixture, "Parent 504", TRUE);

  g_assert_null (driver_find_text ("Parent 520"));
  gtk_window_set_default_size (fixture->window, 500, 800);
  driver_await (driver_find_text ("Parent 520"));
}

static gboolean
has_tooltip (GtkWidget *cell)
{
  g_autoptr (GObject) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean is_shown;

  g_signal_emit_by_name (cell, "query-tooltip", 1, 1, FALSE, tooltip, &is_shown);
  return is_shown && gtk_widget_get_has_tooltip (cell);
}

static void
test_header (Fixture *fixture, gconstpointer data)
{
  ZoeSheetTable *table = fixture->table;
  int width = table->columns[0].width;

  g_assert_false (has_tooltip (driver_find_text ("Parent 0")));
  point_along (fixture, table->view, width);
  driver_xdotool ("mousedown 1");
  point_along (fixture, table->view, NARROWED);
  driver_xdotool ("mouseup 1");
  driver_await (table->columns[0].width == NARROWED &&
                gtk_widget_get_width (driver_find_text ("Parent 0")) < NARROWED);
  g_assert_cmpint (table->sort_column, ==, ZOE_UNSORTED);

  g_assert_true (has_tooltip (driver_find_text ("Parent 0")));

  driver_click_text ("Number");
  tables_await (table, 1, "Parent 999; Parent 998; *");
  gtk_test_accessible_assert_property (table->columns[1].title, GTK_ACCESSIBLE_PROPERTY_SORT,
                                       GTK_ACCESSIBLE_SORT_DESCENDING);
  driver_xdotool ("click 3");
  driver_click_text ("Depth");
  driver_await (table->columns[2].title && !driver_find (GTK_TYPE_POPOVER));
  gtk_test_accessible_assert_property (find_row ("Parent 999"), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       "Parent 999, 999, 0");
}

/* Rows come and go in place, and must end up as a fresh listing has them. */
static void
test_random_expanding (Fixture *fixture, gconstpointer data)
{
  ZoeSheetTable *table = fixture->table;
  g_autoptr (ZoeCapture) capture = zoe_capture_new ();
  Row *rows = g_new (Row, FAMILIES);

  for (guint i = 0; i < FAMILIES; i++)
    rows[i] = (Row){ "Row", i > 0 ? g_test_rand_int_range (0, (int) rows[i - 1].depth + 2) : 0,
                     g_test_rand_int () };
  g_autoptr (ZoeSheet) sheet = zoe_sheet_new (&kind, capture, rows, FAMILIES);
  zoe_sheet_keep (sheet, rows, g_free);
  zoe_sheet_table_show (table, sheet);

  for (int i = 0; i < 300; i++) {
    guint row = zoe_sheet_table_get_listed (table, g_test_rand_int_range (0, (int) table->listed->len));
    if (i % 100 == 50)
      gtk_widget_activate_action (GTK_WIDGET (table), "table.sort", "i", 1);
    if (i % 3 == 0)
      zoe_sheet_table_select (table, g_test_rand_int_range (0, FAMILIES));
    else
      zoe_sheet_table_set_expanded (table, row, !zoe_sheet_table_is_expanded (table, row));
    driver_await (!table->sorting);

    g_autoptr (GArray) fresh = zoe_expansion_list (table->expansion, sheet, table->order, 0, FAMILIES);
    g_assert_cmpmem (table->listed->data, table->listed->len * sizeof (guint), fresh->data,
                     fresh->len * sizeof (guint));
    if (i % 3 == 0)
      g_assert_cmpuint (zoe_sheet_table_get_listed (table, table->selected_position), ==, table->selected);
  }
}

static void
add_test (const char *name, void (*test) (Fixture *fixture, gconstpointer data))
{
  g_autofree char *mirrored = g_strconcat (name, "-right-to-left", NULL);
  g_test_add (name, Fixture, NULL, set_up, test, tear_down);
  g_test_add (mirrored, Fixture, GINT_TO_POINTER (TRUE), set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add_test ("/table/keys", test_keys);
  add_test ("/table/clicks", test_clicks);
  add_test ("/table/header", test_header);
  g_test_add ("/table/random-expanding", Fixture, NULL, set_up, test_random_expanding, tear_down);
  return driver_run ();
}
