#include "ui/pages/share-bar.h"

struct _ZoeShareBar {
  GtkWidget parent_instance;

  float fraction;
};

G_DEFINE_FINAL_TYPE (ZoeShareBar, zoe_share_bar, GTK_TYPE_WIDGET)

void
zoe_share_bar_set_fraction (ZoeShareBar *self, double fraction)
{
  self->fraction = (float) CLAMP (fraction, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
zoe_share_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  float width = (float) gtk_widget_get_width (widget), filled = width * ZOE_SHARE_BAR (widget)->fraction;
  float left = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? width - filled : 0;
  GdkRGBA color;
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (left, 0, filled, (float) gtk_widget_get_height (widget)));
}

static void
zoe_share_bar_class_init (ZoeShareBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->snapshot = zoe_share_bar_snapshot;
  gtk_widget_class_set_css_name (widget_class, "sharebar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
zoe_share_bar_init (ZoeShareBar *self)
{
}
