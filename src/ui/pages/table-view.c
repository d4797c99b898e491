/* The part of a table that scrolls. */
#include "ui/pages/table-private.h"

G_DECLARE_FINAL_TYPE (ZoeTableView, zoe_table_view, ZOE, TABLE_VIEW, GtkWidget)

struct _ZoeTableView {
  GtkWidget parent_instance;

  ZoeSheetTable *table;
};

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

/* Between an offset and the adjustment's value, which counts from the left. */
static double
mirror (ZoeSheetTable *self, double distance, int width)
{
  return zoe_sheet_table_is_mirrored (self) ? self->width - width - distance : distance;
}

static void
fit_rows (ZoeSheetTable *self, double height)
{
  GtkWidget *first = gtk_widget_get_first_child (self->body);
  double row = self->row_height =
      first ? MAX (zoe_widget_measure_least (first, GTK_ORIENTATION_VERTICAL), 1) : self->row_height;

  self->is_adjusting = TRUE;
  gtk_adjustment_configure (self->scroll, gtk_adjustment_get_value (self->scroll), 0,
                            MAX (self->listed->len * row, height), row, MAX (height - row, row), height);
  if (self->owes_reveal)
    gtk_adjustment_clamp_page (self->scroll, self->cursor * row, (self->cursor + 1) * row);
  self->is_adjusting = FALSE;
}

static void
fit_columns (ZoeSheetTable *self, int width)
{
  zoe_sheet_table_share_width (self, width);
  self->offset = MIN (self->offset, self->width - width);
  self->is_adjusting = TRUE;
  gtk_adjustment_configure (self->sideways, mirror (self, self->offset, width), 0, self->width, width / 10.0,
                            width * 0.9, width);
  self->is_adjusting = FALSE;
}

static gboolean
catch_up (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  ZOE_SHEET_TABLE (widget)->catching_up = 0;
  zoe_sheet_table_lay_out_again (ZOE_SHEET_TABLE (widget));
  return G_SOURCE_REMOVE;
}

/* Widgets must not come or go during an allocation, so any that a new height calls for come a frame later. */
static void
zoe_table_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ZoeSheetTable *self = ZOE_TABLE_VIEW (widget)->table;
  int top = zoe_widget_measure_least (self->header, GTK_ORIENTATION_VERTICAL);

  fit_columns (self, width);
  fit_rows (self, MAX (height - top, 1));
  self->owes_reveal = FALSE;
  zoe_sheet_table_place_strip (self, self->header, 0, top);
  zoe_widget_place (self->body, 0, top, width, height - top);
  if (!self->catching_up && zoe_sheet_table_lacks_rows (self))
    self->catching_up = gtk_widget_add_tick_callback (GTK_WIDGET (self), catch_up, NULL, NULL);
}

static void
follow_scroll (ZoeSheetTable *self)
{
  zoe_sheet_table_place_rows (self);
  gtk_widget_queue_allocate (self->view);
  gtk_widget_queue_allocate (self->body);
}

/* Until it is allocated, it goes by the nearest ancestor that is. */
static double
guess_height (ZoeSheetTable *self)
{
  double height = gtk_adjustment_get_page_size (self->scroll);
  for (GtkWidget *widget = self->view; widget && height == 0; widget = gtk_widget_get_parent (widget))
    height = gtk_widget_get_height (widget);
  return height;
}

void
zoe_sheet_table_lay_out_again (ZoeSheetTable *self)
{
  /* The first row says how many fit. */
  if (self->listed->len > 0 && !gtk_widget_get_first_child (self->body))
    zoe_sheet_table_place_rows (self);
  if (gtk_widget_get_first_child (self->body))
    fit_rows (self, guess_height (self));
  follow_scroll (self);
}

static void
on_scrolled (ZoeSheetTable *self, GtkAdjustment *adjustment)
{
  if (self->is_adjusting)
    return;

  if (adjustment == self->sideways)
    self->offset = mirror (self, gtk_adjustment_get_value (adjustment), gtk_widget_get_width (self->view));
  follow_scroll (self);
}

/* The whole table is one stop for Tab. */
static gboolean
zoe_table_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return !gtk_widget_get_focus_child (widget) &&
         zoe_sheet_table_focus_cursor (ZOE_TABLE_VIEW (widget)->table);
}

static gboolean
get_border (GtkScrollable *scrollable, GtkBorder *border)
{
  GtkWidget *header = ZOE_TABLE_VIEW (scrollable)->table->header;
  *border = (GtkBorder){ .top = (gint16) zoe_widget_measure_least (header, GTK_ORIENTATION_VERTICAL) };
  return TRUE;
}

static void
init_scrollable (GtkScrollableInterface *interface)
{
  interface->get_border = get_border;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (ZoeTableView, zoe_table_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, init_scrollable))

void
zoe_sheet_table_add_view (ZoeSheetTable *self)
{
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW (gtk_scrolled_window_new ());

  self->scroll = gtk_scrolled_window_get_vadjustment (scroller);
  self->sideways = gtk_scrolled_window_get_hadjustment (scroller);
  self->view = g_object_new (zoe_table_view_get_type (), "overflow", GTK_OVERFLOW_HIDDEN, "css-classes",
                             (const char *[]){ "view", "data-table", NULL }, NULL);
  self->header = zoe_sheet_table_new_strip ("header");
  self->body = zoe_sheet_table_new_body ();
  ZOE_TABLE_VIEW (self->view)->table = self;
  gtk_widget_set_parent (self->header, self->view);
  gtk_widget_set_parent (self->body, self->view);
  gtk_scrolled_window_set_child (scroller, self->view);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (scroller));
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (on_scrolled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sideways, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
}

static void
zoe_table_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const ZoeSheetTable *table = ZOE_TABLE_VIEW (object)->table;
  if (id >= PROP_HSCROLL_POLICY)
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
  else
    g_value_set_object (value, id == PROP_HADJUSTMENT ? table->sideways : table->scroll);
}

/* It is only ever given its scrolled window's adjustments, which the table has already. */
static void
zoe_table_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
}

static void
zoe_table_view_dispose (GObject *object)
{
  zoe_widget_drop_children (GTK_WIDGET (object));
  G_OBJECT_CLASS (zoe_table_view_parent_class)->dispose (object);
}

static void
zoe_table_view_class_init (ZoeTableViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = zoe_table_view_dispose;
  object_class->get_property = zoe_table_view_get_property;
  object_class->set_property = zoe_table_view_set_property;
  widget_class->size_allocate = zoe_table_view_size_allocate;
  widget_class->focus = zoe_table_view_focus;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_css_name (widget_class, "columnview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE_GRID);
}

static void
zoe_table_view_init (ZoeTableView *self)
{
}
