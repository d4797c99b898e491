#include "ui/timeline/details.h"

#include "ui/resources.h"
#include "ui/timeline/describe.h"

struct _ZoeDetails {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *name;
  GtkLabel *duration;
  GtkLabel *start;
  GtkLabel *waited;
  GtkLabel *track;
  GtkLabel *frame;
  GtkLabel *source;
};

G_DEFINE_FINAL_TYPE (ZoeDetails, zoe_details, ADW_TYPE_BIN)

/* Each value follows its caption, and the two are hidden together. */
static void
show_fact (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
  gtk_widget_set_visible (gtk_widget_get_prev_sibling (GTK_WIDGET (label)), text != NULL);
}

static void
on_selection_changed (ZoeView *view, ZoeDetails *self)
{
  const ZoePick *pick = zoe_view_get_selection (view);
  gtk_stack_set_visible_child_name (self->stack, pick ? "zone" : "empty");
  if (!pick)
    return;

  g_auto (ZoeZoneFacts) facts = zoe_describe_zone (zoe_view_get_capture (view), pick);
  gtk_label_set_text (self->name, facts.name);
  show_fact (self->duration, facts.duration);
  show_fact (self->start, facts.start);
  show_fact (self->waited, facts.waited);
  show_fact (self->track, facts.track);
  show_fact (self->frame, facts.frame);
  show_fact (self->source, facts.source);
}

void
zoe_details_set_view (ZoeDetails *self, ZoeView *view)
{
  g_signal_connect_object (view, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_DEFAULT);
}

static void
zoe_details_class_init (ZoeDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_css_name (widget_class, "details");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/details.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, stack);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, name);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, duration);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, start);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, waited);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, track);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, frame);
  gtk_widget_class_bind_template_child (widget_class, ZoeDetails, source);
}

static void
zoe_details_init (ZoeDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
