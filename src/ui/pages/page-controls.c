#include "ui/pages/flame.h"
#include "ui/pages/page-private.h"

#include <glib/gi18n.h>

#define MOST_NUMBER 1e9
#define FLAME_SHARE 0.45

static void
read_control (GObject *control, GParamSpec *pspec, ZoePage *self)
{
  gboolean is_active = FALSE;
  if (!GTK_IS_SPIN_BUTTON (control))
    g_object_get (control, "active", &is_active, NULL);
  zoe_page_set_value (self, g_object_get_data (control, "key"),
                      GTK_IS_SPIN_BUTTON (control)
                          ? gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (control))
                          : is_active);
}

static void
watch (ZoePage *self, GtkWidget *control, const char *key, const char *signal)
{
  g_object_set_data (G_OBJECT (control), "key", (gpointer) key);
  g_signal_connect (control, signal, G_CALLBACK (read_control), self);
  read_control (G_OBJECT (control), NULL, self);
}

static void
add_option (ZoePage *self, GtkWidget *option)
{
  gtk_box_append (self->options, option);
  gtk_widget_set_visible (GTK_WIDGET (self->options_button), TRUE);
}

void
zoe_page_add_toggle (ZoePage *self, const char *key, const char *label, gboolean value)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", label, "active", value, NULL);
  zoe_page_add_control (self, toggle);
  watch (self, toggle, key, "notify::active");
}

void
zoe_page_add_check (ZoePage *self, const char *key, const char *label, gboolean value)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label, "active", value, NULL);
  add_option (self, check);
  watch (self, check, key, "notify::active");
}

void
zoe_page_add_number (ZoePage *self, const char *key, const char *label, int least)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  GtkWidget *number = gtk_spin_button_new_with_range (least, MOST_NUMBER, 1);

  gtk_editable_set_width_chars (GTK_EDITABLE (number), 6);
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", label, "mnemonic-widget", number,
                                               "hexpand", TRUE, "xalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (row), number);
  add_option (self, row);
  watch (self, number, key, "notify::value");
}

void
zoe_page_add_flame_graph (ZoePage *self)
{
  GtkWidget *flame = zoe_flame_new (self->table);
  zoe_page_set_side (self, flame, FLAME_SHARE);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Flame Graph"), "active", TRUE, NULL);
  add_option (self, check);
  g_object_bind_property (check, "active", flame, "visible", G_BINDING_DEFAULT);
}
