#include "ui/connector.h"

#include "ui/devices.h"
#include "ui/programs.h"
#include "ui/resources.h"
#include "ui/rows.h"
#include "ui/settings.h"

#include <glib/gi18n.h>

struct _ZoeConnector {
  AdwBin parent_instance;

  GtkListBox *list;
  GtkWidget *empty;
  GtkListBox *devices;
  GtkWidget *launch_button;
  GtkEditable *address;

  GCancellable *searching; /* while it is in sight */
};

G_DEFINE_FINAL_TYPE (ZoeConnector, zoe_connector, ADW_TYPE_BIN)

static void search (ZoeConnector *self, GPtrArray *known);

static void
show_programs (ZoeConnector *self, const GPtrArray *programs)
{
  zoe_rows_clear (self->list);
  for (guint i = 0; i < programs->len; i++) {
    const ZoeProgram *program = programs->pdata[i];
    g_autofree char *subtitle = g_strdup_printf (_ ("Process %u, port %u"), program->pid, program->port);
    AdwActionRow *row = zoe_rows_add (self->list, program->name, subtitle, "win.connect",
                                      g_variant_new_take_string (zoe_program_address (program)));
    adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->list), programs->len > 0);
  gtk_widget_set_visible (self->empty, programs->len == 0);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) programs = g_task_propagate_pointer (G_TASK (result), NULL);
  if (!programs)
    return; /* cancelled, and the widget may be gone */

  show_programs (user_data, programs);
  search (user_data, programs);
}

static void
search_in_thread (GTask *task, gpointer source, gpointer known, GCancellable *cancellable)
{
  GPtrArray *programs = zoe_programs_await_change (known, cancellable, NULL);
  g_task_return_pointer (task, programs, programs ? (GDestroyNotify) g_ptr_array_unref : NULL);
}

static void
search (ZoeConnector *self, GPtrArray *known)
{
  g_autoptr (GTask) task = g_task_new (NULL, self->searching, on_searched, self);
  if (known)
    g_task_set_task_data (task, g_ptr_array_ref (known), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, search_in_thread);
}

static void
show_devices (ZoeConnector *self)
{
  g_auto (GStrv) places = zoe_settings_dup_list ("remote-devices");
  zoe_rows_clear (self->devices);
  for (gsize i = 0; places[i]; i++) {
    g_autofree char *place = g_utf8_make_valid (places[i], -1);
    AdwActionRow *row =
        zoe_rows_add (self->devices, place, NULL, "connector.connect", g_variant_new_string (place));
    zoe_row_add_button (row, "window-close-symbolic", _ ("Forget This Device"), "connector.forget");
  }
  gtk_widget_set_visible (GTK_WIDGET (self->devices), places[0] != NULL);
}

static void
connect_action (GtkWidget *widget, const char *action, GVariant *place)
{
  g_autofree char *address = zoe_devices_dup_address (g_variant_get_string (place, NULL));
  gtk_widget_activate_action (widget, "win.connect", "s", address);
}

static void
forget_action (GtkWidget *widget, const char *action, GVariant *place)
{
  zoe_devices_forget (g_variant_get_string (place, NULL));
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
  search (self, NULL);
}

static void
zoe_connector_unmap (GtkWidget *widget)
{
  ZoeConnector *self = ZOE_CONNECTOR (widget);
  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  GTK_WIDGET_CLASS (zoe_connector_parent_class)->unmap (widget);
}

static void
zoe_connector_class_init (ZoeConnectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->map = zoe_connector_map;
  widget_class->unmap = zoe_connector_unmap;
  gtk_widget_class_install_action (widget_class, "connector.connect", "s", connect_action);
  gtk_widget_class_install_action (widget_class, "connector.forget", "s", forget_action);
  gtk_widget_class_set_css_name (widget_class, "connector");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/connector.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, list);
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, empty);
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, address);
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, devices);
  gtk_widget_class_bind_template_child (widget_class, ZoeConnector, launch_button);
  gtk_widget_class_bind_template_callback (widget_class, on_address_activated);
}

static void
zoe_connector_init (ZoeConnector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (self->launch_button, !zoe_is_sandboxed ());
  g_signal_connect_object (zoe_settings_get (), "changed::remote-devices", G_CALLBACK (show_devices), self,
                           G_CONNECT_SWAPPED);
  show_devices (self);
}
