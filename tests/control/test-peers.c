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

TEST_SCENARIO (stays_on)
{
  scenario_listens ();
  g_assert_true (zoe_get_enabled ());
  g_assert_false (zoe_get_gpu_enabled ());
}

/* Returns once the program has hung up. */
static void
send_requests (guint16 port, const char *token, const char *requests, gsize size)
{
  ZoeHello hello = { .magic = ZOE_MAGIC };

  g_strlcpy (hello.token, token, sizeof hello.token);
  g_autoptr (GSocketConnection) peer = connect_and_send (port, &hello, sizeof hello);
  for (gsize i = 0; i < size; i++, g_usleep (size < 100 ? 3000 : 0))
    g_output_stream_write (g_io_stream_get_output_stream (G_IO_STREAM (peer)), requests + i, 1, NULL, NULL);
  while (g_input_stream_skip (g_io_stream_get_input_stream (G_IO_STREAM (peer)), JUNK_SIZE, NULL, NULL) > 0)
    continue;
}

#define ALL_OFF "\2\3all\3off"
#define SEND(port, token, requests) send_requests (port, token, requests, sizeof (requests) - 1)

static void
test_bad_requests (void)
{
  static const char endless[5000] = "\3\xff\xff\1";
  g_autoptr (TestChild) child = test_scenario_start ("stays_on", NULL);
  guint16 port = (guint16) test_child_read_number (child);

  SEND (port, "wrong", ALL_OFF);
  SEND (port, TOKEN, "\1\5label\1x" ALL_OFF);
  SEND (port, TOKEN, "\2\3all\5maybe" ALL_OFF);
  SEND (port, TOKEN, "\3\1\0\3off" ALL_OFF);
  SEND (port, TOKEN, "\2\3gpu\3off\2\3tpu\3off" ALL_OFF);
  SEND (port, TOKEN, endless);
  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/peers/nonsense", test_nonsense);
  g_test_add_func ("/peers/bad-requests", test_bad_requests);
  return g_test_run ();
}
