/* Asking about each unsaved run before it is closed. */
#include "ui/window-private.h"

#include <glib/gi18n.h>

/* A closure, since it passes from dialog to dialog, and is dropped wherever the user cancels. */
typedef struct {
  GClosure closure;
  ZoeWindow *window;
  ZoeWindowProceed proceed;
  gpointer data;
  ZoeDocument *first_run; /* the window may turn to another capture while one is being written */
  guint next_run;
} Errand;

static ZoeDocument *
get_first_run (ZoeWindow *self)
{
  return self->runs->len > 0 ? self->runs->pdata[0] : NULL;
}

static guint
count_unsaved (const GPtrArray *runs, guint from)
{
  guint count = 0;
  for (guint i = from; i < runs->len; i++)
    count += zoe_document_is_unsaved (runs->pdata[i]);
  return count;
}

static void
on_response (AdwMessageDialog *dialog, const char *response, gpointer user_data)
{
  g_autoptr (GClosure) closure = user_data;
  Errand *errand = user_data;
  ZoeWindow *self = errand->window;
  g_signal_handlers_disconnect_by_data (dialog, errand);
  self->is_asking = FALSE;

  /* The dialog may outlive the window, and GTK would then follow a dangling pointer to it. */
  gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
  if (g_str_equal (response, "discard-all"))
    errand->next_run = self->runs->len;
  if (g_str_has_prefix (response, "discard"))
    g_closure_invoke (closure, NULL, 0, NULL, NULL);
  else if (g_str_equal (response, "save"))
    zoe_window_export (self, ZOE_EXPORT_CAPTURE, NULL, closure);
  zoe_window_update_waiting (self);
}

static void
ask (Errand *errand, guint run)
{
  ZoeWindow *self = errand->window;
  guint unsaved = count_unsaved (self->runs, run);
  g_autofree char *name = zoe_document_dup_name (self->runs->pdata[run]);
  g_autofree char *all =
      g_strdup_printf (ngettext ("Discard _All %u Run", "Discard _All %u Runs", unsaved), unsaved);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Capture?"), NULL));

  if (self->runs->len > 1)
    adw_message_dialog_format_heading (dialog, _ ("Save Run %u?"), run + 1);
  adw_message_dialog_format_body (
      dialog, _ ("What was recorded or noted in “%s” will be lost unless you save it."), name);
  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  if (unsaved > 1) {
    adw_message_dialog_add_response (dialog, "discard-all", all);
    adw_message_dialog_set_response_appearance (dialog, "discard-all", ADW_RESPONSE_DESTRUCTIVE);
  }
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), g_closure_ref (&errand->closure));

  self->is_asking = TRUE;
  zoe_window_show_run (self, run);
  zoe_window_update_waiting (self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
go_on (GClosure *closure, GValue *result, guint n_values, const GValue *values, gpointer hint, gpointer data)
{
  Errand *errand = (Errand *) closure;
  ZoeWindow *self = errand->window;
  if (self->is_asking || self->chooser || get_first_run (self) != errand->first_run)
    return;

  while (errand->next_run < self->runs->len) {
    if (zoe_document_is_unsaved (self->runs->pdata[errand->next_run++])) {
      ask (errand, errand->next_run - 1);
      return;
    }
  }
  errand->proceed (self, errand->data);
}

static void
clear_errand (gpointer data, GClosure *closure)
{
  Errand *errand = (Errand *) closure;
  g_object_unref (errand->window);
  g_clear_object (&errand->data);
  g_clear_object (&errand->first_run);
}

void
zoe_window_protect_runs (ZoeWindow *self, ZoeWindowProceed proceed, gpointer data)
{
  g_autoptr (GClosure) closure = g_closure_ref (g_closure_new_simple (sizeof (Errand), NULL));
  Errand *errand = (Errand *) closure;
  errand->window = g_object_ref (self);
  errand->proceed = proceed;
  errand->data = data ? g_object_ref (data) : NULL;
  g_set_object (&errand->first_run, get_first_run (self));
  g_closure_sink (closure);
  g_closure_set_marshal (closure, go_on);
  g_closure_add_finalize_notifier (closure, NULL, clear_errand);
  g_closure_invoke (closure, NULL, 0, NULL, NULL);
}
