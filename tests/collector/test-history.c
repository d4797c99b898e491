#include "collector/history.h"

#include <glib.h>

static void
add_chunk (gsize size)
{
  guint64 sequence = zoe_arena->newest.sequence;

  memset (zoe_history_reserve (size), (int) (sequence % 3), size);
  zoe_history_commit ((ZoeChunkHeader){ .kind = ZOE_CHUNK_THREAD, .zones = 2, .last = (gint64) sequence },
                      size);
}

static void
check_ring (void)
{
  ZoeHistoryMark mark = zoe_arena->oldest;

  g_assert_cmpuint (mark.zones, ==, 2 * (mark.sequence - 1));
  if (mark.sequence > 1) {
    g_assert_cmpint (zoe_arena->evicted_until, ==, (gint64) mark.sequence - 1);
    g_assert_cmpuint (zoe_arena->newest.position - mark.position, >, ZOE_HISTORY_SIZE / 4 * 3);
  }
  while (mark.sequence < zoe_arena->newest.sequence) {
    ZoeChunkHeader header;
    const guint8 *chunk = zoe_history_next (&mark, &header);

    g_assert_true (zoe_chunk_header_is_sound (&header));
    g_assert_true (zoe_chunk_payload_is_sound (&header, chunk + sizeof header));
    g_assert_cmpuint (header.sequence, ==, mark.sequence - 1);
  }
  g_assert_cmpuint (mark.position, ==, zoe_arena->newest.position);
}

static gsize
room_for_payload (void)
{
  return ZOE_HISTORY_SIZE - zoe_arena->newest.position % ZOE_HISTORY_SIZE - sizeof (ZoeChunkHeader);
}

/* Each lap ends with a chunk that fits exactly, leaves less than a header, or just fails to fit. */
static void
test_wrap (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  const gssize left_over[] = { 0, 1, -1, 63, 64, 0 };

  g_assert_true (zoe_arena_create () && zoe_arena_begin_run ());
  for (gsize lap = 0; lap < G_N_ELEMENTS (left_over); lap++) {
    while (room_for_payload () > 2000000)
      add_chunk ((gsize) g_rand_int_range (random, 0, 1000000));
    add_chunk (room_for_payload () - (gsize) left_over[lap]);
    check_ring ();
    add_chunk (8);
    check_ring ();
  }
  g_assert_cmpuint (zoe_arena->newest.position / ZOE_HISTORY_SIZE, ==, G_N_ELEMENTS (left_over));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/wrap", test_wrap);
  return g_test_run ();
}
