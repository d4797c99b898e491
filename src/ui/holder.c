#include "ui/holder.h"

G_DECLARE_FINAL_TYPE (ZoeHolder, zoe_holder, ZOE, HOLDER, GtkWidget)

struct _ZoeHolder {
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (ZoeHolder, zoe_holder, GTK_TYPE_WIDGET)

void
zoe_widget_drop_children (GtkWidget *widget)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (widget));)
    gtk_widget_unparent (child);
}

int
zoe_widget_measure_least (gpointer widget, GtkOrientation orientation)
{
  int least;
  gtk_widget_measure (widget, orientation, -1, &least, NULL, NULL, NULL);
  return least;
}

void
zoe_widget_prepare (gpointer widget)
{
  GtkWidget *stack = gtk_widget_get_ancestor (widget, GTK_TYPE_STACK);
  if (!gtk_widget_get_mapped (widget) && gtk_widget_get_width (stack) > 0)
    zoe_widget_place (widget, 0, 0, gtk_widget_get_width (stack), gtk_widget_get_height (stack));
}

void
zoe_widget_place (gpointer widget, int x, int y, int width, int height)
{
  int least_width = zoe_widget_measure_least (widget, GTK_ORIENTATION_HORIZONTAL),
      least_height = zoe_widget_measure_least (widget, GTK_ORIENTATION_VERTICAL);
  gtk_widget_size_allocate (
      widget, &(GtkAllocation){ x, y, MAX (width, least_width), MAX (height, least_height) }, -1);
}

GtkWidget *
zoe_holder_new (const char *css_name, GtkAccessibleRole role, GtkCustomMeasureFunc measure,
                GtkCustomAllocateFunc allocate)
{
  GtkWidget *self =
      g_object_new (zoe_holder_get_type (), "css-name", css_name, "accessible-role", role, NULL);
  gtk_widget_set_layout_manager (self, gtk_custom_layout_new (NULL, measure, allocate));
  return self;
}

static void
zoe_holder_dispose (GObject *object)
{
  zoe_widget_drop_children (GTK_WIDGET (object));
  G_OBJECT_CLASS (zoe_holder_parent_class)->dispose (object);
}

static void
zoe_holder_class_init (ZoeHolderClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = zoe_holder_dispose;
}

static void
zoe_holder_init (ZoeHolder *self)
{
}
