/* Flight files whose buffers are sound, and full of the events that are slowest to read. */
#include "support.h"

#include "collector/arena.h"
#include "collector/tags.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>

#define HALT_NOTICE "Some of the last events could not be recovered"

TEST_SCENARIO (is_killed)
{
  zoe_flush ();
  (void) raise (SIGKILL);
}

static ZoeArena *
map_crashed (const char *path)
{
  g_autofree char *variable = g_strconcat ("ZOETROPE_FLIGHT=", path, NULL);
  g_autoptr (TestChild) child = test_scenario_start ("is_killed", TEST_LIST (variable));

  g_assert_cmpint (test_child_wait (child), ==, 128 + SIGKILL);

  int file = open (path, O_RDWR | O_CLOEXEC);
  ZoeArena *arena = mmap (NULL, sizeof *arena, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  g_assert_true (arena != MAP_FAILED);
  close (file);
  return arena;
}

/* Its buffer is the next `size` bytes of the pool, and has `count` words, which are returned. */
static guint64 *
add_thread (ZoeArena *arena, guint index, gsize size, gsize count)
{
  ZoeSlot *slot = &arena->slots[index];
  ZoeBuffer *buffer = (ZoeBuffer *) (arena->pool + index * size);
  guint32 position = (guint32) ((char *) buffer - (char *) slot);

  *buffer = (ZoeBuffer){ (guint32) size };
  *slot = (ZoeSlot){ .state = ZOE_SLOT_ACTIVE, .track = 100 + index, .first_buffer = position };
  slot->writer.cursor = (guint32) (position + sizeof *buffer + count * sizeof (guint64));
  arena->slots_used = index + 1;
  return (guint64 *) (buffer + 1);
}

static gboolean
is_halted (const char *path)
{
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *notices = g_strjoinv ("\n", capture->notices);

  return strstr (notices, HALT_NOTICE) != NULL;
}

/* Each end searches every open zone, and matches none. */
static void
test_stray_ends (void)
{
  g_autofree char *path = test_path ("flight");
  ZoeArena *arena = map_crashed (path);
  const gsize count = ZOE_POOL_SIZE / sizeof (guint64) / 2;

  for (gsize depth = 32; depth <= 1024; depth *= 32) {
    guint64 *words = add_thread (arena, 0, ZOE_POOL_SIZE, count);

    for (gsize i = 0; i < count; i++)
      words[i] = i < depth ? 2 * ZOE_FIRST_SITE : 2 * (ZOE_FIRST_SITE + 1) + 1;
    g_assert_cmpint (is_halted (path), ==, depth == 1024);
  }
  munmap (arena, sizeof *arena);
}

/* One fiber goes round the threads, against the order in which they are read. */
static void
test_fiber_relay (void)
{
  g_autofree char *path = test_path ("flight");
  ZoeArena *arena = map_crashed (path);
  const gsize size = ZOE_POOL_SIZE / ZOE_MAX_SLOTS, run_words = 2 + ZOE_WORDS_OF (ZoeFiberRun),
              laps = (size - sizeof (ZoeBuffer)) / sizeof (guint64) / run_words;

  for (guint threads = ZOE_MAX_SLOTS / 64; threads <= ZOE_MAX_SLOTS; threads *= 64) {
    for (guint i = 0; i < threads; i++) {
      guint64 *words = add_thread (arena, i, size, laps * run_words);

      for (gsize lap = 1; lap <= laps; lap++, words += run_words) {
        words[0] = ZOE_TAG_ENTER_FIBER;
        *(ZoeFiberRun *) (words + 1) = (ZoeFiberRun){ 1, lap * threads - 1 - i };
        words[run_words - 1] = ZOE_TAG_LEAVE_FIBER;
      }
    }
    g_assert_cmpint (is_halted (path), ==, threads == ZOE_MAX_SLOTS);
  }
  munmap (arena, sizeof *arena);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/flight-limits/stray-ends", test_stray_ends);
  g_test_add_func ("/flight-limits/fiber-relay", test_fiber_relay);
  return g_test_run ();
}
