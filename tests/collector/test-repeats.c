/* The loops for repeated zones, with and without vectors, against one word at a time. */
#include "collector/encoding/repeats.h"

#include <glib.h>

#define MOST_WORDS 80
#define ROUNDS 20000
#define SITE 0x123

static int
roll (GRand *random, int sides)
{
  return g_rand_int_range (random, 0, sides);
}

/* Ticks of a tenth of a nanosecond to four, on lines that are short or pass 2^31 and 2^32 ticks. */
static ZoeClockLine
make_line (GRand *random, guint64 *offset)
{
  const guint64 starts[] = { 0, 1000000, (1U << 31) - 500, G_MAXUINT32 - 500 };
  guint64 scale = (guint64) (g_rand_double_range (random, 0.1, roll (random, 4) == 0 ? 4 : 1) * 0x1p32);

  *offset = starts[roll (random, scale >> 31 != 0 ? 2 : 4)];
  return (ZoeClockLine){ (guint64) g_rand_int (random) << 32, *offset + 1 + (guint64) roll (random, 8000),
                         scale, g_rand_int (random) };
}

/* Now and then one has another tag, comes late, or goes back in time. */
static guint64
make_word (GRand *random, const ZoeClockLine *line, guint64 *offset, guint32 tag)
{
  int oddity = roll (random, 300);

  *offset += (guint64) (oddity == 0 ? -50 : oddity == 1 ? roll (random, 1500) : roll (random, 32));
  if (oddity == 2)
    *offset += (guint64) 1 << (30 + roll (random, 12));
  return line->first_word + (*offset << ZOE_TAG_BITS) + (oddity == 3 ? tag ^ 1U << roll (random, 22) : tag);
}

/* Returns how many zones are repeats. */
static gsize
find_codes (const ZoeClockLine *line, gint64 time, const guint64 *words, gsize count, guint8 *codes)
{
  gsize i = 0;

  for (; i < count; i++) {
    guint64 offset = zoe_clock_line_offset (line, words[i]);
    gint64 step = zoe_clock_line_ns (line, offset) - time;

    if (words[i] % (1 << ZOE_TAG_BITS) != 2 * (gsize) SITE + i % 2 || offset >= line->ticks || step < 0 ||
        step >= ZOE_CODE_TWO_BYTES)
      break;
    codes[i] = (guint8) step;
    time += step;
  }
  return i / 2;
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree ZoePacker *packer = g_new (ZoePacker, 1);
  guint long_runs = 0;

  for (int round = 0; round < ROUNDS; round++) {
    guint64 offset, words[MOST_WORDS];
    guint8 codes[MOST_WORDS];
    const ZoeClockLine line = make_line (random, &offset);
    gint64 time = zoe_clock_line_ns (&line, offset);
    gsize count = (gsize) roll (random, MOST_WORDS + 1);

    for (gsize i = 0; i < count; i++)
      words[i] = make_word (random, &line, &offset, 2 * (gsize) SITE + i % 2);
    gsize zones = find_codes (&line, time, words, count, codes);

    zoe_packer_start (packer, time, NULL, 0);
    g_assert_cmpint (zoe_repeats_pack (packer, &line, SITE, words, words + count) - words, ==, 2 * zones);
    for (gsize i = 0; i < 2 * zones; i++) {
      g_assert_cmpuint ((i % 2 == 0 ? packer->begins : packer->ends)[i / 2], ==, codes[i]);
      time += codes[i];
    }
    g_assert_cmpint (packer->cursor.time, ==, time);
    long_runs += zones >= 8;
  }
  g_assert_cmpuint (long_runs, >, ROUNDS / 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/repeats/random", test_random);
  return g_test_run ();
}
