#include "ui/window-private.h"

#include <glib/gi18n.h>

static const char *
name_state (ZoeWindow *self)
{
  switch (zoe_document_get_state (self->document)) {
  case ZOE_DOCUMENT_LIVE:
    return zoe_view_is_following (self->view) ? _ ("Live") : _ ("Paused, still recording");
  case ZOE_DOCUMENT_ENDED:
    return _ ("Ended");
  case ZOE_DOCUMENT_LOST:
    return _ ("Connection lost");
  case ZOE_DOCUMENT_DISCONNECTED:
    return _ ("Disconnected");
  default:
    return zoe_view_get_capture (self->view)->complete ? _ ("Capture") : _ ("Incomplete capture");
  }
}

static void
update_title (ZoeWindow *self)
{
  g_autofree char *name = self->document ? zoe_document_dup_name (self->document) : g_strdup (_ ("Zoetrope"));
  if (g_strcmp0 (name, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), name);
  adw_window_title_set_title (self->title, name);
  adw_window_title_set_subtitle (self->title, self->document ? name_state (self) : "");
}

static void
update_pause_button (ZoeWindow *self)
{
  gboolean is_following = zoe_view_is_following (self->view);
  AdwButtonContent *content = ADW_BUTTON_CONTENT (gtk_button_get_child (self->pause_button));
  const char *label = is_following ? _ ("_Pause") : _ ("_Follow");
  gtk_widget_set_visible (GTK_WIDGET (self->pause_button), zoe_view_is_live (self->view));
  if (!g_str_equal (label, adw_button_content_get_label (content))) {
    adw_button_content_set_label (content, label);
    adw_button_content_set_icon_name (content, is_following ? "media-playback-pause-symbolic"
                                                            : "media-playback-start-symbolic");
  }
}

void
zoe_window_update_status (ZoeWindow *self)
{
  static const char *const document_actions[] = { "win.save", "win.export-json", "win.export-text",
                                                  "win.export-chrome", "win.toggle-report" };
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_shown = self->document && !self->opening;
  ZoeDocumentState state = is_shown ? zoe_document_get_state (self->document) : ZOE_DOCUMENT_FILE;
  gboolean can_reconnect = state == ZOE_DOCUMENT_LOST || state == ZOE_DOCUMENT_DISCONNECTED;

  for (gsize i = 0; i < G_N_ELEMENTS (document_actions); i++)
    gtk_widget_action_set_enabled (widget, document_actions[i], is_shown);
  gtk_widget_action_set_enabled (widget, "win.pause", state == ZOE_DOCUMENT_LIVE);
  gtk_widget_action_set_enabled (widget, "win.disconnect", state == ZOE_DOCUMENT_LIVE);
  gtk_widget_action_set_enabled (widget, "win.reconnect", can_reconnect);

  if (can_reconnect)
    gtk_label_set_text (self->banner_label, state == ZOE_DOCUMENT_LOST
                                                ? zoe_document_get_problem (self->document)
                                                : _ ("Disconnected. Everything received so far is kept."));
  gtk_revealer_set_reveal_child (self->banner, can_reconnect);
  gtk_stack_set_visible_child_name (self->pages, self->opening ? "opening" : is_shown ? "capture" : "start");
  gtk_spinner_set_spinning (self->writing_spinner, self->n_writing > 0);
  update_title (self);
  update_pause_button (self);
}

void
zoe_window_show_error (ZoeWindow *self, const char *heading, const GError *error)
{
  g_autofree char *body = g_utf8_make_valid (error->message, -1);
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (self), heading, body);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}
