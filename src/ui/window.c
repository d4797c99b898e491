#include "ui/connector.h"
#include "ui/resources.h"
#include "ui/settings.h"
#include "ui/window-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (ZoeWindow, zoe_window, ADW_TYPE_APPLICATION_WINDOW)

static void
open_document (ZoeWindow *self, gpointer document)
{
  zoe_window_start_opening (self, document);
}

void
zoe_window_open (ZoeWindow *self, ZoeDocument *document)
{
  zoe_window_protect_runs (self, open_document, document);
}

static void
on_reframed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (ZoeWindow) self = user_data;
  g_autoptr (GError) error = NULL;
  if (!zoe_view_reframe_finish (ZOE_VIEW (source), result, &error) && !self->is_closed &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    zoe_window_show_error (self, _ ("Could Not Find Frames"), error);
}

void
zoe_window_reframe (ZoeWindow *self, const char *name)
{
  g_free (self->frame_marker);
  self->frame_marker = self->opening ? g_strdup (name) : NULL;
  if (!self->opening)
    zoe_view_reframe_async (self->view, name, on_reframed, g_object_ref (self));
}

static void
on_note_set (ZoeWindow *self, const ZoeSpan *span, const char *text)
{
  zoe_document_set_note (self->document, span, text);
}

static void
save_state (ZoeWindow *self)
{
  int width, height;
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (zoe_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (zoe_settings_get (), "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  if (self->workspace)
    zoe_workspace_save_layout (self->workspace);
}

static void
restore_state (ZoeWindow *self)
{
  int width, height;
  g_settings_get (zoe_settings_get (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), CLAMP (width, 1, G_MAXINT16),
                               CLAMP (height, 1, G_MAXINT16));
  if (g_settings_get_boolean (zoe_settings_get (), "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

static void
destroy_window (ZoeWindow *self, gpointer unused)
{
  save_state (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
zoe_window_close_request (GtkWindow *window)
{
  zoe_window_protect_runs (ZOE_WINDOW (window), destroy_window, NULL);
  return GDK_EVENT_STOP;
}

/* By now it is known whether the start page is needed at all. */
static void
zoe_window_show (GtkWidget *widget)
{
  zoe_window_update_status (ZOE_WINDOW (widget));
  GTK_WIDGET_CLASS (zoe_window_parent_class)->show (widget);
}

/* Work that is under way may keep the object alive for longer. */
static void
zoe_window_unrealize (GtkWidget *widget)
{
  ZoeWindow *self = ZOE_WINDOW (widget);
  self->is_closed = TRUE;
  zoe_window_close_runs (self);
  GTK_WIDGET_CLASS (zoe_window_parent_class)->unrealize (widget);
}

/* Popovers are built when they are first opened, so that the window comes up sooner. */
static void
build_connector (GtkMenuButton *button, gpointer unused)
{
  if (!gtk_menu_button_get_popover (button)) {
    GtkWidget *connector = g_object_new (ZOE_TYPE_CONNECTOR, "width-request", 380, "css-classes",
                                         (const char *[]){ "padded", NULL }, NULL);
    GtkWidget *scroller =
        g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", connector, "hscrollbar-policy", GTK_POLICY_NEVER,
                      "propagate-natural-height", TRUE, "max-content-height", 500, NULL);
    gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL));
  }
}

static void
build_menu (GtkMenuButton *button, gpointer id)
{
  if (!gtk_menu_button_get_menu_model (button)) {
    g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ZOE_RESOURCES "/menus.ui");
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, id)));
  }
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
zoe_window_finalize (GObject *object)
{
  ZoeWindow *self = ZOE_WINDOW (object);
  g_ptr_array_unref (self->runs);
  g_object_unref (self->view);
  g_free (self->frame_marker);
  G_OBJECT_CLASS (zoe_window_parent_class)->finalize (object);
}

static void
zoe_window_class_init (ZoeWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = zoe_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = zoe_window_close_request;
  widget_class->show = zoe_window_show;
  widget_class->unrealize = zoe_window_unrealize;

  g_type_ensure (ZOE_TYPE_NOTICES);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, connect_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, runs_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, pause_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, pause_content);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, capture_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, capture_content);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, search_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, banner_label);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, reconnect_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, jobs);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, start_page);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, opening_page);
  gtk_widget_class_bind_template_child (widget_class, ZoeWindow, capture_page);
}

static void
zoe_window_init (ZoeWindow *self)
{
  GSettings *settings = zoe_settings_get ();
  self->runs = g_ptr_array_new_with_free_func (g_object_unref);
  self->view = zoe_view_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->connect_button, build_connector, NULL, NULL);
  gtk_menu_button_set_create_popup_func (self->export_button, build_menu, "export", NULL);
  gtk_menu_button_set_create_popup_func (self->menu_button, build_menu, "primary", NULL);
  zoe_window_add_actions (self);
  zoe_window_accept_drops (self);
  restore_state (self);

  g_settings_bind (settings, "frame-budget", self->view, "budget-ms", G_SETTINGS_BIND_GET);
  g_signal_connect_object (settings, "changed::memory-cap", G_CALLBACK (zoe_window_apply_caps), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::spool-cap", G_CALLBACK (zoe_window_apply_caps), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::wait-for-restart", G_CALLBACK (zoe_window_update_waiting),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "changed", G_CALLBACK (zoe_window_update_status), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "range-changed", G_CALLBACK (zoe_window_update_status), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "note-set", G_CALLBACK (on_note_set), self, G_CONNECT_SWAPPED);
}
