/* A viewer and a running program, over loopback. */
#include "fixtures.h"

#include "report/frame-report.h"

#include <signal.h>

#define BATCH ((guint64) 1000)
#define FRAME_ZONES 7001
#define FLOOD_FRAMES 2300 /* more than the history and both sockets hold */
#define FLOOD ((guint64) FRAME_ZONES * FLOOD_FRAMES)

typedef struct {
  TestChild *program;
  char *address;
  ZoeSession *session;
  GCancellable *cancellable;
  GThread *receiver;
} Live;

static void
set_up (Live *live, gconstpointer scenario)
{
  live->program = test_scenario_start_listening (scenario, &live->address);
  live->session = zoe_session_new ();
  live->cancellable = g_cancellable_new ();
  test_child_read_number (live->program);
}

static void
tear_down (Live *live, gconstpointer scenario)
{
  test_child_free (live->program);
  g_free (live->address);
  g_object_unref (live->session);
  g_object_unref (live->cancellable);
}

static void
connect_to_program (Live *live)
{
  g_autoptr (GError) error = NULL;

  zoe_session_connect (live->session, live->address, NULL, &error);
  g_assert_no_error (error);
}

static gpointer
receive (gpointer data)
{
  Live *live = data;
  GError *error = NULL;

  zoe_session_receive (live->session, live->cancellable, &error);
  return error;
}

/* Receives in the background, and returns once that many finished zones have arrived or been lost. */
static void
receive_until (Live *live, guint64 zones)
{
  live->receiver = g_thread_new (NULL, receive, live);
  for (;; g_usleep (2000)) {
    g_autoptr (ZoeCapture) capture = test_session_capture (live->session);
    const ZoeTotals *totals = &capture->totals;

    if (totals->zones - totals->unfinished_zones + totals->dropped_zones >= zones)
      return;
  }
}

static void
leave (Live *live)
{
  g_cancellable_cancel (live->cancellable);
  g_autoptr (GError) error = g_thread_join (live->receiver);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_cancellable_reset (live->cancellable);
}

static ZoeCapture *
finish (Live *live)
{
  test_child_succeed (live->program);
  g_autoptr (GError) error = g_thread_join (live->receiver);
  g_assert_no_error (error);
  return test_session_capture (live->session);
}

static void
run_next_step (Live *live)
{
  test_child_resume (live->program);
  test_child_read_number (live->program);
}

static void
check_saved_copy (Live *live, const ZoeCapture *capture)
{
  g_autofree char *path = test_path ("saved.zoe");
  g_autoptr (GError) error = NULL;

  zoe_session_save (live->session, path, NULL, &error);
  g_assert_no_error (error);

  g_autoptr (ZoeCapture) saved = test_load (path);
  g_assert_cmpmem (&saved->totals, sizeof (ZoeTotals), &capture->totals, sizeof (ZoeTotals));
  g_assert_cmpuint (saved->n_gaps, ==, capture->n_gaps);
  if (capture->totals.zones < 10 * BATCH)
    assert_same_contents (saved, capture);
}

static void
end_step (void)
{
  zoe_flush ();
  test_scenario_tell (0);
  test_scenario_pause ();
}

/* Each zone has its number for a name, so that one sent twice or never cannot hide. */
TEST_SCENARIO (batches)
{
  ZOE_ZONE ("Whole run");

  for (guint i = 0; i < 3 * BATCH; i++) {
    g_autofree char *name = g_strdup_printf ("%u", i);

    zoe_frame ();
    zoe_begin (name);
    zoe_end (name);
    if ((i + 1) % BATCH == 0)
      end_step ();
  }
}

static void
check_batches (const ZoeCapture *capture, guint64 batches)
{
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, ==, batches * BATCH + 1);
  g_assert_cmpstr (test_zone (zones, 0)->name, ==, "Whole run");
  for (guint i = 1; i < zones->len; i++) {
    g_assert_cmpint (g_ascii_strtoll (test_zone (zones, i)->name, NULL, 10), ==, i - 1);
    g_assert_cmpuint (test_zone (zones, i)->depth, ==, 1);
  }
  g_assert_cmpuint (capture->n_processes, ==, 1);
  g_assert_cmpuint (capture->n_frames, ==, batches * BATCH - 1);
  g_assert_cmpuint (capture->n_gaps, ==, 0);
}

static void
test_late (Live *live, gconstpointer scenario)
{
  run_next_step (live);
  connect_to_program (live);
  receive_until (live, 2 * BATCH);

  g_autoptr (ZoeCapture) capture = finish (live);
  g_assert_true (capture->complete);
  check_batches (capture, 3);
  check_saved_copy (live, capture);
}

static void
test_come_back (Live *live, gconstpointer scenario)
{
  for (guint64 batch = 1; batch < 3; batch++) {
    connect_to_program (live);
    receive_until (live, batch * BATCH);
    leave (live);
    run_next_step (live);
  }
  connect_to_program (live);
  receive_until (live, 3 * BATCH);

  g_autoptr (ZoeCapture) capture = finish (live);
  g_assert_true (capture->complete);
  check_batches (capture, 3);
  check_saved_copy (live, capture);
}

static void
test_killed (Live *live, gconstpointer scenario)
{
  connect_to_program (live);
  receive_until (live, BATCH);
  for (gsize frames = 0; frames < BATCH - 1; g_usleep (2000)) {
    g_autoptr (ZoeCapture) so_far = test_session_capture (live->session);
    frames = so_far->n_frames;
  }
  kill (live->program->pid, SIGKILL);

  g_autoptr (GError) error = g_thread_join (live->receiver);
  g_autoptr (ZoeCapture) capture = test_session_capture (live->session);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_CUT);
  g_assert_false (capture->complete);
  check_batches (capture, 1);
  check_saved_copy (live, capture);

  g_autofree char *other_address = NULL;
  g_autoptr (TestChild) other = test_scenario_start_listening ("batches", &other_address);
  g_autoptr (GError) other_error = NULL;
  zoe_session_connect (live->session, other_address, NULL, &other_error);
  g_assert_error (other_error, ZOE_ERROR, ZOE_ERROR_OTHER_PROGRAM);
  test_child_succeed (other);
}

TEST_SCENARIO (flood)
{
  end_step ();
  zoe_frame ();
  for (int frame = 0; frame < FLOOD_FRAMES; frame++) {
    for (int i = 0; i < FRAME_ZONES; i++) {
      ZOE_ZONE ("Zone");
    }
    zoe_frame ();

    /* The buffers never fill, so no zone of the profiler's own can upset the count. */
    if (frame % 20 == 0)
      zoe_flush ();
  }
  end_step ();
}

static void
check_gap (Live *live)
{
  receive_until (live, FLOOD);

  g_autoptr (ZoeCapture) capture = finish (live);
  g_assert_cmpuint (capture->totals.dropped_zones, >, 0);
  g_assert_cmpuint (capture->totals.zones + capture->totals.dropped_zones, ==, FLOOD);
  g_assert_cmpuint (capture->n_gaps, >, 0);
  g_assert_cmpuint (capture->frames[capture->n_frames - 1].number, ==, FLOOD_FRAMES - 1);

  /* A frame that lost zones would pull the mean down. */
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
  g_assert_cmpuint (report->cpu.frames, >, FLOOD_FRAMES / 10);
  g_assert_cmpfloat_with_epsilon (report->cpu.total.children[0].children[0].calls, FRAME_ZONES, 1e-6);
  check_saved_copy (live, capture);
}

static void
test_stops_reading (Live *live, gconstpointer scenario)
{
  connect_to_program (live);
  run_next_step (live);
  check_gap (live);
}

static void
test_too_late (Live *live, gconstpointer scenario)
{
  run_next_step (live);
  connect_to_program (live);
  check_gap (live);
}

static void
test_never_reads (Live *live, gconstpointer scenario)
{
  connect_to_program (live);
  test_child_succeed (live->program);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add ("/live/late", Live, "batches", set_up, test_late, tear_down);
  g_test_add ("/live/come-back", Live, "batches", set_up, test_come_back, tear_down);
  g_test_add ("/live/killed", Live, "batches", set_up, test_killed, tear_down);
  g_test_add ("/live/stops-reading", Live, "flood", set_up, test_stops_reading, tear_down);
  g_test_add ("/live/too-late", Live, "flood", set_up, test_too_late, tear_down);
  g_test_add ("/live/never-reads", Live, "flood", set_up, test_never_reads, tear_down);
  return g_test_run ();
}
