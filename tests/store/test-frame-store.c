/* The store's signal, its memory cap, and the spool behind it. */
#include "model.h"
#include "store/sample.h"
#include "store/walk.h"
#include "support.h"

#include <glib/gstdio.h>

#define CAP ((guint64) 1 << 20)
#define LIVE_ZONES 1500000

static void
count_change (ZoeFrameStore *store, guint *changes)
{
  ++*changes;
}

static guint64
memory_used (ZoeSession *session)
{
  guint64 used;
  g_object_get (zoe_session_get_store (session), "memory-used", &used, NULL);
  return used;
}

static void
test_changes_are_coalesced (void)
{
  ZoeFrameStore *store = zoe_frame_store_new ();
  ZoeCapture *last = NULL;
  guint changes = 0;

  g_signal_connect (store, "changed", G_CALLBACK (count_change), &changes);
  for (int i = 0; i < 5; i++)
    zoe_frame_store_publish (store, last = zoe_capture_new ());
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  g_autoptr (ZoeCapture) capture = NULL;
  g_object_get (store, "capture", &capture, NULL);
  g_assert_cmpuint (changes, ==, 1);
  g_assert_true (capture == last);

  zoe_frame_store_publish (store, zoe_capture_new ());
  g_assert_finalize_object (store);
  g_assert_false (g_main_context_iteration (NULL, FALSE));
}

static void
test_zones_come_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Model) model = model_new (random, (ModelShape){ 600000, 1, 60000 }, CAP);
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  const ModelZone *early = model_zone (model, 1000);
  ZoeBucket bucket;
  ZoeRowSample sample = { early->start, 0, 1, &bucket, wide };
  guint changes = 0;

  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_signal_connect (zoe_session_get_store (model->session), "changed", G_CALLBACK (count_change), &changes);
  g_assert_cmpuint (memory_used (model->session), <=, CAP);
  g_assert_cmpuint (memory_used (model->session), >, CAP / 2);

  zoe_track_sample_row (model->track, (ZoeRowKey){ 0, 0 }, &sample);
  g_assert_true (sample.is_coarse);
  while (sample.is_coarse) {
    changes = 0;
    while (changes == 0)
      g_main_context_iteration (NULL, TRUE);
    zoe_track_sample_row (model->track, (ZoeRowKey){ 0, 0 }, &sample);
  }
  g_assert_cmpuint (wide->len, ==, 1);
  g_assert_cmpint (g_array_index (wide, ZoeZone, 0).end, ==, early->end);
  g_assert_cmpuint (memory_used (model->session), <=, CAP);
}

static void
test_changed_file_is_noticed (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Model) model = model_new (random, (ModelShape){ 1000, 4, 100 }, 0);
  g_autoptr (ZoeWalk) walk = zoe_walk_new (model->track, 0);
  g_autoptr (GError) error = NULL;
  ZoeZone zone;
  guint32 depth;

  g_assert_cmpint (truncate (model->path, 100), ==, 0);
  g_assert_false (zoe_walk_next (walk, &zone, &depth, &error));
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_DAMAGED);
  test_assert_contains (error->message, "changed since it was opened");
}

/* Passes of every size, so that small segments are made and merged. It marks no frames. */
TEST_SCENARIO (server)
{
  test_scenario_pause ();
  zoe_begin_at ("Serve", 0);
  for (gint64 i = 0, next_flush = 0; i < LIVE_ZONES; i++) {
    zoe_begin_at ("Request", 1000 * i);
    zoe_end_at (NULL, 1000 * i + i % 997);
    if (i == next_flush) {
      zoe_flush ();
      g_usleep (2000);
      next_flush += 1 + i % 15013;
    }
  }
  zoe_end_at ("Serve", (gint64) 1000 * LIVE_ZONES);
}

static void
check_server_zones (const ZoeCapture *capture)
{
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, ==, MIN (capture->totals.zones, LIVE_ZONES + 1));
  for (guint i = 1; i < zones->len; i++) {
    gboolean is_open =
        !capture->complete && i + 1 == zones->len && test_zone (zones, i)->flags & ZOE_ZONE_UNFINISHED;

    g_assert_cmpint (test_zone (zones, i)->end, ==, (gint64) 1000 * (i - 1) + (is_open ? 0 : (i - 1) % 997));
    g_assert_cmpuint (test_zone (zones, i)->depth, ==, 1);
  }
}

static gpointer
receive (gpointer session)
{
  return GINT_TO_POINTER (zoe_session_receive (session, NULL, NULL));
}

static void
test_live_stream_past_the_cap (void)
{
  g_autofree char *address = NULL, *saved = test_path ("saved.zoe");
  g_autoptr (TestChild) child = test_scenario_start_listening ("server", &address);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  ZoeCapture *capture = test_session_capture (session);

  g_object_set (zoe_session_get_store (session), "memory-cap", CAP, NULL);
  g_assert_true (zoe_session_connect (session, address, NULL, NULL));
  GThread *receiver = g_thread_new ("receiver", receive, session);
  test_child_resume (child);

  /* Each snapshot on the way is a true prefix, read while the receiver goes on. */
  while (!capture->complete) {
    g_main_context_iteration (NULL, TRUE);
    zoe_capture_unref (capture);
    capture = test_session_capture (session);
    g_assert_cmpuint (memory_used (session), <=, CAP);
    if (capture->n_tracks > 0)
      check_server_zones (capture);
  }
  g_assert_true (g_thread_join (receiver));
  g_assert_cmpuint (capture->totals.zones, ==, LIVE_ZONES + 1);
  zoe_capture_unref (capture);

  g_assert_true (zoe_session_save (session, saved, NULL, NULL));
  g_autoptr (ZoeCapture) reopened = test_load (saved);
  g_assert_cmpuint (reopened->totals.zones, ==, LIVE_ZONES + 1);
  check_server_zones (reopened);
  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/frame-store/changes-are-coalesced", test_changes_are_coalesced);
  g_test_add_func ("/frame-store/zones-come-back", test_zones_come_back);
  g_test_add_func ("/frame-store/changed-file-is-noticed", test_changed_file_is_noticed);
  g_test_add_func ("/frame-store/live-stream-past-the-cap", test_live_stream_past_the_cap);
  return g_test_run ();
}
