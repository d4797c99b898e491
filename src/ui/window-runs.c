/* Opening documents, and keeping the earlier runs of a program that restarts. */
#include "ui/devices.h"
#include "ui/preview.h"
#include "ui/progress.h"
#include "ui/settings.h"
#include "ui/spools.h"
#include "ui/window-private.h"

#include <glib/gi18n.h>

#define HIDDEN_RUN_CAP ((guint64) 16 << 20) /* the rest comes back from its spool */

static ZoeFrameStore *
get_store (ZoeDocument *document)
{
  return zoe_session_get_store (zoe_document_get_session (document));
}

static void
apply_caps (ZoeDocument *document, gboolean is_shown)
{
  guint64 memory = (guint64) g_settings_get_uint (zoe_settings_get (), "memory-cap") << 20;
  g_object_set (get_store (document), "memory-cap", is_shown ? memory : HIDDEN_RUN_CAP, NULL);
  zoe_session_set_spool_cap (zoe_document_get_session (document),
                             (guint64) g_settings_get_uint (zoe_settings_get (), "spool-cap") << 30);
}

void
zoe_window_apply_caps (ZoeWindow *self)
{
  for (guint i = 0; i < self->runs->len; i++)
    apply_caps (self->runs->pdata[i], self->runs->pdata[i] == self->document);
}

static void
on_run_changed (ZoeWindow *self)
{
  zoe_view_set_live (self->view, zoe_document_get_state (self->document) == ZOE_DOCUMENT_LIVE);
  zoe_window_update_waiting (self);
}

void
zoe_window_show_run (ZoeWindow *self, guint index)
{
  if (self->document == self->runs->pdata[index])
    return;

  self->document = self->runs->pdata[index];
  self->is_capturing = FALSE;
  g_simple_action_set_state (zoe_window_get_action (self, "show-run"), g_variant_new_uint32 (index));
  zoe_window_apply_caps (self);
  zoe_view_set_store (self->view, get_store (self->document));
  on_run_changed (self);
}

static void
add_run (ZoeWindow *self, ZoeDocument *document)
{
  guint index = self->runs->len;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%X"),
                  *label = g_strdup_printf (_ ("Run %u, from %s"), index + 1, time);
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  if (index == 0) {
    g_autoptr (GMenu) menu = g_menu_new ();
    gtk_menu_button_set_menu_model (self->runs_button, G_MENU_MODEL (menu));
  }
  g_menu_item_set_action_and_target (item, "win.show-run", "u", index);
  g_menu_prepend_item (G_MENU (gtk_menu_button_get_menu_model (self->runs_button)), item);
  g_ptr_array_add (self->runs, g_object_ref (document));
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_run_changed), self);
  zoe_window_show_run (self, index);
}

static void
stop (GCancellable **work)
{
  g_autoptr (GCancellable) cancellable = g_steal_pointer (work);
  g_cancellable_cancel (cancellable);
}

void
zoe_window_close_runs (ZoeWindow *self)
{
  stop (&self->opening);
  stop (&self->waiting);
  for (guint i = 0; i < self->runs->len; i++) {
    g_signal_handlers_disconnect_by_data (self->runs->pdata[i], self);
    zoe_document_close (self->runs->pdata[i]);
  }
  self->document = NULL;
  g_ptr_array_set_size (self->runs, 0);
}

static void
on_restarted (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  gboolean is_open = zoe_document_open_finish (ZOE_DOCUMENT (source), result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return; /* and the window may be gone */

  ZoeWindow *self = user_data;
  if (is_open) {
    add_run (self, ZOE_DOCUMENT (source));
  } else {
    g_settings_set_boolean (zoe_settings_get (), "wait-for-restart", FALSE);
    zoe_window_show_error (self, _ ("Could Not Connect"), error);
  }
}

/* A new run would take the place of the one that a dialog is about, so it waits for the dialog. */
void
zoe_window_update_waiting (ZoeWindow *self)
{
  ZoeDocument *newest = self->runs->len > 0 ? self->runs->pdata[self->runs->len - 1] : NULL;
  ZoeDocumentState state = newest ? zoe_document_get_state (newest) : ZOE_DOCUMENT_FILE;

  if ((state != ZOE_DOCUMENT_ENDED && state != ZOE_DOCUMENT_LOST) || self->opening || self->is_asking ||
      self->chooser || !g_settings_get_boolean (zoe_settings_get (), "wait-for-restart")) {
    stop (&self->waiting);
  } else if (!self->waiting) {
    g_autoptr (ZoeDocument) next =
        zoe_document_new_for_target (zoe_target_new_for_restart (zoe_document_get_target (newest)));
    self->waiting = g_cancellable_new ();
    zoe_document_open_async (next, self->waiting, on_restarted, self);
  }
  zoe_window_update_status (self);
}

static void
remember (ZoeDocument *document)
{
  ZoeTarget *target = zoe_document_get_target (document);
  if (target && zoe_target_is_remote (target))
    zoe_devices_remember (zoe_target_get_address (target));
  for (const char *const *path = zoe_document_get_paths (document); path && *path; path++)
    if (g_path_is_absolute (*path) && !g_str_has_prefix (*path, "/dev/") && !zoe_spool_is_at (*path))
      zoe_settings_remember ("recent-files", *path);
}

static void
on_wait_chosen (AdwMessageDialog *dialog, const char *response, const char *address)
{
  ZoeWindow *self = ZOE_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (dialog)));
  g_autoptr (ZoeDocument) document = zoe_document_new_for_target (zoe_target_new_for_address (address, TRUE));
  zoe_window_start_opening (self, document);
}

static void
show_failure (ZoeWindow *self, ZoeDocument *document, const GError *error)
{
  ZoeTarget *target = zoe_document_get_target (document);
  const char *address = target && document != self->document ? zoe_target_get_address (target) : NULL;
  AdwMessageDialog *dialog =
      zoe_window_show_error (self, target ? _ ("Could Not Connect") : _ ("Could Not Open the File"), error);

  if (address && zoe_target_is_absent (error)) {
    adw_message_dialog_add_response (dialog, "wait", _ ("_Wait for It"));
    g_object_set_data_full (G_OBJECT (dialog), "address", g_strdup (address), g_free);
    g_signal_connect (dialog, "response::wait", G_CALLBACK (on_wait_chosen),
                      g_object_get_data (G_OBJECT (dialog), "address"));
  }
}

static void
end_opening (ZoeWindow *self)
{
  g_clear_object (&self->opening);
  adw_bin_set_child (self->opening_page, NULL);
}

static void
on_opening_cancelled (ZoeWindow *self, GCancellable *cancellable)
{
  if (cancellable == self->opening) {
    end_opening (self);
    zoe_window_update_waiting (self);
  }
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
  g_autofree char *marker = g_steal_pointer (&self->frame_marker);
  end_opening (self);
  if (is_open && document != self->document) {
    zoe_window_close_runs (self);
    add_run (self, document);
    remember (document);
  }
  zoe_window_update_waiting (self);

  if (!is_open) {
    show_failure (self, document, error);
    return;
  }
  gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
  if (marker)
    zoe_window_reframe (self, marker);
}

static char *
describe_opening (ZoeDocument *document)
{
  g_autofree char *name = zoe_document_dup_name (document);
  ZoeTarget *target = zoe_document_get_target (document);
  if (!target)
    return g_strdup_printf (_ ("Opening %s…"), name);
  if (!zoe_target_get_name (target))
    return g_strdup (_ ("Waiting for a program to start…"));
  return g_strdup_printf (zoe_target_is_patient (target) ? _ ("Waiting for %s…") : _ ("Connecting to %s…"),
                          name);
}

static double
measure_loading (gpointer session)
{
  return zoe_session_get_progress (session);
}

/* While the document loads. Its outcome has a lower priority, so it comes after this. */
static gboolean
make_workspace (gpointer data)
{
  ZoeWindow *self = data;

  if (!self->workspace && !self->is_closed) {
    self->workspace = zoe_workspace_new (self->view);
    adw_bin_set_child (self->capture_page, GTK_WIDGET (self->workspace));
  }
  return G_SOURCE_REMOVE;
}

void
zoe_window_start_opening (ZoeWindow *self, ZoeDocument *document)
{
  g_autofree char *title = describe_opening (document);
  ZoeSession *session = zoe_document_get_session (document);

  stop (&self->opening);
  self->opening = g_cancellable_new ();
  g_signal_connect_object (self->opening, "cancelled", G_CALLBACK (on_opening_cancelled), self,
                           G_CONNECT_SWAPPED);
  gboolean is_file = zoe_document_get_paths (document) != NULL;
  GtkWidget *progress = zoe_progress_new (GTK_ORIENTATION_VERTICAL, title, self->opening,
                                          is_file ? measure_loading : NULL, session);
  adw_bin_set_child (self->opening_page,
                     is_file ? zoe_preview_new (get_store (document), progress) : progress);
  apply_caps (document, TRUE);
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, make_workspace, g_object_ref (self), g_object_unref);
  zoe_document_open_async (document, self->opening, on_opened, self);
  zoe_window_update_waiting (self);
}
