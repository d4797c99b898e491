/* A busy program is killed at any instant, and its flight file is held against what it noted in shared
 * memory. */
#include "flight-support.h"

#include "store/plot.h"

#include <fcntl.h>
#include <sys/mman.h>

#define WORKERS 3
#define DEEPEST 60
#define EVENTS_IN_FRAME 500
#define TEXT_SIZE 60000

/* Each is written after the call that it counts, so the file may have one more. */
typedef struct {
  _Alignas(64) guint64 events;
  guint64 frame_marks;
  guint64 messages;
  guint64 additions;
  guint64 visitors;
} Tally;

typedef struct {
  guint32 seed;
  gboolean fills_ring;
  guint64 limit; /* of a worker's events, raised by the test */
  Tally tallies[WORKERS + 1];
} Truth;

static const char *const names[] = { "A", "B", "C", "D", "E", "F", "G" };
static Truth *truth;

static Truth *
map_truth (const char *path)
{
  int file = open (path, O_RDWR | O_CREAT, 0600);

  g_assert_no_errno (ftruncate (file, sizeof (Truth)));
  Truth *mapped = mmap (NULL, sizeof (Truth), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close (file);
  return mapped;
}

static guint64
load (const guint64 *count)
{
  return __atomic_load_n (count, __ATOMIC_ACQUIRE);
}

static void
count_one (guint64 *count)
{
  __atomic_store_n (count, load (count) + 1, __ATOMIC_RELEASE);
}

/* Returns the name of a zone to begin, or NULL to end one. */
static const char *
next_event (guint64 *state, guint depth)
{
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return depth == 0 || (depth < DEEPEST && *state >> 63) ? names[(*state >> 33) % G_N_ELEMENTS (names)]
                                                         : NULL;
}

static void
end_frame (Tally *tally)
{
  static const char text[TEXT_SIZE] = "Text";

  zoe_frame ();
  count_one (&tally->frame_marks);
  zoe_counter_add ("Count", 1);
  count_one (&tally->additions);
  for (int i = 0; i < (truth->fills_ring ? 4 : 1); i++) {
    zoe_message_sized (ZOE_LOG_INFO, text, truth->fills_ring ? TEXT_SIZE : 4);
    count_one (&tally->messages);
  }
}

static gpointer
work (gpointer number)
{
  int index = GPOINTER_TO_INT (number);
  Tally *tally = &truth->tallies[index];
  guint64 state = truth->seed + (guint64) index;

  zoe_set_thread_name (names[index]);
  for (guint depth = 0;;) {
    const char *name = next_event (&state, depth);

    while (tally->events >= load (&truth->limit))
      g_usleep (1000);
    (name != NULL ? zoe_begin : zoe_end) (name);
    depth += name != NULL ? 1 : -1;
    count_one (&tally->events);
    if (index == 0 && tally->events % EVENTS_IN_FRAME == 0)
      end_frame (tally);
  }
  return NULL;
}

static gpointer
visit (gpointer tally)
{
  put_zones ("Visit", 1);
  count_one (&((Tally *) tally)->visitors);
  return NULL;
}

/* Slots are freed and taken again meanwhile, and passes come far more often than they would. */
TEST_SCENARIO (busy)
{
  truth = map_truth (g_getenv ("TRUTH"));
  zoe_set_info ("scene", "Cave");
  for (int i = 0; i < WORKERS; i++)
    g_thread_new (NULL, work, GINT_TO_POINTER (i));
  for (;; g_usleep (200)) {
    g_thread_join (g_thread_new (NULL, visit, &truth->tallies[WORKERS]));
    if (truth->seed % 2 == 0)
      zoe_flush ();
  }
}

typedef struct {
  const char *name;
  guint depth;
  guint64 ended; /* how many had by then, or G_MAXUINT64 */
} Expected;

/* The zones of that many events, of which the capture may lack the first to finish. */
static gboolean
matches (GArray *zones, guint64 state, guint64 events)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Expected));
  guint open[DEEPEST] = { 0 }, depth = 0, at = 0;
  guint64 ended = 0;

  for (guint64 i = 0; i < events; i++) {
    Expected zone = { next_event (&state, depth), depth, G_MAXUINT64 };

    if (zone.name == NULL) {
      g_array_index (all, Expected, open[--depth]).ended = ++ended;
    } else {
      open[depth++] = all->len;
      g_array_append_val (all, zone);
    }
  }
  if (zones->len > all->len || (!truth->fills_ring && zones->len < all->len))
    return FALSE;

  for (guint i = 0; i < all->len; i++) {
    const Expected *expected = &g_array_index (all, Expected, i);
    if (expected->ended <= all->len - zones->len)
      continue;

    const TestZone *zone = at < zones->len ? test_zone (zones, at++) : NULL;
    if (zone == NULL || *zone->name != *expected->name || zone->depth != expected->depth ||
        ((zone->flags & ZOE_ZONE_UNFINISHED) != 0) != (expected->ended == G_MAXUINT64))
      return FALSE;
  }
  return TRUE;
}

static void
check_worker (const ZoeCapture *capture, int index, gint64 began, gint64 ended)
{
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, names[index]));
  guint64 events = truth->tallies[index].events, state = truth->seed + (guint64) index;
  guint kept = 0;

  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);

    g_assert_true (zone->start >= began && zone->end >= zone->start && zone->end <= ended);
    if (!g_str_has_prefix (zone->name, "Zoetrope: waiting"))
      *test_zone (zones, kept++) = *zone;
  }
  g_array_set_size (zones, kept);
  g_assert_true (matches (zones, state, events) || matches (zones, state, events + 1));
}

static double
find_total (const ZoeCapture *capture)
{
  const ZoeTrack *track = capture->tracks[capture->n_tracks - 1];
  ZoePlot plot = { .n_buckets = 1, .buckets = &(ZoeExtent){ 0 } };

  g_assert_cmpint (track->kind, ==, ZOE_TRACK_SHARED);
  zoe_track_plot_counter (track, track->lanes[0].lane, &plot);
  return plot.whole.last;
}

#define assert_counts(found, noted) g_assert_cmpuint ((found) - (noted), <=, 1)

static void
check_rest (const ZoeCapture *capture)
{
  const Tally *first = &truth->tallies[0];
  guint64 last_frame = capture->frames[capture->n_frames - 1].number;

  assert_counts (last_frame + 2, first->frame_marks);
  g_assert_cmpuint (capture->n_frames, ==, last_frame + 1 - capture->frames[0].number);
  assert_counts ((guint64) find_total (capture), first->additions);
  g_assert_cmpstr (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, "scene"), ==, "Cave");
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
  test_assert_contains (capture->notices[0], CRASH_NOTICE);
  g_assert_false (has_notice (capture, "damaged"));
  if (truth->fills_ring) {
    g_assert_cmpuint (capture->totals.messages * TEXT_SIZE, >, 36 << 20);
    g_assert_cmpuint (capture->totals.messages, <, first->messages);
    return;
  }
  g_assert_cmpuint (capture->frames[0].number, ==, 0);
  assert_counts (capture->totals.messages, first->messages);
  assert_counts (capture->totals.counter_samples, first->additions);
  assert_counts (test_count_zones (capture, "Visit"), truth->tallies[WORKERS].visitors);
}

static void
await_events (guint64 events)
{
  for (int i = 0; i < WORKERS; i++)
    while (load (&truth->tallies[i].events) < events)
      g_usleep (50);
}

static void
kill_and_check (gboolean fills_ring, guint64 events)
{
  g_autofree char *path = test_path ("flight"), *truth_path = test_path ("truth");
  g_autofree char *variable = g_strconcat ("TRUTH=", truth_path, NULL);
  gint64 began = zoe_now ();

  truth = map_truth (truth_path);
  *truth = (Truth){ (guint32) g_test_rand_int (), fills_ring, events };
  g_autoptr (TestChild) child = start_flight ("busy", path, variable);

  await_events (events);
  if (fills_ring) {
    __atomic_store_n (&truth->limit, 3 * events, __ATOMIC_RELEASE);
    g_autoptr (ZoeCapture) running = test_load (path);
    g_assert_true (has_notice (running, "still running"));
    g_assert_false (has_notice (running, "damaged"));
  }
  __atomic_store_n (&truth->limit, 3 * events + 400000, __ATOMIC_RELEASE);
  g_usleep ((gulong) g_test_rand_int_range (1000, 12000));
  kill_child (child);

  g_autoptr (ZoeCapture) capture = test_load (path);
  for (int i = 0; i < WORKERS; i++)
    check_worker (capture, i, began, zoe_now ());
  check_rest (capture);
  munmap (truth, sizeof *truth);
  unlink (path);
}

static void
test_any_instant (void)
{
  for (int i = 0; i < (g_test_thorough () ? 300 : 30); i++)
    kill_and_check (FALSE, (guint64) 4 * EVENTS_IN_FRAME);
}

static void
test_while_evicting (void)
{
  for (int i = 0; i < (g_test_thorough () ? 30 : 3); i++)
    kill_and_check (TRUE, (guint64) 240 * EVENTS_IN_FRAME);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/kills/any-instant", test_any_instant);
  g_test_add_func ("/kills/while-evicting", test_while_evicting);
  return g_test_run ();
}
