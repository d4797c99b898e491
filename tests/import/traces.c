#include "traces.h"

char *
write_trace (const char *name, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  return test_write_file (name, json, -1);
}

ZoeCapture *
load_trace (const char *text)
{
  g_autofree char *path = write_trace ("trace.json", text);
  return test_load (path);
}

GError *
refusal_of (const char *path)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autofree char *name = g_path_get_basename (path);
  GError *error = NULL;

  g_assert_false (zoe_session_load (session, path, NULL, &error));
  test_assert_contains (error->message, name);
  return error;
}

GBytes *
gzip (gconstpointer bytes, gsize size)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  g_assert_true (g_output_stream_write_all (stream, bytes, size, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

char *
describe_trace (const ZoeCapture *capture)
{
  g_autofree char *contents = test_describe (capture);
  GString *text = g_string_new (contents);

  /* The store adds one of its own for each thread that has unfinished zones. */
  for (GStrv notice = capture->notices; *notice != NULL; notice++)
    if (!g_str_has_prefix (*notice, "Unfinished zones on"))
      g_string_append_printf (text, "! %s\n", *notice);
  return g_string_free (text, FALSE);
}

void
assert_reads_as (const char *text, const char *expected)
{
  g_autoptr (ZoeCapture) capture = load_trace (text);
  g_autofree char *described = describe_trace (capture),
                  *quoted = g_strdelimit (g_strdup (expected), "'", '"');

  g_assert_cmpstr (described, ==, quoted);
}

char *
shared_trace (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("ZOETROPE_SHARED"), "traces", name, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_test_skip ("../shared/traces is absent");
  return NULL;
}
