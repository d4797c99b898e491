#include "support.h"

#include "collector/queue.h"
#include "wire/chunk.h"

#include <pthread.h>

#define BUSY_THREADS 48
#define ZONES_EACH 20000
#define SHORT_THREADS 6000 /* more than can record at once */
#define DEEP 100000

static pthread_barrier_t all_started;

static gpointer
work (gpointer number)
{
  g_autofree char *name = g_strdup_printf ("Worker %d", GPOINTER_TO_INT (number));

  zoe_set_thread_name (name);
  pthread_barrier_wait (&all_started);
  for (int i = 0; i < ZONES_EACH / 2; i++) {
    char job[16];

    ZOE_ZONE ("Job");
    g_snprintf (job, sizeof job, "%d", i % 2000);
    zoe_begin (job);
    zoe_end (job);
  }
  return NULL;
}

TEST_SCENARIO (busy)
{
  GThread *threads[BUSY_THREADS];

  pthread_barrier_init (&all_started, NULL, BUSY_THREADS);
  for (int i = 0; i < BUSY_THREADS; i++)
    threads[i] = g_thread_new (NULL, work, GINT_TO_POINTER (i));
  for (int i = 0; i < BUSY_THREADS; i++)
    g_thread_join (threads[i]);
}

static void
check_worker (const ZoeCapture *capture, int number)
{
  g_autofree char *name = g_strdup_printf ("Worker %d", number);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, name));
  int seen = 0;

  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);

    if (g_str_has_prefix (zone->name, "Zoetrope:"))
      continue;
    g_assert_cmpuint (zone->depth, ==, seen % 2);
    if (zone->depth == 1)
      g_assert_cmpint (g_ascii_strtoll (zone->name, NULL, 10), ==, seen / 2 % 2000);
    seen++;
  }
  g_assert_cmpint (seen, ==, ZONES_EACH);
}

static void
test_busy (gconstpointer setting)
{
  g_autoptr (ZoeCapture) capture = test_record ("busy", TEST_LIST (setting));

  g_assert_cmpuint (capture->n_tracks, ==, BUSY_THREADS);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
  for (int i = 0; i < BUSY_THREADS; i++)
    check_worker (capture, i);
}

static void
on_thread_end (gpointer unused)
{
  ZOE_ZONE ("Destructor");
}

static gpointer
live_briefly (gpointer key)
{
  zoe_begin ("Brief");
  zoe_end ("Brief");
  g_private_set (key, key);
  return NULL;
}

TEST_SCENARIO (short_lived)
{
  static GPrivate key = G_PRIVATE_INIT (on_thread_end);

  for (int i = 0; i < SHORT_THREADS; i++)
    g_thread_join (g_thread_new (NULL, live_briefly, &key));
}

static void
test_short_lived (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("short_lived", NULL);

  g_assert_cmpuint (capture->n_tracks, ==, SHORT_THREADS);
  g_assert_cmpuint (test_count_zones (capture, "Brief"), ==, SHORT_THREADS);
  g_assert_cmpuint (test_count_zones (capture, "Destructor"), ==, SHORT_THREADS);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
}

TEST_SCENARIO (no_slot_left)
{
  while (zoe_queue_open ("Filler") != NULL)
    continue;
  for (int i = 0; i < 5; i++) {
    ZOE_ZONE ("Dropped");
    zoe_marker ("Dropped");
  }
}

static void
test_no_slot_left (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("no_slot_left", NULL);

  g_assert_cmpuint (capture->n_tracks, ==, 4096);
  g_assert_cmpuint (capture->totals.zones, ==, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 5);
}

static void
nest (guint depth)
{
  for (guint i = 0; i < depth; i++)
    zoe_begin ("Level");
  zoe_flush ();
  for (guint i = 0; i < depth; i++)
    zoe_end ("Level");
  ZOE_ZONE ("After");
}

TEST_SCENARIO (deep)
{
  nest (DEEP);
}

TEST_SCENARIO (too_deep)
{
  nest (ZOE_MAX_DEPTH + 10);
}

static void
test_deep (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("deep", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, ==, DEEP + 1);
  for (guint i = 1; i < DEEP; i++) {
    const TestZone *zone = test_zone (zones, i);
    g_assert_cmpuint (zone->depth, ==, i);
    g_assert_true (zone[-1].start <= zone->start && zone->end <= zone[-1].end);
  }
  g_assert_cmpuint (test_zone (zones, DEEP)->depth, ==, 0);
}

static void
test_too_deep (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("too_deep", NULL);

  g_assert_cmpuint (capture->totals.zones, ==, ZOE_MAX_DEPTH + 1);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 10);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/threads/busy/counter", "ZOETROPE_CLOCK=counter", test_busy);
  g_test_add_data_func ("/threads/busy/system", "ZOETROPE_CLOCK=system", test_busy);
  g_test_add_func ("/threads/short-lived", test_short_lived);
  g_test_add_func ("/threads/no-slot-left", test_no_slot_left);
  g_test_add_func ("/threads/deep", test_deep);
  g_test_add_func ("/threads/too-deep", test_too_deep);
  return g_test_run ();
}
