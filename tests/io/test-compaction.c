/* A saved capture joins the stream's small chunks, and must hold exactly the same. */
#include "collector/queue.h"
#include "support.h"

#include <glib/gstdio.h>

static void
play_thread (GRand *random, int passes, ZoeQueue *queue)
{
  static const char *const names[] = { "A", "B", "C", "D" };
  gint64 time = zoe_now ();
  int depth = 0;

  for (int pass = 0; pass < passes; pass++) {
    int bias = g_rand_int_range (random, 0, 101); /* so that some passes are long runs of ends */

    for (int left = g_rand_int_range (random, 0, 30); left > 0; left--) {
      const char *name = names[g_rand_int_range (random, 0, 4)];

      time += g_rand_int_range (random, 0, 2 << g_rand_int_range (random, 0, 20));
      if (g_rand_int_range (random, 0, 100) >= bias) {
        zoe_begin_at (name, time);
        depth++;
      } else if (depth > 0) {
        zoe_end_at (NULL, time);
        depth--;
      }
      if (left % 11 == 0)
        zoe_marker_at (name, time);
      if (left % 13 == 0)
        zoe_counter_add (name, left);
      if (left % 17 == 0 && queue != NULL) {
        zoe_frame_at (time);
        zoe_queue_put (queue, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, zoe_queue_site (name), 0, time, 0, 0 });
        zoe_queue_put (queue, &(ZoeRecord){ ZOE_RECORD_GPU_SETTLED, .time = time });
      }
    }
    zoe_flush ();
  }
}

static gpointer
play_worker (gpointer unused)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  play_thread (random, 300, NULL);
  zoe_set_thread_name ("Named late");
  return NULL;
}

TEST_SCENARIO (trickle)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GThread *worker = g_thread_new (NULL, play_worker, NULL);

  play_thread (random, 700, zoe_queue_open ("Queue"));
  g_thread_join (worker);
}

static goffset
size_of (const char *path)
{
  GStatBuf status;

  g_assert_cmpint (g_stat (path, &status), ==, 0);
  return status.st_size;
}

static void
check_copy (const char *original, const char *copy)
{
  g_autoptr (ZoeSession) session = test_load_session (original);
  g_autoptr (ZoeCapture) before = test_session_capture (session);

  g_assert_true (zoe_session_save (session, copy, NULL, NULL));
  g_autoptr (ZoeCapture) after = test_load (copy);
  g_autofree char *expected = test_describe (before), *found = test_describe (after);

  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpint (after->complete, ==, before->complete);
  g_assert_cmpuint (after->n_settled_frames, ==, before->n_settled_frames);
  g_assert_cmpmem (after->gpu_times, after->n_gpu_times * sizeof (gint64), before->gpu_times,
                   before->n_gpu_times * sizeof (gint64));
}

static void
test_same_and_smaller (void)
{
  g_autofree char *original = test_record_file ("trickle", NULL);
  g_autofree char *copy = test_path ("copy.zoe"), *second_copy = test_path ("second-copy.zoe");

  check_copy (original, copy);
  check_copy (copy, second_copy);
  g_assert_cmpint (size_of (copy), <, size_of (original) / 4);
}

static void
test_cut_and_damaged (void)
{
  g_autofree char *original = test_record_file ("trickle", NULL), *copy = test_path ("copy.zoe");
  g_autoptr (GBytes) whole = test_read_file (original);
  gsize size = g_bytes_get_size (whole);

  for (gsize tenth = 1; tenth < 10; tenth++) {
    g_autofree guint8 *bytes = g_memdup2 (g_bytes_get_data (whole, NULL), size);

    bytes[size * tenth / 20] ^= tenth % 2;
    g_autofree char *flawed = test_write_file ("flawed.zoe", bytes, (gssize) (size * tenth / 10));
    check_copy (flawed, copy);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/compaction/same-and-smaller", test_same_and_smaller);
  g_test_add_func ("/compaction/cut-and-damaged", test_cut_and_damaged);
  return g_test_run ();
}
