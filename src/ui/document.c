#include "ui/document.h"

#include "store/text.h"

#include <string.h>

struct _ZoeDocument {
  GObject parent_instance;

  /* These three never change, so threads may read them. One of the two strings is NULL. */
  ZoeSession *session;
  char *path;
  char *address;

  GMutex opening; /* a cancelled attempt may still be running when the next one starts */

  ZoeDocumentState state;
  char *problem;
  GCancellable *receiving;
  guint64 saved_events;
};

G_DEFINE_FINAL_TYPE (ZoeDocument, zoe_document, G_TYPE_OBJECT)

static guint changed_signal;

static void
set_state (ZoeDocument *self, ZoeDocumentState state, const char *problem)
{
  self->state = state;
  g_free (self->problem);
  self->problem = g_strdup (problem);
  g_signal_emit (self, changed_signal, 0);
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
  g_clear_object (&self->receiving);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    set_state (self, ZOE_DOCUMENT_ENDED, NULL);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    set_state (self, ZOE_DOCUMENT_DISCONNECTED, NULL);
  else
    set_state (self, ZOE_DOCUMENT_LOST, error->message);
}

static void
start_receiving (ZoeDocument *self)
{
  self->receiving = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (self, self->receiving, on_received, NULL);
  g_task_run_in_thread (task, receive_in_thread);
  set_state (self, ZOE_DOCUMENT_LIVE, NULL);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  ZoeDocument *self = source;
  GError *error = NULL;
  g_mutex_lock (&self->opening);
  if (self->path)
    zoe_session_load (self->session, self->path, cancellable, &error);
  else if (!g_cancellable_set_error_if_cancelled (cancellable, &error))
    zoe_session_connect (self->session, self->address, cancellable, &error);
  g_mutex_unlock (&self->opening);
  return_outcome (task, error);
}

void
zoe_document_open_async (ZoeDocument *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  g_task_run_in_thread (task, open_in_thread);
}

gboolean
zoe_document_open_finish (ZoeDocument *self, GAsyncResult *result, GError **error)
{
  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;
  if (self->address)
    start_receiving (self);
  return TRUE;
}

void
zoe_document_disconnect (ZoeDocument *self)
{
  g_cancellable_cancel (self->receiving);
}

ZoeSession *
zoe_document_get_session (ZoeDocument *self)
{
  return self->session;
}

ZoeDocumentState
zoe_document_get_state (ZoeDocument *self)
{
  return self->state;
}

const char *
zoe_document_get_problem (ZoeDocument *self)
{
  return self->problem;
}

char *
zoe_document_dup_name (ZoeDocument *self)
{
  if (self->path)
    return g_filename_display_basename (self->path);

  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_session_get_store (self->session));
  if (capture->n_processes > 0)
    return zoe_printable (capture->processes[0].name);

  const char *token_end = strrchr (self->address, '@');
  return g_utf8_make_valid (token_end ? token_end + 1 : self->address, -1);
}

static guint64
count_events (const ZoeCapture *capture)
{
  return capture->totals.zones + capture->totals.markers + capture->totals.counter_samples +
         capture->n_frames;
}

gboolean
zoe_document_is_unsaved (ZoeDocument *self)
{
  /* More may have arrived than the newest snapshot shows. */
  if (self->state == ZOE_DOCUMENT_LIVE)
    return TRUE;

  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_session_get_store (self->session));
  return self->address && count_events (capture) > self->saved_events;
}

void
zoe_document_mark_saved (ZoeDocument *self, const ZoeCapture *saved)
{
  self->saved_events = MAX (self->saved_events, count_events (saved));
}

ZoeDocument *
zoe_document_new_for_file (const char *path)
{
  ZoeDocument *self = g_object_new (ZOE_TYPE_DOCUMENT, NULL);
  self->path = g_strdup (path);
  self->state = ZOE_DOCUMENT_FILE;
  return self;
}

ZoeDocument *
zoe_document_new_for_address (const char *address)
{
  ZoeDocument *self = g_object_new (ZOE_TYPE_DOCUMENT, NULL);
  self->address = g_strdup (address);
  self->state = ZOE_DOCUMENT_DISCONNECTED;
  return self;
}

static void
zoe_document_finalize (GObject *object)
{
  ZoeDocument *self = ZOE_DOCUMENT (object);
  g_object_unref (self->session);
  g_mutex_clear (&self->opening);
  g_free (self->path);
  g_free (self->address);
  g_free (self->problem);
  G_OBJECT_CLASS (zoe_document_parent_class)->finalize (object);
}

static void
zoe_document_class_init (ZoeDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = zoe_document_finalize;
  changed_signal =
      g_signal_new ("changed", ZOE_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_document_init (ZoeDocument *self)
{
  self->session = zoe_session_new ();
  g_mutex_init (&self->opening);
}
