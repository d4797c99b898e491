#include "ui/switches.h"

#include "store/text.h"

#include <glib/gi18n.h>

typedef struct {
  ZoeFactKind kind;
  char *name;
  gboolean is_on; /* in the program */
  GtkWidget *button;
} Switch;

struct _ZoeSwitches {
  GtkBox parent_instance;

  GtkWidget *categories_button;
  GtkBox *categories;
  GHashTable *switches[2]; /* of Switch by name: the program's own, and its categories */
  gboolean is_showing;     /* so a button that changes was not clicked */
};

G_DEFINE_FINAL_TYPE (ZoeSwitches, zoe_switches, GTK_TYPE_BOX)

static void
switch_free (gpointer data)
{
  g_free (((Switch *) data)->name);
  g_free (data);
}

static void
on_toggled (GtkWidget *button, const Switch *toggled)
{
  ZoeSwitches *self = ZOE_SWITCHES (gtk_widget_get_ancestor (button, ZOE_TYPE_SWITCHES));
  gboolean is_on;
  g_object_get (button, "active", &is_on, NULL);
  if (!self->is_showing)
    gtk_widget_activate_action (button, "win.set-switch", "(usb)", toggled->kind, toggled->name, is_on);
}

static Switch *
add_switch (ZoeSwitches *self, ZoeFactKind kind, const char *name, GtkWidget *button)
{
  Switch *added = g_new (Switch, 1);
  *added = (Switch){ kind, g_strdup (name), FALSE, button };
  g_hash_table_insert (self->switches[kind == ZOE_FACT_CATEGORY], added->name, added);
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), added);
  gtk_box_append (kind == ZOE_FACT_CATEGORY ? self->categories : GTK_BOX (self), button);
  return added;
}

static void
show_fact (ZoeSwitches *self, const ZoeFact *fact)
{
  Switch *shown = g_hash_table_lookup (self->switches[fact->kind == ZOE_FACT_CATEGORY], fact->key);
  gboolean is_on = g_str_equal (fact->value, "on");

  if (!shown && fact->kind == ZOE_FACT_CATEGORY) {
    g_autofree char *label = zoe_printable (fact->key);
    shown = add_switch (self, fact->kind, fact->key, gtk_check_button_new_with_label (label));
    gtk_widget_set_visible (self->categories_button, TRUE);
  }
  /* Only on a change, or the button would flick back while a request is on its way. */
  if (shown && shown->is_on != is_on) {
    shown->is_on = is_on;
    g_object_set (shown->button, "active", is_on, NULL);
  }
}

static void
on_view_changed (ZoeSwitches *self, ZoeView *view)
{
  const ZoeCapture *capture = zoe_view_get_capture (view);
  gboolean is_live = zoe_view_is_live (view);
  gtk_widget_set_visible (GTK_WIDGET (self), is_live);

  self->is_showing = TRUE;
  for (gsize i = 0; is_live && i < capture->n_facts; i++)
    if (capture->facts[i].kind == ZOE_FACT_SWITCH || capture->facts[i].kind == ZOE_FACT_CATEGORY)
      show_fact (self, &capture->facts[i]);
  self->is_showing = FALSE;
}

static void
forget_categories (ZoeSwitches *self)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->categories)));)
    gtk_box_remove (self->categories, child);
  g_hash_table_remove_all (self->switches[1]);
  gtk_widget_set_visible (self->categories_button, FALSE);
}

void
zoe_switches_set_view (ZoeSwitches *self, ZoeView *view)
{
  g_signal_connect_object (view, "reset", G_CALLBACK (forget_categories), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "changed", G_CALLBACK (on_view_changed), self, G_CONNECT_SWAPPED);
  on_view_changed (self, view);
}

static void
zoe_switches_finalize (GObject *object)
{
  g_hash_table_unref (ZOE_SWITCHES (object)->switches[0]);
  g_hash_table_unref (ZOE_SWITCHES (object)->switches[1]);
  G_OBJECT_CLASS (zoe_switches_parent_class)->finalize (object);
}

static void
zoe_switches_class_init (ZoeSwitchesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = zoe_switches_finalize;
}

static void
zoe_switches_init (ZoeSwitches *self)
{
  static const char *const own[][3] = {
    { "all", N_ ("Record"), N_ ("Record Zones, Markers and Counters in the Program") },
    { "cpu", N_ ("CPU"), N_ ("Record CPU Zones in the Program") },
    { "gpu", N_ ("GPU"), N_ ("Record GPU Zones in the Program") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (self->switches); i++)
    self->switches[i] = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, switch_free);
  for (gsize i = 0; i < G_N_ELEMENTS (own); i++)
    add_switch (self, ZOE_FACT_SWITCH, own[i][0],
                g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (own[i][1]), "tooltip-text", _ (own[i][2]),
                              "focus-on-click", FALSE, NULL));

  self->categories = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child", self->categories, "max-content-height", 320, "max-content-width",
      480, "propagate-natural-height", TRUE, "propagate-natural-width", TRUE, NULL);
  self->categories_button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Categories"), "direction", GTK_ARROW_UP, "has-frame",
                    FALSE, "focus-on-click", FALSE, "visible", FALSE, "popover",
                    g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);
  gtk_box_append (GTK_BOX (self), self->categories_button);
}
