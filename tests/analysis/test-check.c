#include "game.h"

#include "analysis/check.h"

static GArray *
parse (const char *text, GError **error)
{
  return zoe_budgets_parse (text, strlen (text), "budgets.ini", error);
}

static char *
describe (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) budgets = parse (text, &error);
  GString *all = g_string_new (NULL);

  g_assert_no_error (error);
  for (guint i = 0; i < budgets->len; i++) {
    g_autofree char *name = zoe_budget_describe (&g_array_index (budgets, ZoeBudget, i));
    g_string_append_printf (all, "%s %" G_GINT64_FORMAT "\n", name,
                            g_array_index (budgets, ZoeBudget, i).most);
  }
  return g_string_free (all, FALSE);
}

static void
test_as_people_save_it (void)
{
  const char *const forms[] = {
    "[frame]\ntime.p99.9 = 16.7 ms\nbusy=0.5s\n[zone A b]\ncalls.median = 3\n[zone x]\nname = "
    "operator[]\ntime = 20 us\n",
    "\xef\xbb\xbf# Ours\r\n[Frame] \r\n  TIME.P99.9=16.7MS # 60 Hz\r\nBusy.max = 500 ms\r\n\r\n[ZONE \"A "
    "b\"]\r\ncalls.p50=3 \r\n"
    "[zone x]\r\ntime = 20µs\r\nName = operator[] ",
    "[frame]\rtime.p99.9 =\u00a016.7\u00a0ms\rbusy = \"0.5 s\"\r[zone A b]\rcalls.median = '3'\r[zone "
    "x]\rname = operator[]\rtime = 20 us",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autofree char *text = describe (forms[i]);
    g_assert_cmpstr (text, ==,
                     "Frame: time at p99.9 16700000\nFrame: busy in any frame 500000000\nA b: calls at p50 "
                     "3\noperator[]: time in any frame 20000\n");
  }
}

static void
test_refusals (void)
{
  const char *const cases[][2] = {
    { "", "sets no limit" },
    { "[frame]\n", "[frame] sets no limit" },
    { "time = 1 ms\n", "group" },
    { "[frames]\ntime = 1 ms\n", "neither" },
    { "[zone]\ntime = 1 ms\n", "neither" },
    { "[frame]\ntime = 16\n", "with its unit" },
    { "[frame]\ntime = -1 ms\n", "with its unit" },
    { "[frame]\ntime = 16,7 ms\n", "comma" },
    { "[frame]\ncalls = 1\n", "time, busy and gpu" },
    { "[frame]\ntime[de] = 1 ms\n", "time, busy and gpu" },
    { "[frame]\ntime.p101 = 1 ms\n", "percentile" },
    { "[zone A]\ncalls = 1.5\n", "whole number" },
    { "[frame]\ntime = 1 ms\ntime = 2 ms\n", "twice" },
    { "[frame]\ntime = 1 ms\n[zone A]\ncalls = 1\n[frame]\ntime = 2 ms\n", "twice" },
    { "[frame]\ntime = 1 ms\n[FRAME]\ntime.max = 2 ms\n", "twice" },
    { "[zone caf\xe9]\ncalls = 1\n", "not UTF-8" },
  };
  g_autoptr (GError) wide = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (parse (cases[i][0], &error));
    test_assert_contains (error->message, cases[i][1]);
    test_assert_contains (error->message, "budgets.ini");
  }
  g_assert_null (zoe_budgets_parse ("\xff\xfe[\0f\0", 6, "", &wide));
  test_assert_contains (wide->message, "UTF-16");
}

static ZoeCheck *
check (ZoeCapture *capture, const char *text, GError **error)
{
  g_autoptr (GArray) budgets = parse (text, NULL);
  return zoe_check_new (capture, NULL, budgets, NULL, error);
}

static void
test_findings (void)
{
  g_autoptr (ZoeCapture) capture =
      game_play ((Game){ 1, 100, GAME_CAPPED, .fault = FAULT_NEW, .extra = 30 * MS, .first_faulty = 42 });
  g_autoptr (ZoeCheck) result =
      check (capture,
             "[frame]\ntime = 21 ms\ntime.p99 = 21 ms\nbusy.p50 = 2 ms\ngpu = 4 ms\n"
             "[zone Update]\nallocations = 0\ntime.p99.5 = 12 ms\n[zone Ray]\ncalls = 10\n[zone Shade]\ntime "
             "= 1 ms\n",
             NULL);
  const gboolean broken[] = { TRUE, FALSE, TRUE, FALSE, TRUE, TRUE, FALSE, TRUE };

  g_assert_cmpuint (result->n_findings, ==, G_N_ELEMENTS (broken));
  for (gsize i = 0; i < G_N_ELEMENTS (broken); i++)
    g_assert_cmpint (result->findings[i].is_broken, ==, broken[i]);
  g_assert_cmpuint (result->findings[0].worst_frame, ==, 42);
  g_assert_cmpuint (result->findings[0].frames_over, ==, 1);
  test_assert_contains (result->findings[0].cause, "Compile is new");
  test_assert_contains (result->findings[2].cause, "Compile has the most self time");
  g_assert_cmpint (result->findings[4].measured, ==, 900);
  test_assert_contains (result->findings[5].cause, "Compile is new");
  g_assert_cmpint (result->findings[6].measured, ==, 10);
}

static void
assert_cannot_judge (ZoeCapture *capture, const char *text, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (check (capture, text, &error));
  test_assert_contains (error->message, reason);
}

static void
test_never_a_false_pass (void)
{
  g_autofree char *path = game_write ((Game){ 1, 30 });
  g_autoptr (GBytes) bytes = test_read_file (path);
  g_autofree char *cut_path =
      test_write_file ("cut.zoe", g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes) - 10);
  g_autoptr (ZoeCapture) capture = test_load (path), cut = test_load (cut_path);

  assert_cannot_judge (capture, "[zone Updat]\ntime = 1 s", "matches no zone");
  assert_cannot_judge (capture, "[zone update]\ntime = 1 s", "there is a “Update”");
  assert_cannot_judge (capture, "[zone Update]\nallocations = 5", "--allocations");
  assert_cannot_judge (cut, "[frame]\ntime = 1 s", "cut short");

  ZoeComposer *composer = test_compose ();
  zoe_composer_add_gap (composer, (ZoeSpan){ 12, 15 });
  zoe_composer_add_frames (composer, 0, (ZoeFrame[]){ { 0, 10, 0 }, { 10, 20, 1 }, { 20, 30, 2 } }, 3);
  g_autoptr (ZoeCapture) gapped = test_compose_capture ();
  assert_cannot_judge (gapped, "[frame]\ntime = 1 s", "only 2 of 3 frames");
  assert_cannot_judge (gapped, "[frame]\ngpu = 1 s", "no GPU times");

  test_compose ();
  g_autoptr (ZoeCapture) empty = test_compose_capture ();
  assert_cannot_judge (empty, "[frame]\ntime = 1 s", "has none");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/check/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/check/refusals", test_refusals);
  g_test_add_func ("/check/findings", test_findings);
  g_test_add_func ("/check/never-a-false-pass", test_never_a_false_pass);
  return g_test_run ();
}
