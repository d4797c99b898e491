#include "ui/timeline/search-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ZoeSearch, zoe_search, ADW_TYPE_BIN)

void
zoe_search_open (ZoeSearch *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

gboolean
zoe_search_close (ZoeSearch *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;

  gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (self)));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  gtk_editable_set_text (self->entry, "");
  return TRUE;
}

static void
step_on (ZoeSearch *self)
{
  zoe_search_step (self, 1);
}

static void
step_back (ZoeSearch *self)
{
  zoe_search_step (self, -1);
}

static gboolean
on_shift_enter (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  step_back (ZOE_SEARCH (widget));
  return TRUE;
}

static void
add_button (ZoeSearch *self, GtkBox *box, const char *icon, const char *label, GCallback callback)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label, "focus-on-click", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_swapped (button, "clicked", callback, self);
  gtk_box_append (box, button);
}

static void
zoe_search_dispose (GObject *object)
{
  zoe_search_drop_view (ZOE_SEARCH (object));
  G_OBJECT_CLASS (zoe_search_parent_class)->dispose (object);
}

static void
zoe_search_class_init (ZoeSearchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = zoe_search_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_SEARCH);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Return, GDK_SHIFT_MASK, on_shift_enter,
                                NULL);
  g_signal_new ("changed", ZOE_TYPE_SEARCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_search_init (ZoeSearch *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  const char *prompt = _ ("Find zones, markers and messages");

  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", prompt, "max-width-chars", 36, NULL);
  self->status = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                               PANGO_ELLIPSIZE_END, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, prompt, -1);
  gtk_widget_add_css_class (GTK_WIDGET (self->status), "numeric");
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (step_on), self);
  g_signal_connect_swapped (self->entry, "next-match", G_CALLBACK (step_on), self);
  g_signal_connect_swapped (self->entry, "previous-match", G_CALLBACK (step_back), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (zoe_search_close), self);

  gtk_box_append (box, GTK_WIDGET (self->entry));
  add_button (self, box, "go-previous-symbolic", _ ("Previous Match"), G_CALLBACK (step_back));
  add_button (self, box, "go-next-symbolic", _ ("Next Match"), G_CALLBACK (step_on));
  gtk_box_append (box, GTK_WIDGET (self->status));
  add_button (self, box, "window-close-symbolic", _ ("Close Search"), G_CALLBACK (zoe_search_close));
  gtk_widget_add_css_class (GTK_WIDGET (box), "toolbar");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
