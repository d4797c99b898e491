#include "ui/pages/chart.h"

#include "ui/pages/drawing.h"

#include <math.h>

#define MARGIN 8
#define LOWEST_BAR 2 /* so that one call in a million shows */
#define MARK 4

struct _ZoeChart {
  GtkWidget parent_instance;

  const char *title;
  char *scale;
  GArray *bars;
  guint cursor; /* the bar that the keys are on */
};

G_DEFINE_FINAL_TYPE (ZoeChart, zoe_chart, GTK_TYPE_WIDGET)

static void
clear_bar (gpointer bar)
{
  g_free (((ZoeBar *) bar)->text);
}

GArray *
zoe_bars_new (void)
{
  GArray *bars = g_array_new (FALSE, TRUE, sizeof (ZoeBar));
  g_array_set_clear_func (bars, clear_bar);
  return bars;
}

static const ZoeBar *
get_bar (ZoeChart *self, guint index)
{
  return index < self->bars->len ? &g_array_index (self->bars, ZoeBar, index) : NULL;
}

static double
get_step (ZoeChart *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2.0 * MARGIN, 1) / MAX (self->bars->len, 1);
}

static void
zoe_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ZoeChart *self = ZOE_CHART (widget);
  float width = (float) gtk_widget_get_width (widget), bottom = (float) gtk_widget_get_height (widget) - MARK;
  float top = (float) zoe_row_height (widget) + MARK;
  const ZoeBar *current = gtk_widget_has_visible_focus (widget) ? get_bar (self, self->cursor) : NULL;
  g_autofree char *heading = current
                                 ? g_strdup (current->text)
                                 : g_strconcat (self->title, *self->scale ? " · " : "", self->scale, NULL);
  double step = get_step (self), most = 0;
  ZoePalette palette;

  zoe_palette_init (&palette, zoe_theme_get ());
  zoe_draw_text (widget, snapshot, GRAPHENE_RECT_INIT (1, 1, width, top), heading, PANGO_ALIGN_LEFT,
                 palette.dim_text);
  zoe_draw_box (snapshot, GRAPHENE_RECT_INIT (MARGIN, bottom, width - 2 * MARGIN, 1), palette.line);
  for (guint i = 0; i < self->bars->len; i++)
    most = MAX (most, get_bar (self, i)->value);

  for (guint i = 0; i < self->bars->len; i++) {
    const ZoeBar *bar = get_bar (self, i);
    float left = (float) round (MARGIN + i * step), room = (float) round (MARGIN + (i + 1) * step) - left;
    float size = step >= 4 ? room - 1 : MAX (room, 1);
    float height = bar->value > 0 ? (float) MAX (round ((bottom - top) * bar->value / most), LOWEST_BAR) : 0;
    ZoeColor color = bar == current ? palette.text : bar->is_marked ? palette.slow : palette.accent;

    zoe_draw_box (snapshot, GRAPHENE_RECT_INIT (left, bottom - height, size, height), color);
    if (bar->is_marked)
      zoe_draw_box (snapshot, GRAPHENE_RECT_INIT (left, bottom - height - MARK, size, MARK / 2.0F), color);
  }
}

/* A thin bar that leads somewhere is hard to hit, so it also takes clicks on the empty ones beside it. */
static guint
find_bar_at (ZoeChart *self, double x)
{
  guint index = (guint) MAX ((x - MARGIN) / get_step (self), 0);
  guint near[] = { index, index + 1, index - 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (near); i++)
    if (get_bar (self, near[i]) && get_bar (self, near[i])->value > 0)
      return near[i];
  return index;
}

static gboolean
zoe_chart_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const ZoeBar *bar = get_bar (ZOE_CHART (widget), find_bar_at (ZOE_CHART (widget), x));
  gtk_tooltip_set_text (tooltip, bar ? bar->text : NULL);
  return bar != NULL;
}

static void
activate (ZoeChart *self)
{
  const ZoeBar *bar = get_bar (self, self->cursor);
  if (bar && bar->has_target)
    g_signal_emit_by_name (self, "activated", (guint64) bar->target);
}

static void
move_cursor (ZoeChart *self, guint index)
{
  if (get_bar (self, index)) {
    self->cursor = index;
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    get_bar (self, index)->text, -1);
    gtk_widget_queue_draw (GTK_WIDGET (self));
  }
}

static void
on_pressed (ZoeChart *self, int count, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  move_cursor (self, MIN (find_bar_at (self, x), self->bars->len - 1));
  activate (self);
}

static gboolean
on_key (ZoeChart *self, guint key, guint code, GdkModifierType state)
{
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_cursor (self, key == GDK_KEY_Left ? self->cursor - 1 : self->cursor + 1);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    move_cursor (self, key == GDK_KEY_Home ? 0 : self->bars->len - 1);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    activate (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void
zoe_chart_show (ZoeChart *self, GArray *bars, const char *scale)
{
  g_array_unref (self->bars);
  g_free (self->scale);
  self->bars = g_array_ref (bars);
  self->scale = g_strdup (scale);
  self->cursor = self->cursor < bars->len ? self->cursor : 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

ZoeChart *
zoe_chart_new (const char *title)
{
  ZoeChart *self = g_object_new (ZOE_TYPE_CHART, "hexpand", TRUE, "vexpand", TRUE, "width-request", 160,
                                 "height-request", 44, NULL);
  self->title = title;
  zoe_drawing_prepare (GTK_WIDGET (self), title, G_CALLBACK (on_pressed), G_CALLBACK (on_key));
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  return self;
}

static void
zoe_chart_finalize (GObject *object)
{
  g_array_unref (ZOE_CHART (object)->bars);
  g_free (ZOE_CHART (object)->scale);
  G_OBJECT_CLASS (zoe_chart_parent_class)->finalize (object);
}

static void
zoe_chart_class_init (ZoeChartClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = zoe_chart_finalize;
  widget_class->snapshot = zoe_chart_snapshot;
  widget_class->query_tooltip = zoe_chart_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("activated", ZOE_TYPE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT64);
}

static void
zoe_chart_init (ZoeChart *self)
{
  self->bars = zoe_bars_new ();
  self->scale = g_strdup ("");
}
