#include "ui/connector.h"
#include "ui/resources.h"
#include "ui/window-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ZoeWindow, zoe_window, ADW_TYPE_APPLICATION_WINDOW)

static void
on_document_changed (ZoeWindow *self)
{
  zoe_view_set_live (self->view, zoe_document_get_state (self->document) == ZOE_DOCUMENT_LIVE);
  zoe_window_update_status (self);
}

static void
drop_document (ZoeWindow *self)
{
  if (self->document) {
    g_signal_handlers_disconnect_by_data (self->document, self);
    zoe_document_disconnect (self->document);
    g_clear_object (&self->document);
  }
}

static void
adopt_document (ZoeWindow *self, ZoeDocument *document)
{
  drop_document (self);
  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_document_changed), self);
  zoe_view_set_store (self->view, zoe_session_get_store (zoe_document_get_session (document)));
  on_document_changed (self);
}

static void
stop_opening (ZoeWindow *self)
{
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer user_data)
{
  ZoeDocument *document = ZOE_DOCUMENT (source);
  g_autoptr (GError) error = NULL;
  gboolean is_open = zoe_document_open_finish (document, result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return; /* and the window may be gone */

  ZoeWindow *self = user_data;
  g_clear_object (&self->opening);
  if (is_open && document != self->document)
    adopt_document (self, document);
  zoe_window_update_status (self);

  if (is_open)
    gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  else if (zoe_document_get_state (document) == ZOE_DOCUMENT_FILE)
    zoe_window_show_error (self, _ ("Could Not Open the File"), error);
  else
    zoe_window_show_error (self, _ ("Could Not Connect"), error);
}

static void
start_opening (ZoeWindow *self, ZoeDocument *document)
{
  g_autofree char *name = zoe_document_dup_name (document);
  g_autofree char *label = zoe_document_get_state (document) == ZOE_DOCUMENT_FILE
                               ? g_strdup_printf (_ ("Opening %s…"), name)
                               : g_strdup_printf (_ ("Connecting to %s…"), name);
  gtk_label_set_text (self->opening_label, label);

  stop_opening (self);
  self->opening = g_cancellable_new ();
  zoe_document_open_async (document, self->opening, on_opened, self);
  zoe_window_update_status (self);
}

void
zoe_window_open (ZoeWindow *self, ZoeDocument *document)
{
  zoe_window_protect_document (self, start_opening, document);
}

static void
open_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_window_choose_input (ZOE_WINDOW (widget));
}

static void
connect_action (GtkWidget *widget, const char *action, GVariant *address)
{
  ZoeWindow *self = ZOE_WINDOW (widget);
  g_autoptr (ZoeDocument) document = zoe_document_new_for_address (g_variant_get_string (address, NULL));
  gtk_menu_button_popdown (self->connect_button);
  zoe_window_open (self, document);
}

static void
cancel_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  stop_opening (ZOE_WINDOW (widget));
  zoe_window_update_status (ZOE_WINDOW (widget));
}

static void
disconnect_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_document_disconnect (ZOE_WINDOW (widget)->document);
}

static void
reconnect_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start_opening (ZOE_WINDOW (widget), ZOE_WINDOW (widget)->document);
}

static void
pause_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeView *view = ZOE_WINDOW (widget)->view;
  zoe_view_set_following (view, !zoe_view_is_following (view));
}

static void
toggle_report_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ZoeWindow *self = ZOE_WINDOW (widget);
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  gtk_widget_set_visible (GTK_WIDGET (self->report), !gtk_widget_get_visible (GTK_WIDGET (self->report)));
}

static void
save_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_window_choose_output (ZOE_WINDOW (widget), ZOE_EXPORT_CAPTURE);
}

static void
export_json_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_window_choose_output (ZOE_WINDOW (widget), ZOE_EXPORT_REPORT_JSON);
}

static void
export_text_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_window_choose_output (ZOE_WINDOW (widget), ZOE_EXPORT_REPORT_TEXT);
}

static void
export_chrome_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_window_choose_output (ZOE_WINDOW (widget), ZOE_EXPORT_CHROME_TRACE);
}

static void
destroy_window (ZoeWindow *self, ZoeDocument *next)
{
  stop_opening (self);
  drop_document (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
zoe_window_close_request (GtkWindow *window)
{
  zoe_window_protect_document (ZOE_WINDOW (window), destroy_window, NULL);
  return GDK_EVENT_STOP;
}

ZoeDocument *
zoe_window_get_document (ZoeWindow *self)
{
  return self->document;
}

ZoeView *
zoe_window_get_view (ZoeWindow *self)
{
  return self->view;
}

ZoeWindow *
zoe_window_new (GtkApplication *application)
{
  return g_object_new (ZOE_TYPE_WINDOW, "application", application, NULL);
}

static void
zoe_window_dispose (GObject *object)
{
  ZoeWindow *self = ZOE_WINDOW (object);
  stop_opening (self);
  drop_document (self);
  g_clear_object (&self->chooser);
  g_clear_object (&self->view);
  G_OBJECT_CLASS (zoe_window_parent_class)->dispose (object);
}

static void
zoe_window_class_init (ZoeWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = zoe_window_close_request;

  gtk_widget_class_install_action (widget_class, "win.open", NULL, open_action);
  gtk_widget_class_install_action (widget_class, "win.connect", "s", connect_action);
  gtk_widget_class_install_action (widget_class, "win.cancel", NULL, cancel_action);
  gtk_widget_class_install_action (widget_class, "win.disconnect", NULL, disconnect_action);
  gtk_widget_class_install_action (widget_class, "win.reconnect", NULL, reconnect_action);
  gtk_widget_class_install_action (widget_class, "win.pause", NULL, pause_action);
  gtk_widget_class_install_action (widget_class, "win.toggle-report", NULL, toggle_report_action);
  gtk_widget_class_install_action (widget_class, "win.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "win.export-json", NULL, export_json_action);
  gtk_widget_class_install_action (widget_class, "win.export-text", NULL, export_text_action);
  gtk_widget_class_install_action (widget_class, "win.export-chrome", NULL, export_chrome_action);

  g_type_ensure (ZOE_TYPE_CONNECTOR);
  g_type_ensure (ZOE_TYPE_DETAILS);
  g_type_ensure (ZOE_TYPE_REPORT_PANEL);
  g_type_ensure (ZOE_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, connect_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, pause_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, writing_spinner);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, banner_label);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, opening_label);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, timeline);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, details);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, report);
}

static void
zoe_window_init (ZoeWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = zoe_view_new ();
  zoe_timeline_set_view (self->timeline, self->view);
  zoe_details_set_view (self->details, self->view);
  zoe_report_panel_set_view (self->report, self->view);
  g_signal_connect_object (self->view, "changed", G_CALLBACK (zoe_window_update_status), self,
                           G_CONNECT_SWAPPED);
  zoe_window_update_status (self);
}
