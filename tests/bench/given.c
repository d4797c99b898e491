#include "given.h"

#include "workload.h"

#include <pthread.h>
#include <zoetrope.h>

#define FEW_THREADS 4
#define FRAMES 10

static int lengths[LENGTHS];
static char names[NAMES][16];
static long zones_a_thread;
static bool has_few_paths;

static int64_t
step (Walker *walker)
{
  return walker->time += 20 + next_random (walker) % 40;
}

static void
give_tree (Walker *walker, int level, uint32_t above)
{
  int children = count_children (walker, level);
  uint32_t name =
      has_few_paths ? (2 * above + 1 + next_random (walker) % 2) % NAMES : next_random (walker) % NAMES;

  walker->zones++;
  zoe_begin_at (names[name], step (walker));
  if (children == 0)
    walker->time += lengths[next_random (walker) % LENGTHS];
  for (int i = 0; i < children; i++)
    give_tree (walker, level + 1, name);
  zoe_end_at (NULL, step (walker));
}

static void *
run_thread (void *data)
{
  Walker walker = { *(const uint64_t *) data, 0, 0 };
  bool marks_frames = walker.random == 0;
  long zones_a_frame = zones_a_thread / FRAMES < ZONES_A_FRAME ? zones_a_thread / FRAMES + 1 : ZONES_A_FRAME;

  while (walker.zones < zones_a_thread) {
    if (marks_frames)
      zoe_frame_at (walker.time);
    for (long until = walker.zones + zones_a_frame; walker.zones < until;)
      give_tree (&walker, 0, 0);
  }
  return NULL;
}

static void
give_on_threads (long zones, long count)
{
  pthread_t threads[FEW_THREADS];
  uint64_t seeds[FEW_THREADS];

  draw_lengths (lengths);
  zones_a_thread = zones / count;
  for (int i = 0; i < NAMES; i++)
    (void) snprintf (names[i], sizeof names[i], "Zone %03d", i);
  for (long first = 0; first < count; first += FEW_THREADS) {
    for (int i = 0; i < FEW_THREADS; i++) {
      seeds[i] = (uint64_t) (first + i);
      pthread_create (&threads[i], NULL, run_thread, &seeds[i]);
    }
    for (int i = 0; i < FEW_THREADS; i++)
      pthread_join (threads[i], NULL);
  }
}

void
give_irregular (long zones)
{
  give_on_threads (zones, FEW_THREADS);
}

void
give_paths (long zones)
{
  has_few_paths = true;
  give_on_threads (zones, FEW_THREADS);
}

void
give_threads (long zones)
{
  has_few_paths = true;
  give_on_threads (zones, zones / 1000 + 1);
}

void
give_names (long zones)
{
  Walker walker = { 1, 0, 0 };
  char name[32];

  for (long i = 0; i < zones; i++) {
    if (i % (zones / FRAMES) == 0)
      zoe_frame_at (walker.time);
    (void) snprintf (name, sizeof name, "Entity %u update",
                     next_random (&walker) % (uint32_t) (zones / FRAMES));
    zoe_begin_at (name, step (&walker));
    zoe_end_at (NULL, step (&walker));
  }
  zoe_frame_at (walker.time);
}

void
give_deep (long zones)
{
  Walker walker = { 1, 0, 0 };

  for (int frame = 0; frame < FRAMES; frame++) {
    zoe_frame_at (walker.time);
    for (long i = 0; i < zones / FRAMES; i++)
      zoe_begin_at (i % 3 == 0 ? "Visit" : "Descend", step (&walker));
    for (long i = 0; i < zones / FRAMES; i++)
      zoe_end_at (NULL, step (&walker));
  }
  zoe_frame_at (walker.time);
}

/* Counters take no time of the program's, so these zones are lived. */
void
give_details (long zones)
{
  Walker walker = { 1, 0, 0 };

  for (long i = 0; i < zones; i++) {
    if (i % 1000 == 0)
      zoe_frame ();
    ZOE_ZONE_WITH ("Draw", ZOE_UINT ("triangles", next_random (&walker) % 50000),
                   ZOE_DOUBLE ("distance", next_random (&walker) / 1e6),
                   ZOE_TEXT ("material", i % 3 == 0 ? "Brushed steel" : "Oak"));
    zoe_counter_add (i % 2 == 0 ? "Draw calls" : "Uploads", 1);
  }
}

void
give_frames (long zones)
{
  Walker walker = { 1, 0, 0 };

  for (long i = 0; i < zones; i++) {
    zoe_frame_at (walker.time);
    zoe_begin_at (i % 2 == 0 ? "Tick" : "Tock", step (&walker));
    walker.time += next_random (&walker) % 1000 == 0 ? 5000 : 0;
    zoe_end_at (NULL, step (&walker));
  }
}

void
give_events (long zones)
{
  ZoeGraphLog *graph = zoe_graph_new ("Rig");
  ZoeLock lock = ZOE_LOCK_INIT ("Assets");

  for (uint64_t i = 0; i < (uint64_t) zones / 5; i++) {
    uint64_t node = i % ((uint64_t) zones / 100);

    if (i % 200 == 0)
      zoe_frame ();
    zoe_async_begin ("Load", i);
    zoe_flow_begin ("Job", i);
    zoe_message_format (ZOE_LOG_INFO, "Loading asset %lu", (unsigned long) i);
    zoe_lock_waiting (&lock);
    zoe_lock_acquired (&lock);
    zoe_lock_released (&lock);

    ZOE_GRAPH_SPAN (graph, node, "Joint", ZOE_PHASE_EVALUATE);
    zoe_graph_computed (graph, node, "Joint");
    zoe_flow_end (i);
    if (i >= 8)
      zoe_async_end ("Load", i - 8);
  }
  zoe_graph_free (graph);
}
