#include "store/text.h"
#include "ui/chore.h"
#include "ui/pages/page-private.h"
#include "ui/paned.h"
#include "ui/resources.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ZoePage, zoe_page, GTK_TYPE_BOX)

typedef struct {
  ZoePageOptions options;
  const ZoePageKind *kind;
} Order;

gint64
zoe_question_get_value (const ZoeQuestion *question, const char *key)
{
  gint64 value = 0;
  g_variant_lookup (((const ZoePageOptions *) question->options)->values, key, "x", &value);
  return value;
}

ZoeScope
zoe_question_get_scope (const ZoeQuestion *question)
{
  return (ZoeScope){ question->range, .name = ((const ZoePageOptions *) question->options)->filter };
}

static gpointer
copy_options (GtkWidget *widget)
{
  ZoePage *self = ZOE_PAGE (widget);
  const char *filter = gtk_editable_get_text (self->filter);
  Order order = { { *filter ? g_strdup (filter) : NULL, g_strdup (zoe_view_get_frame_marker (self->view)),
                    zoe_view_get_budget (self->view), g_variant_ref (self->values),
                    self->inputs ? g_ptr_array_ref (self->inputs) : NULL },
                  self->kind };
  return g_memdup2 (&order, sizeof order);
}

static void
free_options (gpointer data)
{
  ZoePageOptions *options = data;
  g_free (options->filter);
  g_free (options->frame_marker);
  g_variant_unref (options->values);
  g_clear_pointer (&options->inputs, g_ptr_array_unref);
  g_free (options);
}

static gpointer
answer (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeSheet *sheet = ((const Order *) question->options)->kind->answer (question, cancellable, error);
  if (sheet && !sheet->summary)
    sheet->summary = zoe_question_describe (question);
  return sheet;
}

static void
show (GtkWidget *widget, const ZoeQuestion *question, gpointer data, const GError *error)
{
  ZoePage *self = ZOE_PAGE (widget);
  ZoeSheet *sheet = data;
  g_autofree char *message = zoe_printable (error   ? error->message
                                            : sheet ? _ (self->kind->when_empty)
                                                    : _ ("Adding up the zones…"));

  gtk_label_set_label (self->message, message);
  gtk_label_set_label (self->summary, sheet ? sheet->summary : "");
  gtk_stack_set_visible_child (self->stack, sheet && sheet->n_rows > 0
                                                ? GTK_WIDGET (self->paned)
                                                : gtk_widget_get_first_child (GTK_WIDGET (self->stack)));
  zoe_notices_show (self->notices, sheet ? sheet->notices : NULL, sheet ? sheet->capture->notices : NULL);
  zoe_sheet_table_show (self->table, sheet);
}

static void
ask_again (ZoePage *self)
{
  zoe_query_ask_again (self->query);
}

static void
clear_filter (ZoePage *self)
{
  gtk_editable_set_text (self->filter, "");
}

void
zoe_page_set_value (ZoePage *self, const char *key, gint64 value)
{
  g_autoptr (GVariant) old = self->values;
  g_auto (GVariantDict) values = G_VARIANT_DICT_INIT (old);

  g_variant_dict_insert (&values, key, "x", value);
  self->values = g_variant_ref_sink (g_variant_dict_end (&values));
  ask_again (self);
}

void
zoe_page_set_inputs (ZoePage *self, GPtrArray *inputs)
{
  G_GNUC_UNUSED g_autoptr (GPtrArray) old = self->inputs;
  self->inputs = g_ptr_array_ref (inputs);
  ask_again (self);
}

ZoeView *
zoe_page_get_view (ZoePage *self)
{
  return self->view;
}

ZoeSheetTable *
zoe_page_get_table (ZoePage *self)
{
  return self->table;
}

void
zoe_page_set_side (ZoePage *self, GtkWidget *side, double share)
{
  gtk_paned_set_end_child (self->paned, side);
  zoe_paned_divide (self->paned, share);
}

void
zoe_page_add_control (ZoePage *self, GtkWidget *control)
{
  gtk_widget_add_css_class (control, "flat");
  gtk_box_append (self->controls, control);
}

void
zoe_page_add_banner (ZoePage *self, GtkWidget *banner)
{
  gtk_box_insert_child_after (GTK_BOX (self), banner, GTK_WIDGET (self->bar));
}

void
zoe_page_add_way_out (ZoePage *self, GtkWidget *button)
{
  gtk_widget_set_halign (button, GTK_ALIGN_CENTER);
  gtk_box_append (self->empty, button);
}

ZoePage *
zoe_page_new (const ZoePageKind *kind, ZoeView *view)
{
  static const ZoeQueryFuncs funcs = { copy_options, free_options, answer, zoe_sheet_unref, show };
  ZoePage *self = g_object_new (ZOE_TYPE_PAGE, NULL);

  self->kind = kind;
  self->view = view; /* which the query keeps alive */
  self->query = zoe_query_new (GTK_WIDGET (self), view, &funcs);
  self->table = zoe_sheet_table_new (kind->sheet, _ (kind->title));
  gtk_box_prepend (self->main, GTK_WIDGET (self->table));
  gtk_box_append (self->bar, zoe_sheet_table_new_menu_button (self->table));
  gtk_widget_set_visible (GTK_WIDGET (self->filter), kind->filter != NULL);
  if (kind->filter) {
    g_object_set (self->filter, "placeholder-text", _ (kind->filter), NULL);
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->filter), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    _ (kind->filter), -1);
  }
  g_object_bind_property (self->query, "busy", self->spinner, "spinning", G_BINDING_DEFAULT);
  g_signal_connect_object (view, "notify::budget-ms", G_CALLBACK (zoe_query_ask_again), self->query,
                           G_CONNECT_SWAPPED);
  zoe_page_share_selection (self);
  show (GTK_WIDGET (self), NULL, NULL, NULL);
  return self;
}

static void
zoe_page_dispose (GObject *object)
{
  ZoePage *self = ZOE_PAGE (object);
  G_GNUC_UNUSED g_autoptr (ZoeQuery) query = g_steal_pointer (&self->query);
  zoe_chore_cancel (&self->seeking);
  G_OBJECT_CLASS (zoe_page_parent_class)->dispose (object);
  g_clear_pointer (&self->values, g_variant_unref);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
}

static void
zoe_page_class_init (ZoePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_page_dispose;
  g_type_ensure (ZOE_TYPE_NOTICES);
  gtk_widget_class_set_css_name (widget_class, "reportpage");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/pages/page.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoePage, bar);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, summary);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, notices);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, controls);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, filter);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, options_button);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, options);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, stack);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, paned);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, main);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, remark_scroller);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, remark);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, empty);
  gtk_widget_class_bind_template_child (widget_class, ZoePage, message);
  gtk_widget_class_bind_template_callback (widget_class, ask_again);
  gtk_widget_class_bind_template_callback (widget_class, clear_filter);
}

static void
zoe_page_init (ZoePage *self)
{
  self->values = g_variant_ref_sink (g_variant_new ("a{sv}", NULL));
  gtk_widget_init_template (GTK_WIDGET (self));
}
