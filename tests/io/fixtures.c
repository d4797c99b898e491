#include "fixtures.h"

const char *
sample_path (void)
{
  return g_test_get_filename (G_TEST_DIST, "samples", "format-1.0.zoe", NULL);
}

GByteArray *
read_bytes (const char *path)
{
  return g_bytes_unref_to_array (test_read_file (path));
}

char *
write_bytes (const char *name, const GByteArray *bytes)
{
  return test_write_file (name, bytes->data, bytes->len);
}

GArray *
list_chunks (const GByteArray *file)
{
  GArray *chunks = g_array_new (FALSE, FALSE, sizeof (Chunk));

  for (Chunk chunk = { .end = sizeof (ZoeFileHeader) }; chunk.end < file->len;) {
    chunk.offset = chunk.end;
    memcpy (&chunk.header, file->data + chunk.offset, sizeof chunk.header);
    g_assert_true (zoe_chunk_header_is_sound (&chunk.header));
    chunk.end += sizeof chunk.header + chunk.header.size;
    g_array_append_val (chunks, chunk);
  }
  return chunks;
}

void
append_sealed (GByteArray *file, ZoeChunkHeader header, gconstpointer payload, gsize size)
{
  zoe_chunk_seal (&header, payload, size);
  g_byte_array_append (file, (const guint8 *) &header, sizeof header);
  g_byte_array_append (file, payload, (guint) size);
}

GBytes *
gzip (gconstpointer bytes, gsize size)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  g_assert_true (g_output_stream_write_all (stream, bytes, size, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

char *
write_newer_sample (guint16 major)
{
  g_autoptr (GByteArray) bytes = read_bytes (sample_path ());

  memcpy (bytes->data + offsetof (ZoeFileHeader, major), &major, sizeof major);
  return write_bytes ("newer.zoe", bytes);
}

GSocket *
bind_loopback (char **port)
{
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  GSocket *socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);

  g_assert_true (g_socket_bind (socket, any_port, FALSE, NULL));
  g_autoptr (GSocketAddress) bound = g_socket_get_local_address (socket, NULL);
  *port = g_strdup_printf ("%u", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  return socket;
}

GSocketConnection *
connect_loopback (guint16 port, gconstpointer bytes, gsize size)
{
  g_autoptr (GSocketClient) client = g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
  g_autoptr (GError) error = NULL;
  GSocketConnection *peer = g_socket_client_connect_to_host (client, "127.0.0.1", port, NULL, &error);

  g_assert_no_error (error);
  g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (peer)), bytes, size, NULL, NULL,
                             NULL);
  return peer;
}

void
assert_same_contents (const ZoeCapture *capture, const ZoeCapture *expected)
{
  g_autofree char *text = test_describe (capture), *expected_text = test_describe (expected);

  g_assert_cmpstr (text, ==, expected_text);
  g_assert_cmpmem (&capture->totals, sizeof (ZoeTotals), &expected->totals, sizeof (ZoeTotals));
}
