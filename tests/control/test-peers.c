/* Peers that talk nonsense to a program's port. */
#include "support.h"

#include <wire/chunk.h>

#define TOKEN "token"
#define JUNK_SIZE 100000

TEST_SCENARIO (listens)
{
  ZOE_TIME ("Before", test_scenario_tell (zoe_listen ("0", TOKEN)));
  ZOE_TIME ("Paused", test_scenario_pause ());
}

static GSocketConnection *
connect_and_send (guint16 port, gconstpointer bytes, gsize size)
{
  g_autoptr (GSocketClient) client = g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
  g_autoptr (GError) error = NULL;
  GSocketConnection *peer = g_socket_client_connect_to_host (client, "127.0.0.1", port, NULL, &error);

  g_assert_no_error (error);
  /* The program may hang up part way. */
  g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (peer)), bytes, size, NULL, NULL,
                             NULL);
  return peer;
}

static ZoeChunkHeader
read_first_chunk (GSocketConnection *peer)
{
  struct {
    ZoeFileHeader file;
    ZoeChunkHeader chunk;
  } start;
  gsize size = 0;

  g_input_stream_read_all (g_io_stream_get_input_stream (G_IO_STREAM (peer)), &start, sizeof start, &size,
                           NULL, NULL);
  g_assert_cmpuint (size, ==, sizeof start);
  return start.chunk;
}

/* Each has the token, and asks to resume from a place that does not exist. */
static void
resume_from_nowhere (guint16 port, gconstpointer junk)
{
  static const guint64 extremes[] = { 0, 1, G_MAXUINT32, G_MAXUINT64 };
  ZoeHello hello = { .magic = ZOE_MAGIC, .token = TOKEN };

  for (gsize i = 0; i <= G_N_ELEMENTS (extremes); i++) {
    g_autoptr (GSocketConnection) peer = connect_and_send (port, &hello, sizeof hello);
    ZoeChunkHeader first = read_first_chunk (peer);

    g_assert_cmpuint (first.kind, ==, ZOE_CHUNK_PROCESS);
    g_output_stream_write (g_io_stream_get_output_stream (G_IO_STREAM (peer)), junk, JUNK_SIZE, NULL, NULL);
    hello.process = first.process;
    hello.next_sequence = hello.zones = extremes[i % G_N_ELEMENTS (extremes)];
    hello.next_site = (guint32) hello.zones;
  }
}

static void
test_nonsense (void)
{
  g_autofree char *path = test_path ("run.zoe"), *junk = g_strnfill (JUNK_SIZE, '\xff');
  g_autoptr (TestChild) child = test_scenario_start_recording ("listens", path, NULL);
  guint16 port = (guint16) test_child_read_number (child);
  g_autoptr (GSocketConnection) half_hello = connect_and_send (port, ZOE_MAGIC, strlen (ZOE_MAGIC));
  g_autoptr (GSocketConnection) stranger = connect_and_send (port, junk, sizeof (ZoeHello));

  g_assert_cmpuint (read_first_chunk (stranger).kind, ==, ZOE_CHUNK_REFUSAL);
  g_object_unref (connect_and_send (port, junk, JUNK_SIZE));
  resume_from_nowhere (port, junk);
  test_child_succeed (child);
  g_io_stream_close (G_IO_STREAM (half_hello), NULL, NULL);

  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *outline = test_outline (capture, capture->tracks[0]);
  g_assert_cmpstr (outline, ==, "Before Paused");
  g_assert_true (capture->complete);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/peers/nonsense", test_nonsense);
  return g_test_run ();
}
