#include "ui/progress.h"

#include <glib/gi18n.h>

#define MEASURE_EVERY_MS 100

typedef struct {
  GtkProgressBar *bar;
  ZoeProgressFunc measure;
  gpointer data;
  guint timeout;
} Gauge;

static gboolean
read_gauge (gpointer user_data)
{
  const Gauge *gauge = user_data;
  double fraction = gauge->measure (gauge->data);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (gauge->bar, fraction);
  else
    gtk_progress_bar_pulse (gauge->bar);
  return G_SOURCE_CONTINUE;
}

static void
start_gauge (Gauge *gauge)
{
  gauge->timeout = g_timeout_add (MEASURE_EVERY_MS, read_gauge, gauge);
}

static void
stop_gauge (Gauge *gauge)
{
  g_clear_handle_id (&gauge->timeout, g_source_remove);
}

static GtkWidget *
make_bar (ZoeProgressFunc measure, gpointer data)
{
  Gauge *gauge = g_new (Gauge, 1);
  *gauge =
      (Gauge){ g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "width-request", 280, NULL),
               measure, data };
  g_object_set_data_full (G_OBJECT (gauge->bar), "gauge", gauge, g_free);
  g_signal_connect_swapped (gauge->bar, "map", G_CALLBACK (start_gauge), gauge);
  g_signal_connect_swapped (gauge->bar, "unmap", G_CALLBACK (stop_gauge), gauge);
  return GTK_WIDGET (gauge->bar);
}

GtkWidget *
zoe_progress_new (GtkOrientation orientation, const char *title, GCancellable *cancellable,
                  ZoeProgressFunc measure, gpointer data)
{
  gboolean is_page = orientation == GTK_ORIENTATION_VERTICAL;
  GtkWidget *box = gtk_box_new (orientation, 18);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "hexpand", !is_page, "xalign", is_page ? 0.5 : 0.0, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Cancel"), "halign", GTK_ALIGN_CENTER, NULL);

  g_signal_connect_object (button, "clicked", G_CALLBACK (g_cancellable_cancel), cancellable,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), label);
  if (measure)
    gtk_box_append (GTK_BOX (box), make_bar (measure, data));
  gtk_box_append (GTK_BOX (box), button);
  if (is_page) {
    g_object_set (box, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class (label, "title-4");
    gtk_widget_add_css_class (button, "pill");
  } else {
    gtk_widget_add_css_class (box, "banner");
  }
  return box;
}
