#include "cli.h"
#include "sampler.h"

#include "io/export/export.h"
#include "io/export/json-text.h"

#include <math.h>

static void
test_names_of_files (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (zoe_file_format_from_name ("a.csv/B.JSON", NULL), ==, ZOE_FILE_TRACE);
  g_assert_cmpint (zoe_file_format_from_name ("a.Json.gz", NULL), ==, ZOE_FILE_TRACE_GZIP);
  g_assert_cmpint (zoe_file_format_from_name ("a.pdf", NULL), ==, ZOE_FILE_PDF);
  g_assert_cmpint (zoe_file_format_from_name ("a.csv.gz", &error), ==, ZOE_FILE_UNKNOWN);
  test_assert_contains (error->message, ".json .json.gz .zoe .csv .folded .png .svg .pdf");
}

static void
test_numbers (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char text[ZOE_NUMBER_ROOM];

  for (int i = 0; i < 20000; i++) {
    gint64 bits = (gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random)),
           integer = bits >> i % 64;
    g_autofree char *digits = g_strdup_printf ("%" G_GINT64_FORMAT, integer);
    double real = (double) integer / 1000;

    *zoe_put_integer (text, integer) = '\0';
    g_assert_cmpstr (text, ==, digits);
    if (i % 3 == 0)
      memcpy (&real, &bits, sizeof real);
    else if (i % 3 == 1)
      real = ldexp ((double) bits, g_rand_int_range (random, -85, -10));
    *zoe_put_json_double (text, real) = '\0';
    g_assert_true (!isfinite (real) || (g_ascii_strtod (text, NULL) == real && strpbrk (text, ".e") != NULL));
  }
}

static void
test_doubles_are_short (void)
{
  static const char *const cases[] = { "0.0",
                                       "-0.0",
                                       "0.00001",
                                       "0.0001234",
                                       "-1.000001",
                                       "0.30000000000000004",
                                       "123456.789012",
                                       "99999999999999.0",
                                       "1000000000000000.0" };
  char text[ZOE_NUMBER_ROOM];

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    *zoe_put_json_double (text, g_ascii_strtod (cases[i], NULL)) = '\0';
    g_assert_cmpstr (text, ==, cases[i]);
  }
}

static void
test_json_is_mended (void)
{
  static const char *const cases[][2] = {
    { " { \"a\" :\n[1, -0.5e+3, true, null,], }", "{\"a\":[1,-0.5e+3,true,null]}" },
    { "[nan, -Infinity, 01, 1.]", "[\"nan\",\"-Infinity\",\"01\",\"1.\"]" },
    { "[1, \"\\n\"]", "[1, \"\\n\"]" },
    { " 7 ", "7" },
    { "[0x1f]" },
    { "\"\\ud83c\\udf9e \\ud83c \\u0041 \\q \\n \\\" \n \xff\"",
      "\"🎞 \uFFFD A \\\\q \\u000a \\\" \\u000a \uFFFD\"" },
    { "{\"a\"}" },
    { "[1" },
    { "\"cut\\" },
    { "1 2" },
    { "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_malloc (zoe_json_room (strlen (cases[i][0])));
    char *end = zoe_put_json_value (text, cases[i][0], strlen (cases[i][0]));

    if (end != NULL)
      *end = '\0';
    g_assert_cmpstr (end != NULL ? text : NULL, ==, cases[i][1]);
  }
}

static char *
compose_awkward_names (void)
{
  static const char *const names[] = { "=SUM(A1)", "+1", "-1", " @x", "a,\"b\"", "c;d\ne", "plain - 1" };
  ZoeComposer *composer = test_compose ();

  zoe_composer_add_frames (composer, 0, (ZoeFrame[]){ { -10, 20, 0 }, { 20, 40, 1 }, { 40, 80, 2 } }, 3);
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("=Main"), 0);
  zoe_composer_begin (composer, test_site ("Run"), -10);
  for (gint64 i = 0; i < (gint64) G_N_ELEMENTS (names); i++) {
    zoe_composer_begin (composer, test_site (names[i]), 10 * i);
    zoe_composer_end (composer, 11 * i + 1, 0, ZOE_NO_DETAILS);
  }
  zoe_composer_end (composer, 80, ZOE_END_UNFINISHED, ZOE_NO_DETAILS);
  for (ZoeTrackKind kind = ZOE_TRACK_GPU; kind <= ZOE_TRACK_ASYNC; kind++) {
    zoe_composer_start_track (composer, kind, 1 + kind, test_site ("Other"), 0);
    zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Work"), 0, 50, 9 },
                             ZOE_NO_DETAILS);
  }
  return test_compose_file ();
}

/* `option` may be NULL. */
static GBytes *
export_with_command (const char *input, const char *name, const char *option)
{
  g_autofree char *path = test_path (name);

  test_child_free (run_successfully (CLI ("export", input, "-o", path, option)));
  return test_read_file (path);
}

static void
test_csv (void)
{
  g_autofree char *input = compose_awkward_names ();
  g_autoptr (GBytes) whole = export_with_command (input, "zones.CSV", NULL),
                     part = export_with_command (input, "part.csv", "--frames=1");

  assert_same_lines (g_bytes_get_data (whole, NULL),
                     "process,track,kind,depth,start_ns,duration_ns,finished,name\n"
                     "composed,'=Main,cpu,0,-10,90,0,Run\n"
                     "composed,'=Main,cpu,1,0,1,1,'=SUM(A1)\n"
                     "composed,'=Main,cpu,1,10,2,1,'+1\n"
                     "composed,'=Main,cpu,1,20,3,1,'-1\n"
                     "composed,'=Main,cpu,1,30,4,1,' @x\n"
                     "composed,'=Main,cpu,1,40,5,1,\"a,\"\"b\"\"\"\n"
                     "composed,'=Main,cpu,1,50,6,1,\"c;d\ne\"\n"
                     "composed,'=Main,cpu,1,60,7,1,plain - 1\n"
                     "composed,Other,gpu,0,50,9,1,Work\n"
                     "composed,Other,async,0,50,9,1,Work\n");
  assert_same_lines (g_bytes_get_data (part, NULL),
                     "process,track,kind,depth,start_ns,duration_ns,finished,name\n"
                     "composed,'=Main,cpu,0,-10,90,0,Run\n"
                     "composed,'=Main,cpu,1,20,3,1,'-1\n"
                     "composed,'=Main,cpu,1,30,4,1,' @x\n");
}

static void
test_folded (void)
{
  g_autofree char *input = compose_awkward_names ();
  g_autoptr (GBytes) whole = export_with_command (input, "all.folded", NULL),
                     part = export_with_command (input, "part.folded", "--frames=1");

  g_assert_true (g_regex_match_simple ("^=Main;Run;c[^;\n]+d[^;\n]+e 6$", g_bytes_get_data (whole, NULL),
                                       G_REGEX_MULTILINE, 0));
  assert_same_lines (g_bytes_get_data (part, NULL), "=Main;Run;-1 3\n=Main;Run; @x 4\n");
}

static void
test_pictures (void)
{
  g_autofree char *input = compose_awkward_names (), *trace = test_path ("trace.json");
  g_autoptr (GBytes) light = export_with_command (input, "light.png", NULL),
                     dark = export_with_command (input, "dark.png", "--dark"),
                     part = export_with_command (input, "part.png", "--frames=1"),
                     svg = export_with_command (input, "a.svg", "--width=777"),
                     pdf = export_with_command (input, "a.pdf", "--height=333");

  g_assert_true (g_str_has_prefix (g_bytes_get_data (light, NULL), "\x89PNG"));
  g_assert_false (g_bytes_equal (light, dark) || g_bytes_equal (light, part));
  test_assert_contains ((const char *) g_bytes_get_data (svg, NULL), "width=\"777");
  g_assert_true (g_str_has_prefix (g_bytes_get_data (pdf, NULL), "%PDF"));
  assert_fails (CLI ("export", input, "-o", trace, "--dark"), "only for .png");
}

/* Several buffers of text, with one event that is larger than a buffer. */
static ZoeCapture *
compose_large (void)
{
  ZoeComposer *composer = test_compose ();
  g_autofree char *large = g_strnfill (ZOE_MAX_DETAILS / 2, '\n');

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  for (gint64 i = 0; i < 20000; i++) {
    zoe_composer_begin (composer, test_site ("Zone"), i * i);
    zoe_composer_end (composer, i * i + i, 0,
                      i == 9000 ? TEST_DETAILS ({ ZOE_DETAIL_TEXT, test_site ("text"),
                                                  .natural = strlen (large), .text = large })
                                : ZOE_NO_DETAILS);
  }
  return test_compose_capture ();
}

static void
test_file_gzip_and_memory_agree (void)
{
  g_autoptr (ZoeCapture) capture = compose_large ();
  g_autofree char *plain = test_path ("trace.json"), *packed = test_path ("trace.json.gz");
  ZoeExportProgress progress = { 0 };
  gsize length;
  g_autofree char *text = zoe_export_trace_text (capture, NULL, &length, NULL);

  g_assert_true (zoe_export (capture, ZOE_FILE_TRACE, plain, NULL, NULL));
  g_assert_true (
      zoe_export (capture, ZOE_FILE_TRACE_GZIP, packed, &(ZoeExportOptions){ .progress = &progress }, NULL));
  g_assert_cmpfloat (zoe_export_progress_get (&progress), ==, 1);

  g_autoptr (GBytes) bytes = test_read_file (plain);
  g_autoptr (TestChild) gzip = run_successfully (TEST_LIST ("gzip", "-dc", packed));
  g_assert_cmpmem (text, length, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_assert_cmpmem (text, strlen (text), gzip->out, strlen (gzip->out));
}

static void
test_failures (void)
{
  g_autoptr (ZoeCapture) capture = compose_large ();
  g_autofree char *path = test_write_file ("kept", "earlier", -1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const ZoeExportOptions cancelled = { .cancellable = cancellable };

  g_cancellable_cancel (cancellable);
  g_assert_null (zoe_export_trace_text (capture, &cancelled, NULL, NULL));
  for (ZoeFileFormat format = ZOE_FILE_TRACE; format <= ZOE_FILE_CSV; format++) {
    g_autoptr (GError) error = NULL, full = NULL;

    g_assert_false (zoe_export (capture, format, path, &cancelled, &error));
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_unharmed (path, "earlier");
    g_assert_false (zoe_export (capture, format, "/dev/full", NULL, &full));
    test_assert_contains (full->message, g_strerror (ENOSPC));
  }
}

/* With so many names, zones wait for their turn to be written, unless they have details. */
static void
test_many_names (void)
{
  ZoeComposer *composer = test_compose ();
  g_autoptr (GString) rows = g_string_new ("process,track,kind,depth,start_ns,duration_ns,finished,name\n");
  g_autofree char *csv = test_path ("names.csv"), *json = test_path ("names.json");

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  for (gint64 i = 0; i < 5003; i++) {
    g_autofree char *name = g_strdup_printf ("Zone %d", (int) i);

    zoe_composer_begin (composer, test_site (name), 10 * i);
    zoe_composer_end (composer, 10 * i + 7, 0,
                      i % 37 == 0 ? TEST_DETAILS ({ ZOE_DETAIL_INT, test_site ("n"), .integer = i })
                                  : ZOE_NO_DETAILS);
  }

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  for (int i = 0; i < 5003; i++)
    g_string_append_printf (rows, "%s,Main,cpu,0,%d,7,1,Zone %d\n", capture->processes->name, 10 * i, i);
  g_assert_true (zoe_export (capture, ZOE_FILE_CSV, csv, NULL, NULL));
  g_assert_true (zoe_export (capture, ZOE_FILE_TRACE, json, NULL, NULL));

  g_autoptr (GBytes) written = test_read_file (csv);
  g_autoptr (ZoeCapture) reloaded = test_load (json);
  g_assert_cmpmem (rows->str, rows->len, g_bytes_get_data (written, NULL), g_bytes_get_size (written));
  assert_same_contents (reloaded, capture);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/formats/names-of-files", test_names_of_files);
  g_test_add_func ("/formats/numbers", test_numbers);
  g_test_add_func ("/formats/doubles-are-short", test_doubles_are_short);
  g_test_add_func ("/formats/json-is-mended", test_json_is_mended);
  g_test_add_func ("/formats/csv", test_csv);
  g_test_add_func ("/formats/folded", test_folded);
  g_test_add_func ("/formats/pictures", test_pictures);
  g_test_add_func ("/formats/file-gzip-and-memory-agree", test_file_gzip_and_memory_agree);
  g_test_add_func ("/formats/many-names", test_many_names);
  g_test_add_func ("/formats/failures", test_failures);
  return g_test_run ();
}
