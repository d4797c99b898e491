/* The preload library, whose path is the argument. */
#include "expect.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/wait.h>

#define THREADS 4
#define BLOCKS 100000

static const char *const *preloaded;

static void *
keep (void *block)
{
  __asm__ volatile("" : : "r"(block) : "memory");
  return block;
}

TEST_SCENARIO (family)
{
  static volatile size_t too_much = SIZE_MAX / 2;
  void *blocks[7] = { 0 };
  size_t size = 0;

  zoe_set_thread_name ("Main");
  zoe_begin ("Allocates");
  blocks[0] = keep (malloc (100));
  blocks[1] = keep (calloc (10, 100));
  blocks[2] = keep (aligned_alloc (64, 640));
  blocks[3] = keep (memalign (128, 10));
  blocks[4] = keep (strdup ("text"));
  blocks[5] = keep (reallocarray (NULL, 3, 100));
  g_assert_cmpint (posix_memalign (&blocks[6], 256, 10), ==, 0);
  zoe_end (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    size += malloc_usable_size (blocks[i]);

  zoe_begin ("Fails");
  g_assert_null (keep (malloc (too_much)));
  g_assert_cmpint (errno, ==, ENOMEM);
  void *moved = keep (realloc (blocks[0], too_much));
  g_assert_null (moved);
  free (keep (NULL));
  zoe_end (NULL);

  zoe_begin ("Frees");
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    free (keep (blocks[i]));
  zoe_end (NULL);

  ZOE_TIME ("Grows", free (keep (realloc (keep (malloc (10)), 5000))));

  zoe_begin ("Collector's own");
  for (int i = 0; i < 3000; i++) {
    char name[16];

    g_snprintf (name, sizeof name, "%d", i);
    zoe_marker (name);
  }
  zoe_set_thread_name ("Main");
  zoe_message_format (ZOE_LOG_INFO, "%2000d", 1);
  zoe_fiber_free (zoe_fiber_new ("Fiber"));
  zoe_graph_free (zoe_graph_new ("Graph"));
  zoe_flush ();
  zoe_end (NULL);
  test_scenario_tell ((gint64) size);
}

static void
test_family (void)
{
  g_autofree char *path = test_path ("family.zoe");
  g_autoptr (TestChild) child = test_scenario_start_recording ("family", path, preloaded);
  int size = (int) test_child_read_number (child);
  g_autofree char *allocated = g_strdup_printf ("allocations=7 allocated=%d", size),
                  *freed = g_strdup_printf ("frees=7 freed=%d", size);

  test_child_succeed (child);
  g_autoptr (ZoeCapture) capture = test_load (path);
  const char *grown = find_zone (capture, "Main", "Grows").details;
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "allocations"), ==, "malloc");
  assert_details (capture, "Main", "Allocates", allocated);
  assert_details (capture, "Main", "Frees", freed);
  assert_details (capture, "Main", "Fails", "");
  assert_details (capture, "Main", "Collector's own", "");
  g_assert_cmpint (number_in (grown, "allocations"), ==, 2);
  g_assert_cmpint (number_in (grown, "allocated"), ==, number_in (grown, "freed"));
}

static void
churn (int count)
{
  for (int i = 0; i < count; i++)
    free (keep (malloc (24)));
}

static void
on_late_exit (void *key)
{
  churn (10);
  pthread_setspecific (*(pthread_key_t *) key, key); /* so that it also runs after the collector's */
}

static gpointer
work (gpointer key)
{
  pthread_setspecific (*(pthread_key_t *) key, key);
  ZOE_TIME ("Churn", churn (BLOCKS));
  return NULL;
}

TEST_SCENARIO (threads_and_forks)
{
  static pthread_key_t key;
  GThread *threads[THREADS];

  pthread_key_create (&key, on_late_exit);
  ZOE_ZONE ("Forks");
  for (int i = 0; i < THREADS; i++)
    threads[i] = g_thread_new (NULL, work, &key);
  for (int i = 0, status; i < 10; i++) {
    pid_t child = fork ();

    if (child == 0) {
      churn (BLOCKS);
      _exit (0);
    }
    g_assert_cmpint (waitpid (child, &status, 0), ==, child);
    g_assert_cmpint (status, ==, 0);
  }
  for (int i = 0; i < THREADS; i++)
    g_thread_join (threads[i]);
}

static void
test_threads_and_forks (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("threads_and_forks", preloaded);

  g_assert_cmpuint (capture->n_tracks, ==, THREADS + 1);
  for (gsize i = 1; i <= THREADS; i++) {
    g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[i]);

    g_assert_cmpint (number_in (test_zone (zones, 0)->details, "allocations"), ==, BLOCKS);
    g_assert_cmpint (number_in (test_zone (zones, 0)->details, "frees"), ==, BLOCKS);
  }
}

static void
test_unmarked_program (void)
{
  if (g_getenv ("QEMU_LD_PREFIX") != NULL) {
    g_test_skip ("the shell is not of the emulated architecture");
    return;
  }

  g_autoptr (TestChild) child =
      test_run (TEST_LIST ("sh", "-c", "echo b a | tr ' ' '\\n' | sort"), preloaded);

  g_assert_cmpstr (child->err, ==, "");
  g_assert_cmpstr (child->out, ==, "a\nb\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);

  g_autofree char *setting = g_strconcat ("LD_PRELOAD=", argv[1], NULL);
  preloaded = TEST_LIST (setting);
  g_test_add_func ("/malloc/family", test_family);
  g_test_add_func ("/malloc/threads-and-forks", test_threads_and_forks);
  g_test_add_func ("/malloc/unmarked-program", test_unmarked_program);
  return g_test_run ();
}
