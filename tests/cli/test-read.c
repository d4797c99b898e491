/* info, report and export. */
#include "cli.h"

static void
test_info (void)
{
  g_autoptr (JsonNode) info = run_for_json (CLI ("info", "--json", sample_path ()));
  g_autoptr (TestChild) text = run_successfully (CLI ("info", sample_path ()));

  assert_query (info, "$.zones", "[13]");
  assert_query (info, "$.gpu_zones", "[6]");
  assert_query (info, "$.async_zones", "[0]");
  assert_query (info, "$.frames", "[2]");
  assert_query (info, "$.markers", "[1]");
  assert_query (info, "$.counters", "[1]");
  assert_query (info, "$.flows", "[0]");
  assert_query (info, "$.dropped_zones", "[0]");
  assert_query (info, "$.duration_ns", "[21000000]");
  assert_query (info, "$.complete", "[true]");
  test_assert_contains (text->out, "Worker");
}

static void
test_cut_file (void)
{
  g_autoptr (GByteArray) bytes = read_bytes (sample_path ());
  g_autofree char *path = test_write_file ("cut.zoe", bytes->data, bytes->len - 5);
  g_autoptr (JsonNode) info = run_for_json (CLI ("info", "--json", path));
  g_autoptr (TestChild) report = run_successfully (CLI ("report", path));

  assert_query (info, "$.zones", "[13]");
  assert_query (info, "$.complete", "[false]");
  test_assert_contains (report->err, "cut");
}

static void
test_report (void)
{
  g_autoptr (JsonNode) report = run_for_json (CLI ("report", "--json", sample_path ()));
  g_autoptr (TestChild) text = run_successfully (CLI ("report", sample_path ()));

  assert_query (report, "$.cpu.ms", "[10]");
  assert_query (report, "$.cpu.frames", "[2]");
  assert_query (report, "$.cpu.zones[*].name", "[\"Main\", \"Worker\"]");
  assert_query (report, "$.cpu.zones[*].ms", "[6, 2.5]");
  assert_query (report, "$.cpu.zones[0].children[0].children[0]",
                "[{\"name\": \"Cull\", \"ms\": 2, \"calls\": 1, \"percent\": 20, \"children\": []}]");
  assert_query (report, "$.gpu.ms", "[4]");
  assert_query (report, "$.gpu.zones[0].children[*].percent", "[25, 50]");
  g_assert_true (g_regex_match_simple ("GPU.*Shading.*CPU.*Cull", text->out, G_REGEX_DOTALL, 0));
}

static void
test_report_filters (void)
{
  g_autoptr (JsonNode) shallow = run_for_json (CLI ("report", "--json", "--depth", "0", sample_path ()));
  g_autoptr (JsonNode) longer = run_for_json (CLI ("report", "--json", "--min-ms", "1.5", sample_path ()));
  g_autoptr (JsonNode) sorted = run_for_json (CLI ("report", "--json", "--by-time", sample_path ()));

  assert_query (shallow, "$.gpu.zones[0].children", "[[]]");
  assert_query (longer, "$.gpu.zones[0].children[*].name", "[\"Shading\"]");
  assert_query (sorted, "$.gpu.zones[0].children[*].name", "[\"Shading\", \"Shadows\"]");
}

TEST_SCENARIO (escapes)
{
  zoe_set_thread_name ("\033[2Jthread");
  zoe_end ("\033[2Jstray");
  ZOE_ZONE ("\033[2Jzone");
}

static void
test_names_cannot_drive_terminal (gconstpointer command)
{
  g_autofree char *path = test_record_file ("escapes", NULL);
  g_autoptr (TestChild) cli = run_successfully (CLI (command, path));

  test_assert_contains (cli->out, "[2Jthread");
  g_assert_null (strchr (cli->out, '\033'));
  g_assert_null (strchr (cli->err, '\033'));
}

static void
test_export (void)
{
  g_autofree char *trace_path = test_write_file ("trace.json", "earlier", -1),
                  *copy_path = test_path ("copy.zoe");
  test_child_free (run_successfully (CLI ("export", sample_path (), "-o", trace_path)));
  test_child_free (run_successfully (CLI ("export", sample_path (), "-o", copy_path)));
  g_autoptr (GBytes) text = test_read_file (trace_path);
  g_autoptr (JsonNode) trace = parse (g_bytes_get_data (text, NULL));
  g_autoptr (ZoeCapture) copy = test_load (copy_path);
  g_autoptr (ZoeCapture) sample = test_load (sample_path ());

  assert_query (trace, "$.displayTimeUnit", "[\"ns\"]");
  test_assert_contains ((const char *) g_bytes_get_data (text, NULL), "\"Shadows\"");
  assert_same_contents (copy, sample);
}

static void
test_own_input (void)
{
  g_autoptr (GByteArray) before = read_bytes (sample_path ());
  g_autofree char *path = write_bytes ("input.zoe", before);
  g_autofree char *soft = test_path ("soft.json"), *hard = test_path ("hard.json");

  g_assert_no_errno (symlink (path, soft));
  g_assert_no_errno (link (path, hard));
  assert_fails (CLI ("export", path, "-o", path), "is the input");
  assert_fails (CLI ("export", path, "-o", soft), "is the input");
  assert_fails (CLI ("export", path, "-o", hard), "is the input");

  g_autoptr (GByteArray) after = read_bytes (path);
  g_assert_cmpmem (after->data, after->len, before->data, before->len);
}

static void
test_bad_files (void)
{
  g_autofree char *missing = test_path ("missing.zoe"), *folder = test_path ("."),
                  *newer = write_newer_sample (7);
  g_autofree char *text = test_write_file ("notes.txt", "Nothing like a capture at all.\n", -1);
  g_autofree char *output = test_write_file ("trace.json", "earlier", -1);
  const char *const cases[][2] = {
    { missing, g_strerror (ENOENT) },
    { folder, "a directory" },
    { newer, "7.0" },
    { text, "not a Zoetrope" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    assert_fails (CLI ("info", cases[i][0]), cases[i][1]);
    assert_fails (CLI ("report", "--json", cases[i][0]), cases[i][1]);
    assert_fails (CLI ("export", cases[i][0], "-o", output), cases[i][1]);
  }
  assert_unharmed (output, "earlier");
}

static void
test_bad_arguments (void)
{
  g_autofree char *nowhere = test_path ("missing/trace.json"),
                  *unknown = test_write_file ("a.doc", "earlier", -1);

  assert_fails (CLI ("frobnicate"), "frobnicate");
  assert_fails (CLI ("info"), "file");
  assert_fails (CLI ("info", "--nonsense", sample_path ()), "--nonsense");
  assert_fails (CLI ("report", "--depth", "-1", sample_path ()), "--depth");
  assert_fails (CLI ("report", "--min-ms", "nan", sample_path ()), "--min-ms");
  assert_fails (CLI ("export", sample_path ()), "-o");
  assert_fails (CLI ("export", sample_path (), "-o", nowhere), g_strerror (ENOENT));
  assert_fails (CLI ("export", sample_path (), "-o", unknown), ".json");
  assert_unharmed (unknown, "earlier");
}

static void
test_full_output (void)
{
  assert_fails (TEST_LIST ("sh", "-c", "\"$ZOETROPE_CLI\" report \"$0\" > /dev/full", sample_path ()),
                g_strerror (ENOSPC));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/read/info", test_info);
  g_test_add_func ("/read/cut-file", test_cut_file);
  g_test_add_func ("/read/report", test_report);
  g_test_add_func ("/read/report-filters", test_report_filters);
  g_test_add_data_func ("/read/escapes/info", "info", test_names_cannot_drive_terminal);
  g_test_add_data_func ("/read/escapes/report", "report", test_names_cannot_drive_terminal);
  g_test_add_func ("/read/export", test_export);
  g_test_add_func ("/read/own-input", test_own_input);
  g_test_add_func ("/read/bad-files", test_bad_files);
  g_test_add_func ("/read/bad-arguments", test_bad_arguments);
  g_test_add_func ("/read/full-output", test_full_output);
  return g_test_run ();
}
