/* Messages, and the events that cross threads: counters, flows, async spans and frame sets. */
#include "expect.h"

#include <pthread.h>

#define TURNS 20000
#define MOST_OPEN_SPANS 131072

static const ZoeTrack *
find_shared (const ZoeCapture *capture)
{
  return test_find_track (capture, capture->processes[0].name);
}

static char *
join_details (const GArray *zones)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < zones->len; i++)
    g_string_append_printf (text, "%s%s %s\n", test_zone (zones, i)->name,
                            test_zone (zones, i)->flags & ZOE_ZONE_UNFINISHED ? "!" : "",
                            test_zone (zones, i)->details);
  return g_string_free (text, FALSE);
}

TEST_SCENARIO (messages)
{
  zoe_message (ZOE_LOG_TRACE, "");
  zoe_message_sized (ZOE_LOG_WARNING, "cut here", 3);
  zoe_message ((ZoeLogLevel) 99, NULL);
  zoe_message_format (ZOE_LOG_INFO, "%d%%", 5);
  zoe_message_format (ZOE_LOG_ERROR, "%2000s", "end");
  zoe_set_enabled (false);
  zoe_message (ZOE_LOG_INFO, "Off");
}

static void
test_messages (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("messages", NULL);
  g_autoptr (GArray) messages = test_list_lane (capture, capture->tracks[0], ZOE_LANE_MESSAGES);
  g_autofree char *text = join_details (messages);
  g_autofree char *expected =
      g_strdup_printf ("Trace message=\"\"\nWarning message=\"cut\"\nFatal message=\"(null)\"\nInfo "
                       "message=\"5%%\"\nError message=\"%2000s\"\n",
                       "end");

  g_assert_cmpstr (text, ==, expected);
  g_assert_cmpint (test_zone (messages, 4)->value, ==, ZOE_LOG_ERROR);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* ThreadSanitizer cannot see GLib's */
static guint turn;

static guint
get_turn (void)
{
  pthread_mutex_lock (&lock);
  guint seen = turn;
  pthread_mutex_unlock (&lock);
  return seen;
}

/* Each turn finishes what the one before began, on whichever thread that was. */
static gpointer
take_turns (gpointer unused)
{
  for (pthread_mutex_lock (&lock); turn < TURNS; pthread_mutex_lock (&lock)) {
    if (turn > 0) {
      zoe_flow_end (turn - 1);
      zoe_async_end ("Turn", turn - 1);
      zoe_frame_end ("Turns");
    }
    if (turn % 3 == 0)
      zoe_counter_set_named (ZOE_NAME ("Turn"), turn);
    else
      zoe_counter_add_named (ZOE_NAME ("Turn"), 1);
    zoe_flow_begin ("Handed on", turn);
    zoe_async_begin ("Turn", turn++);
    zoe_frame_begin ("Turns");

    gboolean rests = turn % 200 == 0;
    pthread_mutex_unlock (&lock);
    if (rests)
      g_usleep (100);
  }
  pthread_mutex_unlock (&lock);
  return NULL;
}

TEST_SCENARIO (turns)
{
  GThread *threads[3];

  zoe_counter_set_unit ("Turn", "turns");
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, take_turns, NULL);
  while (get_turn () < TURNS)
    zoe_flush ();
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

static void
test_order_across_threads (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("turns", NULL);
  const ZoeTrack *shared = find_shared (capture);
  g_autoptr (GArray) samples = test_list_lane (capture, shared, shared->lanes[shared->n_lanes - 1].lane);

  g_assert_cmpuint (samples->len, ==, TURNS);
  for (guint i = 0; i < TURNS; i++)
    g_assert_cmpuint ((guint64) test_zone (samples, i)->value, ==, zoe_bits_of (i));
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_UNIT, "Turn"), ==, "turns");
  g_assert_cmpuint (capture->totals.flows, ==, TURNS - 1);
  g_assert_cmpuint (capture->totals.async_zones, ==, TURNS);
  g_assert_cmpuint (capture->totals.unfinished_zones, <=, 1);
  g_assert_cmpuint (capture->frame_sets[0].n_frames, ==, TURNS - 1);
}

static gpointer
receive (gpointer unused)
{
  zoe_flow_end (1);
  zoe_flow_step (2);
  zoe_async_end ("Load", 2);
  return NULL;
}

TEST_SCENARIO (links)
{
  zoe_set_thread_name ("Main");
  zoe_flow_begin ("Fans out", 1);
  zoe_flow_begin ("Chain", 2);
  zoe_flow_begin ("Never arrives", 3);
  zoe_async_begin ("Load", 1);
  zoe_async_begin ("Load", 2);
  zoe_async_begin ("Save", 2);
  zoe_flush ();
  run_on_thread ("Worker", receive, NULL);
  zoe_flow_end (1);
  zoe_flow_end (2);
  zoe_flow_end (4);
  zoe_async_end ("Load", 3);
  zoe_async_begin ("Save", 2);
  zoe_set_enabled (false);
  zoe_async_begin ("Load", 5);
  zoe_async_end ("Load", 5);
  zoe_async_end ("Save", 2);
}

static void
assert_listed (GArray *zones, const char *expected)
{
  g_autofree char *text = join_details (zones);

  g_assert_cmpstr (text, ==, expected);
  g_array_unref (zones);
}

static void
test_links (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("links", NULL);
  g_autofree char *notices = g_strjoinv ("\n", (char **) capture->notices);

  assert_listed (test_list_lane (capture, find_shared (capture), ZOE_LANE_FLOWS),
                 "Fans out id=1 source=Main target=Worker\nChain id=2 source=Main target=Worker\n"
                 "Fans out id=1 source=Main target=Main\nChain id=2 source=Worker target=Main\n");
  assert_listed (test_list_zones (capture, test_find_track (capture, "Load")),
                 "Load! id=1 source=Main\nLoad id=2 source=Main target=Worker\n");
  assert_listed (test_list_zones (capture, test_find_track (capture, "Save")),
                 "Save! id=2 source=Main\nSave id=2 source=Main target=Main\n");
  test_assert_contains (notices, "too long before: 1.");
  test_assert_contains (notices, "no open async span: 1.");
}

TEST_SCENARIO (floods)
{
  zoe_flow_begin ("Long", 0);
  for (guint64 id = 1; id <= MOST_OPEN_SPANS + 5; id++) {
    zoe_flow_begin ("Short", id);
    zoe_flow_end (id);
    zoe_async_begin ("Open", id << 12);
  }
  zoe_flow_end (0);
  zoe_flow_end (1);
  for (guint64 id = 1; id <= MOST_OPEN_SPANS; id++)
    zoe_async_end ("Open", id << 12);
}

static void
test_bounds (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("floods", NULL);
  g_autofree char *notices = g_strjoinv ("\n", (char **) capture->notices);

  g_assert_cmpuint (capture->totals.flows, ==, MOST_OPEN_SPANS + 6);
  g_assert_cmpuint (capture->totals.async_zones, ==, MOST_OPEN_SPANS);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 5);
  test_assert_contains (notices, "too long before: 1.");
}

TEST_SCENARIO (frame_sets)
{
  zoe_frame_end ("Audio");
  for (int i = 0; i < 3; i++) {
    zoe_frame ();
    zoe_frame_in ("Physics");
    zoe_frame_in ("Physics");
    zoe_frame_begin ("Audio");
    if (i == 1)
      zoe_flush ();
    zoe_frame_end ("Audio");
    zoe_frame_end ("Audio");
    g_usleep (100);
  }
}

static void
test_frame_sets (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("frame_sets", NULL);

  g_assert_cmpuint (capture->n_frames, ==, 2);
  g_assert_cmpuint (capture->n_frame_sets, ==, 2);
  for (const ZoeFrameSet *set = capture->frame_sets; set < capture->frame_sets + 2; set++) {
    gboolean has_gaps = g_str_equal (set->name, "Audio");

    g_assert_cmpuint (set->n_frames, ==, has_gaps ? 3 : 5);
    for (gsize i = 1; i < set->n_frames; i++) {
      g_assert_cmpuint (set->frames[i].number, ==, i);
      g_assert_cmpint (set->frames[i].start > set->frames[i - 1].end, ==, has_gaps);
    }
  }
  assert_no_notices (capture);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/crossings/messages", test_messages);
  g_test_add_func ("/crossings/order-across-threads", test_order_across_threads);
  g_test_add_func ("/crossings/links", test_links);
  g_test_add_func ("/crossings/bounds", test_bounds);
  g_test_add_func ("/crossings/frame-sets", test_frame_sets);
  return g_test_run ();
}
