#include "ui/chore.h"
#include "ui/document-private.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

static void
set_state (ZoeDocument *self, ZoeDocumentState state, const char *problem)
{
  self->state = state;
  g_free (self->problem);
  self->problem = g_strdup (problem);
  g_signal_emit_by_name (self, "changed");
}

static void
return_outcome (GTask *task, GError *error)
{
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
receive_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  zoe_session_receive (ZOE_DOCUMENT (source)->session, cancellable, &error);
  return_outcome (task, error);
}

static void
on_received (GObject *source, GAsyncResult *result, gpointer user_data)
{
  ZoeDocument *self = ZOE_DOCUMENT (source);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    set_state (self, ZOE_DOCUMENT_ENDED, NULL);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    set_state (self, ZOE_DOCUMENT_DISCONNECTED, NULL);
  else
    set_state (self, ZOE_DOCUMENT_LOST, error->message);
}

static GCancellable *
begin_work (ZoeDocument *self)
{
  g_clear_object (&self->work);
  return self->work = g_cancellable_new ();
}

static void
start_receiving (ZoeDocument *self)
{
  g_autoptr (GTask) task = g_task_new (self, begin_work (self), on_received, NULL);
  g_task_run_in_thread (task, receive_in_thread);
  set_state (self, ZOE_DOCUMENT_LIVE, NULL);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer work, GCancellable *cancellable)
{
  ZoeDocument *self = source;
  GError *error = NULL;

  g_mutex_lock (&self->opening);
  if (self->paths)
    zoe_session_load_files (self->session, zoe_document_get_paths (self), work, &error);
  else if (!g_cancellable_set_error_if_cancelled (work, &error))
    zoe_target_connect (self->target, self->session, work, &error);
  g_mutex_unlock (&self->opening);
  return_outcome (task, error);
}

void
zoe_document_open_async (ZoeDocument *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  if (self->target && !self->spool) {
    GError *error = NULL;
    self->spool = zoe_spool_new (&error);
    if (!self->spool) {
      g_task_return_error (task, error);
      return;
    }
    zoe_session_set_spool_path (self->session, self->spool->path);
  }

  g_task_set_task_data (task, g_object_ref (begin_work (self)), g_object_unref);
  g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (g_cancellable_cancel), self->work,
                           G_CONNECT_SWAPPED);
  g_task_set_priority (task, G_PRIORITY_LOW); /* after the window has made ready for it */
  if (self->paths)
    zoe_task_run_behind (task, open_in_thread);
  else
    g_task_run_in_thread (task, open_in_thread); /* looking up a host uses GLib's pool */
}

static void
explain_early_end (ZoeDocument *self, GError **error)
{
  const char *name = zoe_target_get_name (self->target);
  if (g_subprocess_get_if_signaled (self->process))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("“%s” was ended by a signal before it could be profiled: %s"), name,
                 g_strsignal (g_subprocess_get_term_sig (self->process)));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("“%s” exited with status %d before it could be profiled. Is it linked with Zoetrope?"),
                 name, g_subprocess_get_exit_status (self->process));
}

static gboolean
has_process_ended (ZoeDocument *self)
{
  return self->process && !g_subprocess_get_identifier (self->process);
}

gboolean
zoe_document_open_finish (ZoeDocument *self, GAsyncResult *result, GError **error)
{
  g_autoptr (GError) cause = NULL;
  if (g_task_propagate_boolean (G_TASK (result), &cause)) {
    self->was_opened = TRUE;
    if (self->target)
      start_receiving (self);
    return TRUE;
  }

  if (!self->was_opened && has_process_ended (self) &&
      !g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    explain_early_end (self, error);
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  if (!self->was_opened)
    zoe_document_close (self);
  return FALSE;
}

static void
on_process_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GWeakRef *document = user_data;
  g_autoptr (ZoeDocument) self = g_weak_ref_get (document);
  if (self && !self->was_opened)
    g_cancellable_cancel (self->work);
  g_weak_ref_clear (document);
  g_free (document);
}

void
zoe_document_set_process (ZoeDocument *self, GSubprocess *process, gboolean is_ours)
{
  GWeakRef *document = g_new (GWeakRef, 1);
  g_weak_ref_init (document, self);
  self->process = g_object_ref (process);
  self->owns_process = is_ours;
  g_subprocess_wait_async (process, NULL, on_process_ended, document);
}

void
zoe_document_disconnect (ZoeDocument *self)
{
  g_cancellable_cancel (self->work);
}

void
zoe_document_close (ZoeDocument *self)
{
  zoe_document_disconnect (self);
  g_clear_pointer (&self->spool, zoe_spool_free);
  if (self->is_recovered && self->was_opened)
    g_unlink (self->paths[0]);
  if (self->owns_process)
    g_subprocess_send_signal (self->process, SIGTERM);
}
