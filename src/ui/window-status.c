/* Showing the state of the document. This runs for every snapshot, so it touches only what has changed. */
#include "ui/rows.h"
#include "ui/start-page.h"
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
    if (zoe_document_is_unsaved (self->document))
      return _ ("Unsaved");
    return zoe_view_get_capture (self->view)->complete ? "" : _ ("Incomplete");
  }
}

static void
set_text (gpointer object, const char *property, const char *text)
{
  g_autofree char *old = NULL;
  g_object_get (object, property, &old, NULL);
  if (g_strcmp0 (old, text) != 0)
    g_object_set (object, property, text, NULL);
}

static void
update_header (ZoeWindow *self, gboolean is_shown)
{
  g_autofree char *name = is_shown ? zoe_document_dup_name (self->document) : g_strdup (_ ("Zoetrope"));
  gboolean is_live = is_shown && zoe_view_is_live (self->view),
           is_following = zoe_view_is_following (self->view);
  guint run = 0;
  g_ptr_array_find (self->runs, self->document, &run);
  g_autofree char *runs = g_strdup_printf (_ ("Run %u of %u"), run + 1, self->runs->len);

  set_text (self, "title", name);
  set_text (self->title, "title", name);
  set_text (self->title, "subtitle", is_shown ? name_state (self) : "");
  set_text (self->runs_button, "label", runs);
  set_text (self->pause_content, "label", is_following ? _ ("_Pause") : _ ("_Follow"));
  set_text (self->pause_content, "icon-name",
            is_following ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  set_text (self->capture_content, "label", self->is_capturing ? _ ("Stop C_apture") : _ ("C_apture"));
  set_text (self->capture_content, "icon-name",
            self->is_capturing ? "media-playback-stop-symbolic" : "media-record-symbolic");
  (self->is_capturing ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->capture_button,
                                                                                 "destructive-action");

  gtk_widget_set_visible (GTK_WIDGET (self->runs_button), is_shown && self->runs->len > 1);
  gtk_widget_set_visible (self->pause_button, is_live);
  gtk_widget_set_visible (self->capture_button, is_live || (is_shown && self->is_capturing));
  gtk_widget_set_visible (self->search_button, is_shown);
  gtk_widget_set_visible (GTK_WIDGET (self->export_button), is_shown);
  zoe_notices_show (self->notices, is_shown ? zoe_view_get_capture (self->view)->notices : NULL, NULL);
}

static void
enable (ZoeWindow *self, const char *action, gboolean is_enabled)
{
  g_simple_action_set_enabled (zoe_window_get_action (self, action), is_enabled);
}

static const char *
explain_stop (ZoeWindow *self, ZoeDocumentState state)
{
  if (state == ZOE_DOCUMENT_LOST)
    return zoe_document_get_problem (self->document);
  if (state == ZOE_DOCUMENT_DISCONNECTED)
    return _ ("Disconnected. Everything received so far is kept.");
  return self->waiting ? _ ("Waiting for the program to start again. This run will be kept.")
                       : _ ("The program has ended.");
}

void
zoe_window_update_status (ZoeWindow *self)
{
  static const char *const document_actions[] = { "save",      "export", "toggle-report",
                                                  "show-page", "search", "pick-frames" };
  if (self->is_closed)
    return;

  gboolean is_shown = self->document && !self->opening;
  gboolean is_newest = is_shown && self->document == self->runs->pdata[self->runs->len - 1];
  ZoeDocumentState state = is_shown ? zoe_document_get_state (self->document) : ZOE_DOCUMENT_FILE;
  gboolean can_reconnect = is_newest && (state == ZOE_DOCUMENT_LOST || state == ZOE_DOCUMENT_DISCONNECTED);
  gboolean has_stopped = can_reconnect || (is_newest && state == ZOE_DOCUMENT_ENDED);

  for (gsize i = 0; i < G_N_ELEMENTS (document_actions); i++)
    enable (self, document_actions[i], is_shown);
  enable (self, "export-range", is_shown && zoe_view_get_range (self->view));
  enable (self, "pause", state == ZOE_DOCUMENT_LIVE);
  enable (self, "capture", state == ZOE_DOCUMENT_LIVE || (is_shown && self->is_capturing));
  enable (self, "disconnect", state == ZOE_DOCUMENT_LIVE);
  enable (self, "reconnect", can_reconnect);

  if (has_stopped) {
    set_text (self->banner_label, "label", explain_stop (self, state));
    gtk_widget_set_visible (self->reconnect_button, can_reconnect);
  }
  gtk_revealer_set_reveal_child (self->banner, has_stopped);

  AdwBin *page = self->opening ? self->opening_page : is_shown ? self->capture_page : self->start_page;
  if (page == self->start_page && !adw_bin_get_child (page))
    adw_bin_set_child (page, g_object_new (ZOE_TYPE_START_PAGE, NULL));
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (page));
  update_header (self, is_shown);
}

void
zoe_window_show_toast (ZoeWindow *self, const char *text)
{
  g_autofree char *title = zoe_markup_for_text (text);
  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (title));
}

AdwMessageDialog *
zoe_window_show_error (ZoeWindow *self, const char *heading, const GError *error)
{
  g_autofree char *body = g_utf8_make_valid (error->message, -1);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}
