/* The program's end of a connection. This process listens on a loopback port, and the input is all that a
 * viewer says to it: a hello, and then requests. A hello for process 1 is made one for this process. */
#include "fuzz.h"

#include "fixtures.h"

#define TOKEN "token"

/* Returns the process that introduced itself, or 0. The program must hang up once the viewer has. */
static guint32
talk (guint16 port, gconstpointer bytes, gsize size)
{
  g_autoptr (GSocketConnection) program = connect_loopback (port, bytes, size);
  GInputStream *answer = g_io_stream_get_input_stream (G_IO_STREAM (program));
  struct {
    ZoeFileHeader file;
    ZoeChunkHeader chunk;
  } start = { 0 };

  if (size >= sizeof (ZoeHello))
    g_input_stream_read_all (answer, &start, sizeof start, NULL, NULL, NULL);
  g_socket_shutdown (g_socket_connection_get_socket (program), FALSE, TRUE, NULL);
  while (g_input_stream_skip (answer, G_MAXUINT16, NULL, NULL) > 0)
    continue;
  return start.chunk.process;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const ZoeHello proper = { .magic = ZOE_MAGIC, .token = TOKEN };
  static guint16 port;
  static guint32 process;
  g_autofree ZoeHello *hello = memcpy (g_malloc0 (size + sizeof *hello), data, size);

  if (port == 0) {
    port = (guint16) zoe_listen ("127.0.0.1:0", TOKEN);
    process = talk (port, &proper, sizeof proper);
    g_assert_cmpuint (process, !=, 0);
  }
  ZOE_TIME ("Frame", zoe_frame ());

  hello->process = hello->process == 1 ? process : hello->process;
  gboolean has_token = size >= sizeof proper &&
                       memcmp (hello->magic, proper.magic, sizeof proper.magic) == 0 &&
                       memcmp (hello->token, proper.token, sizeof proper.token) == 0;
  guint32 introduced = talk (port, hello, size);
  g_assert_true (has_token || introduced == 0);
  return 0;
}
