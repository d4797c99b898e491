/* What a zone carries: its category, arguments, allocations, ticks, and a graph's nodes. */
#include "expect.h"

#include <errno.h>

#define LONGEST_TEXT 65536

static void
styled (void)
{
  ZOE_ZONE_IN ("Physics", "Step");
  ZOE_ZONE_COLORED ("Red", 0xff0000);
  ZOE_FUNCTION_IN ("Logic");
  ZoeSite passing = ZOE_SITE_INIT ("Script", "on_tick", "main.lua", 9, "Lua", 0x00ff00);

  zoe_site_end (zoe_site_begin_once (&passing));
}

TEST_SCENARIO (traits)
{
  zoe_set_thread_group ("Workers");
  zoe_set_thread_name ("Main");
  styled ();
}

static void
assert_site (const ZoeCapture *capture, const char *name, const char *expected)
{
  const ZoeSiteInfo *site = &capture->sites[find_zone (capture, "Main", name).site];
  g_autofree char *file = g_path_get_basename (site->file);
  g_autofree char *text =
      g_strdup_printf ("%s %s %s %06x", file, capture->sites[site->function].name,
                       site->category != 0 ? capture->sites[site->category].name : "-", site->color);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_traits (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("traits", NULL);

  test_assert_outline (capture, "Main", "Step(Red(styled(Script)))");
  assert_site (capture, "Step", "test-details.c styled Physics 000000");
  assert_site (capture, "Red", "test-details.c styled - ff0000");
  assert_site (capture, "styled", "test-details.c styled Logic 000000");
  assert_site (capture, "Script", "main.lua on_tick Lua 00ff00");
  g_assert_cmpstr (capture->sites[capture->tracks[0]->group].name, ==, "Workers");
}

static void
each_category (const char *name)
{
  zoe_begin (name);
  {
    ZOE_ZONE_IN ("Audio", "A");
  }
  {
    ZOE_ZONE_IN ("Physics", "P");
    zoe_begin_in ("Net", "N");
    zoe_end ("N");
  }
  zoe_end (name);
}

TEST_SCENARIO (categories)
{
  zoe_set_thread_name ("Main");
  zoe_set_category_enabled ("Audio", false);
  g_assert_false (zoe_get_category_enabled ("Audio"));
  g_assert_true (zoe_get_category_enabled ("Never used"));
  each_category ("1");
  zoe_set_enabled (false);
  each_category ("Off");
  zoe_set_enabled (true);
  zoe_set_category_enabled ("*", false);
  zoe_set_category_enabled ("Net", true);
  g_assert_false (zoe_get_category_enabled ("Never used"));
  each_category ("2");
  {
    ZOE_ZONE_IN ("New", "Follows the default");
  }
  zoe_set_category_enabled ("*", true);
  each_category ("3");

  ZOE_ZONE_IN ("Physics", "Switched inside");
  zoe_set_category_enabled ("Physics", false);
}

static void
test_categories (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("categories", NULL);

  test_assert_outline (capture, "Main", "1(P(N)) 2(N) 3(A P(N)) Switched inside");
  assert_no_notices (capture);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_CATEGORY, "Physics"), ==, "off");
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_CATEGORY, "New"), ==, "on");
  g_assert_null (zoe_capture_find_fact (capture, 0, ZOE_FACT_CATEGORY, "Never used"));
}

TEST_SCENARIO (arguments)
{
  int evaluated = 0;

  zoe_set_thread_name ("Main");
  ZOE_ARGS (ZOE_INT ("in no zone", 1));
  {
    ZOE_ZONE_WITH ("Kinds", ZOE_BOOL ("b", 4), ZOE_INT ("i", INT64_MIN), ZOE_UINT ("u", UINT64_MAX),
                   ZOE_DOUBLE ("d", 0.25), ZOE_TEXT ("t", "größe"), ZOE_TEXT ("null", NULL),
                   ZOE_TEXT ("empty", ""));
  }
  zoe_begin_at ("Loose", 5);
  ZOE_ARGS (ZOE_INT ("n", 1));
  zoe_end_at ("Loose", 9);
  zoe_begin ("Moved");
  ZOE_ARGS (ZOE_INT ("n", 2));
  zoe_end_at ("Moved", zoe_now () + 1000000000);

  ZOE_SCOPE (outer, NULL, "Outer", 0);
  zoe_set_category_enabled ("Off", false);
  {
    ZOE_SCOPE (hidden, "Off", "Hidden", 0);
    ZOE_SCOPE_ARGS (hidden, ZOE_INT ("n", ++evaluated));
    ZOE_ZONE ("Inner");
    ZOE_ARGS (ZOE_INT ("first", 1));
    ZOE_SCOPE_ARGS (outer, ZOE_TEXT ("from", "inside"));
    zoe_flush ();
    ZOE_ARGS (ZOE_INT ("second", 2));
  }
  zoe_begin ("Never ended");
  ZOE_ARGS (ZOE_INT ("n", 3));
  zoe_set_enabled (false);
  ZOE_ARGS (ZOE_INT ("n", ++evaluated));
  ZOE_ZONE_WITH ("Off", ZOE_INT ("n", ++evaluated));
  g_assert_cmpint (evaluated, ==, 0);
}

static void
test_arguments (gconstpointer clock)
{
  g_autoptr (ZoeCapture) capture = test_record ("arguments", TEST_LIST (clock));

  assert_details (
      capture, "Main", "Kinds",
      "b=true i=-9223372036854775808 u=18446744073709551615 d=0.25 t=\"größe\" null=\"(null)\" empty=\"\"");
  assert_details (capture, "Main", "Loose", "n=1");
  assert_details (capture, "Main", "Moved", "n=2");
  assert_details (capture, "Main", "Outer", "from=\"inside\"");
  assert_details (capture, "Main", "Inner", "first=1 second=2");
  assert_details (capture, "Main", "Never ended", "n=3");
}

TEST_SCENARIO (long_texts)
{
  g_autofree char *text = g_strnfill (LONGEST_TEXT + 10, 'x');

  zoe_set_thread_name ("Main");
  for (size_t length = 0; length < 1100; length++) {
    ZOE_ZONE ("Sized");
    zoe_argument_text_sized (zoe_innermost (), ZOE_NAME ("t"), text, length);
  }
  text[LONGEST_TEXT - 1] = "é"[0];
  text[LONGEST_TEXT] = "é"[1];
  ZOE_ZONE ("Full");
  for (int i = 0; i < 10; i++)
    ZOE_ARGS (ZOE_TEXT ("t", text));
  zoe_allocated (8);
}

static void
test_long_texts (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("long_texts", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  g_autofree char *text = g_strnfill (LONGEST_TEXT - 1, 'x');
  g_autofree char *full =
      g_strdup_printf ("t=\"%s\" t=\"%s\" t=\"%s\" allocations=1 allocated=8", text, text, text);

  for (guint i = 0; i < 1100; i++) {
    g_autofree char *expected = g_strdup_printf ("t=\"%.*s\"", (int) i, text);
    g_assert_cmpstr (test_zone (zones, i)->details, ==, expected);
  }
  assert_details (capture, "Main", "Full", full);
  test_assert_contains (capture->notices[0], "past a limit: 7.");
}

/* Each zone's name is the sum of what it is given, among runs of plain zones that take the fast loops. */
static void
add_random_zone (GRand *random, int depth)
{
  int given = g_rand_boolean (random) ? g_rand_int_range (random, 1, 4) : 0;

  zoe_begin ((const char *[]){ "0", "1", "2", "3" }[given]);
  for (int left = given; left > 0 || g_rand_boolean (random);) {
    if (left > 0 && g_rand_boolean (random)) {
      zoe_allocated (10);
      zoe_freed (3);
      zoe_counter_add ("Draws", 2);
      left--;
    } else if (depth < 4 && g_rand_boolean (random)) {
      add_random_zone (random, depth + 1);
    } else {
      for (int i = g_rand_int_range (random, 0, 12); i > 0; i--)
        ZOE_TIME ("0", 0);
    }
  }
  zoe_end (NULL);
}

TEST_SCENARIO (sums)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  errno = EDOM;
  for (int i = 0; i < 2000; i++)
    add_random_zone (random, 0);
  g_assert_cmpint (errno, ==, EDOM);
}

static void
test_sums (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("sums", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, >, 20000);
  for (guint i = 0; i < zones->len; i++) {
    int n = g_ascii_digit_value (*test_zone (zones, i)->name);
    g_autofree char *expected = g_strdup_printf (
        "allocations=%d allocated=%d frees=%d freed=%d delta:Draws=%d", n, 10 * n, n, 3 * n, 2 * n);

    g_assert_cmpstr (test_zone (zones, i)->details, ==, n > 0 ? expected : "");
  }
}

TEST_SCENARIO (precise)
{
  zoe_set_thread_name ("Main");
  ZOE_ZONE_PRECISE ("Outer");
  ZOE_ZONE_PRECISE ("Inner");
  g_usleep (1000);
}

/* On the system's clock a tick is a nanosecond. */
static void
test_precise (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("precise", TEST_LIST ("ZOETROPE_CLOCK=system"));
  TestZone outer = find_zone (capture, "Main", "Outer"), inner = find_zone (capture, "Main", "Inner");

  g_assert_cmpint (number_in (inner.details, "ticks"), >=, 1000000);
  g_assert_cmpint (number_in (inner.details, "ticks"), <=, inner.end - inner.start);
  g_assert_cmpint (number_in (outer.details, "ticks"), >=, inner.end - inner.start);
}

TEST_SCENARIO (graph)
{
  ZoeGraphLog *rig = zoe_graph_new ("Rig"), *arm = zoe_graph_new_invoked (rig, 7, "Call", "Arm");

  zoe_set_thread_name ("Main");
  g_assert_cmpuint (zoe_graph_get_id (arm), ==, 2);
  g_assert_null (zoe_graph_new_invoked (NULL, 1, NULL, "None"));
  zoe_graph_computed (NULL, 1, NULL);
  ZOE_GRAPH_SPAN (NULL, 1, "Off", ZOE_PHASE_EVALUATE);
  ZOE_GRAPH_SPAN (rig, 7, "Call", ZOE_PHASE_EVALUATE);
  zoe_graph_free (rig);
  ZOE_GRAPH_SPAN (arm, UINT64_MAX, NULL, ZOE_PHASE_PREPARE);
  zoe_allocated (16);
  zoe_graph_computed (arm, 3, "Elbow");
  zoe_graph_count (arm, 3, NULL, ZOE_ELEMENTS_COPIED, 40);
  zoe_graph_speculated (arm, 3, NULL, 99);
  zoe_graph_free (arm);
}

#define IN_ARM "graph:Rig=1 node:Call=7 graph:Arm=2 "

static void
test_graph (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("graph", NULL);
  g_autoptr (GArray) instants = test_list_lane (capture, capture->tracks[0], ZOE_LANE_NODES);

  test_assert_outline (capture, "Main", "Call(prepare)");
  assert_details (capture, "Main", "Call", "graph:Rig=1 node:Call=7 phase:evaluate=0");
  assert_details (capture, "Main", "prepare",
                  IN_ARM "node=18446744073709551615 phase:prepare=0 allocations=1 allocated=16");
  g_assert_cmpuint (instants->len, ==, 3);
  g_assert_cmpstr (test_zone (instants, 0)->details, ==, IN_ARM "node:Elbow=3");
  g_assert_cmpstr (test_zone (instants, 1)->name, ==, "elements copied");
  g_assert_cmpint (test_zone (instants, 1)->value, ==, 40);
  g_assert_cmpint (test_zone (instants, 2)->value, ==, 99);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpuint (test_zone (instants, i)->flags >> ZOE_NODE_EVENT_SHIFT & 3, ==, ZOE_NODE_COMPUTED + i);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/details/traits", test_traits);
  g_test_add_func ("/details/categories", test_categories);
  g_test_add_data_func ("/details/arguments", NULL, test_arguments);
  g_test_add_data_func ("/details/arguments-on-system-clock", "ZOETROPE_CLOCK=system", test_arguments);
  g_test_add_func ("/details/long-texts", test_long_texts);
  g_test_add_func ("/details/sums", test_sums);
  g_test_add_func ("/details/precise", test_precise);
  g_test_add_func ("/details/graph", test_graph);
  return g_test_run ();
}
