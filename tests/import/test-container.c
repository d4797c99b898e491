/* The forms that a trace's file takes, whole, cut and damaged, and what is refused. */
#include "traces.h"

#include "io/capture-writer.h"
#include "io/import/import.h"

#define A "{'ph':'X','name':'a','ts':0,'dur':1}"
#define B "{'ph':'X','name':'b','ts':1,'dur':1}"
#define BOTH "thread Thread 0\n  0.0 a 0..1000\n  0.0 b 1000..2000\n"
#define BROKEN_ON(line) "! Events skipped for not being valid JSON objects: 1, on line " #line ".\n"

static const char rich[] =
    "{ 'number' : 12345, 'metadata':{'k':'v\\n'},'stackFrames':{'1':{'name':'f'}},\r\n 'traceEvents' : [\n"
    "{'ph':'X','name':'caf\xc3\xa9 "
    "\\ud83d\\ude80','ts':1.5e0,'dur':'20','args':{'a':[true,null,{'b':-1.25}],'c':'\\\\'}},\n"
    "{'ph':'B','name':'b','ts':2,'tid':'t'} {'ph':'E','ts':3,'tid':'t','args':{'n':nan}},\n"
    "{'ph':'X','name':'bro'ken','args':{'l':[{},{}]}},\n{'ph':'b','id2':{'local':'0x1'},'name':'c','ts':4},\n"
    "{'ph':'C','name':'n','ts':5,'args':{'v':1}},{'ph':'s','id':1,'ts':2},{'ph':'f','id':1,'ts':6,'tid':'t'},"
    "\n"
    "{'ph':'X','name':'z','ts':30,'dur':1}],'samples':[{'ts':1,'sf':1}],'last':678}";

static void
test_forms (void)
{
  const char *const forms[] = {
    "\xef\xbb\xbf[" A ",\r\n" B "]\r\n",
    "\n\n[,," A " " B ",,",
    A "\n" B "\n",
    "[" A "]\n[" B "]",
    "{'traceEvents':[" A "]}{'traceEvents':[" B "],}",
    "{'o':{'ph':'x','traceEvents':[1]},'traceEvents':[" A "," B "]}",
    "[{'dur':1,'ts':0,'name':'a','\\u0070h':'X-ray',}," B "]",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    assert_reads_as (forms[i], BOTH);
  assert_reads_as ("[]", "");
  assert_reads_as ("{'traceEvents':[]}", "");
  assert_reads_as ("{'systemTraceEvents':'# tracer: nop'}",
                   "! The kernel trace in “systemTraceEvents” was skipped, on line 1.\n");
}

static void
test_broken (void)
{
  assert_reads_as ("[" A ",\n{'name':'x'y','args':{'l':[{},{'k':1}]}}," B "]", BOTH BROKEN_ON (2));
  assert_reads_as ("[" A ",\nnull," B "]", BOTH BROKEN_ON (2));
  assert_reads_as (A "\n{'ph':'X','name':'half\n" B "\n", BOTH BROKEN_ON (2));
  assert_reads_as ("{'traceEvents':[" A "," B ",\n{'x':y}]}", BOTH BROKEN_ON (2));
  assert_reads_as ("[" A "," B "]\n\nbye", BOTH BROKEN_ON (3));
  assert_reads_as ("{'path':'C:\\'x','traceEvents':[" A "," B "]}", BOTH);
}

static void
test_refusals (void)
{
#define BYTES(text) text, sizeof (text) - 1
  const struct {
    const char *bytes;
    gsize size;
    const char *cause;
  } files[] = {
    { BYTES (""), "empty" },
    { BYTES (" \n"), "blank" },
    { BYTES ("\0\0\0"), "not JSON" },
    { BYTES ("name,ts\n"), "not JSON" },
    { BYTES ("{\"a\":[{\"ph\":\"X\"}]}"), "traceEvents" },
    { BYTES ("[1,2]"), "traceEvents" },
    { BYTES ("[{\"id\":1}]"), "traceEvents" },
    { BYTES ("{}"), "traceEvents" },
    { BYTES ("[section]\n"), "traceEvents" },
    { BYTES ("\xff\xfe[\0]\0"), "UTF-16" },
    { BYTES ("\0[\0]"), "UTF-16" },
    { BYTES ("\x0a\x04\x50\x01\x40\x02\x0a\x7b\x32"), "Perfetto" },
    { BYTES ("tr\xfdP\x01\x04"), "Tracy" },
    { BYTES ("tlZ\x04"), "Tracy" },
    { BYTES ("PK\x03\x04"), "ZIP" },
    { BYTES ("<!DOCTYPE html>"), "HTML" },
    { BYTES ("\x1f\x8b\x08"), "gzip" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *path = test_write_file ("file", files[i].bytes, (gssize) files[i].size);
    g_autoptr (GError) error = refusal_of (path);

    g_assert_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE);
    test_assert_contains (error->message, files[i].cause);
  }
}

static char *
write_nested (gsize depth)
{
  g_autofree char *open = g_strnfill (depth - 2, '['), *close = g_strnfill (depth - 2, ']');
  g_autofree char *text = g_strconcat ("[\n{'ph':'i','ts':0,'args':{'a':", open, close, "}}]", NULL);

  return write_trace ("nested.json", text);
}

static void
test_nesting_limit (void)
{
  g_autofree char *deep = write_nested (1000);
  g_autoptr (ZoeCapture) capture = test_load (deep);
  g_autofree char *deeper = write_nested (1001);
  g_autoptr (GError) error = refusal_of (deeper);

  g_assert_cmpuint (capture->totals.markers, ==, 1);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_LIMIT);
  test_assert_contains (error->message, "line 2 is nested more than 1000 deep");
}

/* `mebibytes` of text go between the two, as gzip members that take little room. */
static char *
write_padded (const char *before, guint mebibytes, const char *after)
{
  g_autofree char *filling = g_strnfill (1 << 20, 'x');
  g_autoptr (GBytes) first = gzip (before, strlen (before)), middle = gzip (filling, 1 << 20),
                     last = gzip (after, strlen (after));
  g_autoptr (GByteArray) file = g_byte_array_new ();

  for (guint i = 0; i < mebibytes + 2; i++) {
    GBytes *member = i == 0 ? first : i <= mebibytes ? middle : last;
    g_byte_array_append (file, g_bytes_get_data (member, NULL), (guint) g_bytes_get_size (member));
  }
  return test_write_file ("padded.gz", file->data, file->len);
}

static void
test_size_limits (void)
{
  g_autofree char *member =
      write_padded ("{\"source\":[\"", 3, "\"],\"traceEvents\":[{\"ph\":\"i\",\"ts\":0}]}");
  g_autoptr (ZoeCapture) skipped = test_load (member);
  g_assert_cmpuint (skipped->totals.markers, ==, 1);
  test_assert_contains (zoe_capture_find_fact (skipped, 0, ZOE_FACT_INFO, "source"), "not read");

  g_autofree char *argument =
      write_padded ("[{\"ph\":\"i\",\"name\":\"a\",\"ts\":0,\"args\":{\"big\":\"", 2, "\",\"k\":1}}]");
  g_autoptr (ZoeCapture) trimmed = test_load (argument);
  g_autofree char *text = describe_trace (trimmed);
  g_assert_cmpstr (text, ==,
                   "thread Thread 0\n  marker a at 0 k=1\n! Events that lost arguments past the limit on "
                   "their size: 1, on line 1.\n");

  g_autofree char *event = write_padded ("[{\"ph\":\"i\",\"name\":\"", 1000, "\"}]");
  g_autoptr (GError) error = refusal_of (event);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_LIMIT);
  test_assert_contains (error->message, "larger than 128 MiB");
}

/* Returns how many zones it has, or -1 if it is refused. */
static gint64
try_load (gconstpointer bytes, gsize size, gboolean *is_complete)
{
  g_autofree char *path = test_write_file ("tried", bytes, (gssize) size);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  if (!zoe_session_load (session, path, NULL, &error)) {
    g_assert_cmpuint (error->domain, ==, ZOE_ERROR);
    return -1;
  }

  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_autofree char *text = describe_trace (capture);
  g_assert_null (strstr (text, "Damaged"));
  *is_complete = capture->complete;
  return (gint64) capture->totals.zones;
}

static void
check_cuts (gconstpointer bytes, gsize size, gsize first_noticed)
{
  gboolean is_complete = FALSE;
  gint64 before = -1;

  for (gsize cut = 0; cut <= size; cut++) {
    gint64 zones = try_load (bytes, cut, &is_complete);

    g_assert_cmpint (zones, >=, before);
    g_assert_true (cut < first_noticed || is_complete == (cut == size));
    before = zones;
  }
  g_assert_cmpint (before, ==, 3);
}

static void
test_every_cut (void)
{
  g_autofree char *json = g_strdelimit (g_strdup (rich), "'", '"');
  g_autoptr (GBytes) packed = gzip (json, strlen (json));

  check_cuts (json, strlen (json), (gsize) (strstr (json, "{\"ph\":\"C\"") - json));
  check_cuts (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed), 0);
}

static void
test_mutants (void)
{
  static const char bytes[] = "\"\\{}[],:-e.0919\n\0\xff XBEbenSTpFstfCPM";
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  gboolean is_complete;
  guint loaded = 0;

  for (int i = 0; i < 1000; i++) {
    g_autofree char *json = g_strdelimit (g_strdup (rich), "'", '"');

    for (int changes = g_rand_int_range (random, 1, 5); changes > 0; changes--)
      json[g_rand_int_range (random, 0, sizeof rich - 1)] =
          bytes[g_rand_int_range (random, 0, sizeof bytes - 1)];
    loaded += try_load (json, sizeof rich - 1, &is_complete) > 0;
  }
  g_assert_cmpuint (loaded, >, 800);
}

static gboolean
write_chunk (gpointer writer, const ZoeChunk *chunk, GError **error)
{
  return zoe_capture_writer_add (writer, chunk, error);
}

static void
check_fraction (gpointer data, double fraction)
{
  g_assert_true (fraction >= 0 && fraction <= 1);
}

static char *
describe_by_pieces (const char *path, gsize read_size)
{
  g_autofree char *saved = test_path ("pieces.zoe");
  g_autoptr (ZoeSource) source = zoe_source_open (path, NULL, NULL);
  g_autoptr (ZoeCaptureWriter) writer = zoe_capture_writer_new (saved, NULL);

  g_assert_true (zoe_import_trace (
      &(ZoeImport){ source, FALSE, NULL, write_chunk, check_fraction, writer, read_size }, NULL));
  g_assert_true (zoe_capture_writer_finish (writer, 0, NULL));

  g_autoptr (ZoeCapture) capture = test_load (saved);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "number"), ==, "12345");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "last"), ==, "678");
  return describe_trace (capture);
}

static void
test_buffer_boundaries (void)
{
  g_autofree char *path = write_trace ("rich.json", rich), *whole = describe_by_pieces (path, 0);

  test_assert_contains (whole, BROKEN_ON (5));
  for (gsize size = 1; size <= sizeof rich; size++) {
    g_autofree char *text = describe_by_pieces (path, size);
    g_assert_cmpstr (text, ==, whole);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/container/forms", test_forms);
  g_test_add_func ("/container/broken", test_broken);
  g_test_add_func ("/container/refusals", test_refusals);
  g_test_add_func ("/container/nesting-limit", test_nesting_limit);
  g_test_add_func ("/container/size-limits", test_size_limits);
  g_test_add_func ("/container/every-cut", test_every_cut);
  g_test_add_func ("/container/mutants", test_mutants);
  g_test_add_func ("/container/buffer-boundaries", test_buffer_boundaries);
  return g_test_run ();
}
