/* The viewer's end of a connection. The input is all that a program on a loopback port says, to a first
 * connection and again to one that resumes. */
#include "fuzz.h"

#include "fixtures.h"

static GSocket *listener;
static char *address;

static gpointer
play_program (gpointer bytes)
{
  g_autoptr (GSocket) socket = g_socket_accept (listener, NULL, NULL);
  g_autoptr (GSocketConnection) viewer = g_socket_connection_factory_create_connection (socket);
  char heard[4096];

  g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (viewer)),
                             g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, NULL, NULL);
  g_socket_shutdown (socket, FALSE, TRUE, NULL);
  while (g_socket_receive (socket, heard, sizeof heard, NULL, NULL) > 0)
    continue;
  return NULL;
}

/* Returns whether the handshake succeeded. */
static gboolean
view (ZoeSession *session, GBytes *bytes)
{
  GThread *program = g_thread_new ("program", play_program, bytes);
  g_autoptr (GError) error = NULL;
  gboolean is_connected = zoe_session_connect (session, address, NULL, &error);

  if (is_connected)
    zoe_session_set_switch (session, ZOE_FACT_SWITCH, "gpu", FALSE, NULL);
  if (!is_connected || !zoe_session_receive (session, NULL, &error))
    fuzz_check_error (error);
  g_thread_join (program);
  return is_connected;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) sealed = fuzz_seal_chunks (data, size);
  g_autoptr (ZoeSession) session = zoe_session_new ();

  if (listener == NULL) {
    g_autofree char *port = NULL;

    listener = bind_loopback (&port);
    g_assert_true (g_socket_listen (listener, NULL));
    address = g_strconcat ("token@127.0.0.1:", port, NULL);
  }
  if (view (session, sealed)) {
    view (session, sealed); /* refused as another run, if the first introduction had no process id */
    fuzz_use_session (session, sealed);
  }
  return 0;
}
