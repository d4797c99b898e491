/* The fast loops must pack exactly the bytes that the event-by-event path does. */
#include "collector/history.h"
#include "collector/replay.h"
#include "collector/sites.h"

#include <glib.h>

#define WORDS 150000

static const ZoeClockLine line = { (uint64_t) 1000 << ZOE_TAG_BITS, (uint64_t) 1 << 31, 0x68a00000, 5000000 };

typedef struct {
  GRand *random;
  GArray *words;
  uint64_t ticks;
} Script;

static void
add_word (Script *script, uint32_t tag)
{
  gint32 longest = g_rand_int_range (script->random, 0, 50) == 0 ? 100000 : 330;
  uint64_t word =
      (script->ticks += (uint64_t) g_rand_int_range (script->random, 0, longest)) << ZOE_TAG_BITS | tag;

  g_array_append_val (script->words, word);
}

static void
add_zones (Script *script, int depth)
{
  uint32_t site = ZOE_FIRST_SITE + (uint32_t) g_rand_int_range (script->random, 0, 6) * 2000;
  gboolean has_children = depth < 20 && g_rand_boolean (script->random);

  for (int repeats = has_children ? 1 : g_rand_int_range (script->random, 1, 40); repeats > 0; repeats--) {
    add_word (script, site << 1);
    for (int children = has_children ? g_rand_int_range (script->random, 1, 4) : 0; children > 0; children--)
      add_zones (script, depth + 1);
    add_word (script, site << 1 | 1);
  }
}

static void
ignore_chunk (void)
{
}

static GByteArray *
pack (const GArray *words, gboolean fast, gsize *taken_fast)
{
  ZoeHistoryMark mark = zoe_arena->newest;
  GByteArray *payloads = g_byte_array_new ();
  const uint64_t *word = (const uint64_t *) words->data, *end = word + words->len;
  ZoeReplay replay;

  zoe_replay_init (&replay, &zoe_arena->slots[0]);
  while (word < end) {
    const uint64_t *next = fast ? zoe_replay_plain (&replay, &line, word, end) : word;

    *taken_fast += (gsize) (next - word);
    if (next < end)
      zoe_replay_measured (&replay, (uint32_t) *next & ((1U << ZOE_TAG_BITS) - 1),
                           zoe_clock_line_ns (&line, zoe_clock_line_offset (&line, *next)));
    word = MIN (next + 1, end);
  }
  zoe_replay_flush (&replay, false);
  zoe_replay_clear (&replay);

  for (ZoeChunkHeader header; mark.sequence < zoe_arena->newest.sequence;) {
    const uint8_t *chunk = zoe_history_next (&mark, &header);
    g_byte_array_append (payloads, chunk + sizeof header, header.size);
  }
  return payloads;
}

static void
test_fast_equals_slow (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (uint64_t));
  Script script = { random, words, 1000 };
  gsize taken_fast = 0;

  g_assert_true (zoe_sites_start () && zoe_arena_begin_run () && zoe_replay_start (ignore_chunk));
  while (words->len < WORDS)
    add_zones (&script, 0);

  g_autoptr (GByteArray) slow = pack (words, FALSE, &taken_fast);
  g_autoptr (GByteArray) fast = pack (words, TRUE, &taken_fast);
  g_assert_cmpuint (taken_fast, >, words->len - 100);
  g_assert_cmpmem (fast->data, fast->len, slow->data, slow->len);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/replay/fast-equals-slow", test_fast_equals_slow);
  return g_test_run ();
}
