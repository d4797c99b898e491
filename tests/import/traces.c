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

char *
describe_trace (const ZoeCapture *capture)
{
  g_autofree char *contents = test_describe (capture);
  GString *text = g_string_new (contents);

  for (GStrv notice = capture->notices; *notice != NULL; notice++)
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
