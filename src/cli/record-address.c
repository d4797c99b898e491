/* Records a program that is listening, and leaves it running. */
#include "cli/command.h"
#include "cli/record.h"

#include <glib-unix.h>
#include <sys/signalfd.h>

typedef struct {
  Recording *recording;
  const char *address;
  GArray *requests;
  GError *error; /* set only if it never connected */
  gboolean is_done;
} Receiver;

static gboolean
send_requests (ZoeConnection *connection, GArray *requests, GError **error)
{
  for (guint i = 0; i < requests->len; i++) {
    const SwitchRequest *request = &g_array_index (requests, SwitchRequest, i);

    if (!zoe_connection_send_switch (connection, request->kind, request->name, request->on, error))
      return FALSE;
  }
  return TRUE;
}

static void
receive (GTask *task, gpointer unused, gpointer data, GCancellable *stop)
{
  Receiver *receiver = data;
  ZoeHello position = { 0 };
  ZoeConnection *connection = zoe_connection_open (receiver->address, &position, stop, &receiver->error);

  if (connection != NULL && !send_requests (connection, receiver->requests, &receiver->error))
    g_clear_pointer (&connection, zoe_connection_free);
  if (connection != NULL && isatty (STDERR_FILENO))
    say ("Recording. Ctrl+C stops and saves.");
  while (connection != NULL) {
    g_autoptr (GError) loss = NULL;
    guint64 resumed_at = position.next_sequence;
    gboolean has_ended = recording_drain (receiver->recording, connection, &loss);

    /* It may have been the network and not the program, so resume for as long as that gets anywhere. */
    g_clear_pointer (&connection, zoe_connection_free);
    if (!has_ended && position.next_sequence != resumed_at)
      connection = zoe_connection_open (receiver->address, &position, stop, NULL);
    if (!has_ended && connection == NULL)
      say ("%s", loss->message);
  }
  g_task_return_boolean (task, TRUE);
}

static void
on_received (GObject *unused, GAsyncResult *result, gpointer receiver)
{
  ((Receiver *) receiver)->is_done = TRUE;
}

static gboolean
on_signal (int signals, GIOCondition condition, gpointer stop)
{
  struct signalfd_siginfo info;

  if (read (signals, &info, sizeof info) == sizeof info)
    g_cancellable_cancel (stop);
  return G_SOURCE_CONTINUE;
}

int
record_address (Recording *recording, const char *address, GArray *requests, int signals)
{
  Receiver receiver = { recording, address, requests };
  g_autoptr (GTask) task = g_task_new (NULL, recording_get_stop (recording), on_received, &receiver);
  guint watch = g_unix_fd_add (signals, G_IO_IN, on_signal, recording_get_stop (recording));

  g_task_set_task_data (task, &receiver, NULL);
  g_task_run_in_thread (task, receive);
  while (!receiver.is_done)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (watch);

  g_autoptr (GError) error = receiver.error;
  if (error != NULL)
    return fail_with (error);
  if (recording_is_empty (recording))
    return fail ("Nothing was recorded: the program marked no zones or frames.");
  return recording_finish (recording, &error) ? EXIT_SUCCESS : fail_with (error);
}
