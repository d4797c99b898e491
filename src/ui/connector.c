#include "ui/connector.h"

#include "io/discovery.h"
#include "store/text.h"
#include "ui/resources.h"

#include <glib/gi18n.h>

/* A program that crashes leaves its file as it was, so watching the folder would not do. */
#define SEARCH_EVERY_MS 700

struct _ZoeConnector {
  AdwBin parent_instance;

  GtkListBox *list;
  GtkWidget *empty;
  GtkEditable *address;

  GPtrArray *programs; /* of ZoeProgram, as the list shows them */
  GCancellable *searching;
  guint next_search;
};

G_DEFINE_FINAL_TYPE (ZoeConnector, zoe_connector, ADW_TYPE_BIN)

static void search (gpointer user_data);

static GtkWidget *
make_row (const ZoeProgram *program)
{
  g_autofree char *name = zoe_printable (program->name);
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *subtitle = g_strdup_printf (_ ("Process %u, port %u"), program->pid, program->port);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle",
                                    subtitle, "activatable", TRUE, NULL);
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  return GTK_WIDGET (row);
}

static gboolean
are_same_programs (const GPtrArray *a, const GPtrArray *b)
{
  if (!a || a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++) {
    const ZoeProgram *left = a->pdata[i], *right = b->pdata[i];
    if (left->pid != right->pid || left->port != right->port || !g_str_equal (left->name, right->name))
      return FALSE;
  }
  return TRUE;
}

static void
show_programs (ZoeConnector *self, GPtrArray *programs)
{
  /* New rows would take the focus and the hover away. */
  if (!are_same_programs (self->programs, programs)) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
      gtk_list_box_remove (self->list, GTK_WIDGET (row));
    for (guint i = 0; i < programs->len; i++)
      gtk_list_box_append (self->list, make_row (programs->pdata[i]));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->list), programs->len > 0);
  gtk_widget_set_visible (self->empty, programs->len == 0);
  g_clear_pointer (&self->programs, g_ptr_array_unref);
  self->programs = programs;
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GPtrArray *programs = g_task_propagate_pointer (G_TASK (result), NULL);
  if (!programs)
    return; /* cancelled, and the widget may be gone */

  ZoeConnector *self = user_data;
  show_programs (self, programs);
  self->next_search = g_timeout_add_once (SEARCH_EVERY_MS, search, self);
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, zoe_discover_programs (), (GDestroyNotify) g_ptr_array_unref);
}

static void
search (gpointer user_data)
{
  ZoeConnector *self = user_data;
  self->next_search = 0;
  g_autoptr (GTask) task = g_task_new (NULL, self->searching, on_searched, self);
  g_task_run_in_thread (task, search_in_thread);
}

static void
on_row_activated (ZoeConnector *self, GtkListBoxRow *row)
{
  g_autofree char *address = zoe_program_address (self->programs->pdata[gtk_list_box_row_get_index (row)]);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.connect", "s", address);
}

static void
on_address_activated (ZoeConnector *self)
{
  g_autofree char *address = g_strstrip (g_strdup (gtk_editable_get_text (self->address)));
  if (*address)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.connect", "s", address);
  else
    gtk_widget_grab_focus (GTK_WIDGET (self->address));
}

static void
zoe_connector_map (GtkWidget *widget)
{
  ZoeConnector *self = ZOE_CONNECTOR (widget);
  GTK_WIDGET_CLASS (zoe_connector_parent_class)->map (widget);
  self->searching = g_cancellable_new ();
  search (self);
}

static void
zoe_connector_unmap (GtkWidget *widget)
{
  ZoeConnector *self = ZOE_CONNECTOR (widget);
  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  g_clear_handle_id (&self->next_search, g_source_remove);
  GTK_WIDGET_CLASS (zoe_connector_parent_class)->unmap (widget);
}

static void
zoe_connector_finalize (GObject *object)
{
  g_clear_pointer (&ZOE_CONNECTOR (object)->programs, g_ptr_array_unref);
  G_OBJECT_CLASS (zoe_connector_parent_class)->finalize (object);
}

static void
zoe_connector_class_init (ZoeConnectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = zoe_connector_finalize;
  widget_class->map = zoe_connector_map;
  widget_class->unmap = zoe_connector_unmap;
  gtk_widget_class_set_css_name (widget_class, "connector");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/connector.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, list);
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, empty);
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, address);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_address_activated);
}

static void
zoe_connector_init (ZoeConnector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
