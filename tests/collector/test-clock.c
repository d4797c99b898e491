/* The map from ticks to nanoseconds, on a made-up counter of three ticks a nanosecond. */
#include "collector/clock.h"

#include <glib.h>

#define MS ((gint64) 1000000)
#define HOUR (3600000 * MS)

static guint64 ticks;
static gint64 ns;

static void
advance (gint64 by_ticks, gint64 by_ns)
{
  ticks += (guint64) by_ticks;
  ns += by_ns;
  zoe_clock_add_anchor_at (ticks, ns);
}

static void
run_for (gint64 time)
{
  advance (3 * time, time);
}

/* The low bits of the ticks wrap between the last two anchors. */
static void
start (void)
{
  g_assert_true (zoe_arena_create () && zoe_arena_begin_run ());
  ticks = ((guint64) 5 << (64 - ZOE_TAG_BITS)) - 90 * MS;
  ns = HOUR;
  run_for (0);
  run_for (20 * MS);
  run_for (20 * MS);
}

static gint64
convert (guint64 at)
{
  ZoeClockLine line;
  return zoe_clock_convert (at << ZOE_TAG_BITS | 0x2aaaaa, &line);
}

static void
assert_near (guint64 anchor_ticks, gint64 anchor_ns, gint64 distance)
{
  g_assert_cmpint (ABS (convert (anchor_ticks + (guint64) (3 * distance)) - (anchor_ns + distance)), <=, 2);
}

static void
test_steady (void)
{
  start ();
  for (gint64 before = 0; before <= 40 * MS; before += 100003)
    assert_near (ticks, ns, -before);
  g_assert_cmpint (convert (ticks + 1000), ==, ns);
  g_assert_cmpint (convert (ticks - 200 * MS), ==, HOUR);
}

static void
test_monotonic_under_jitter (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  start ();
  guint64 first = ticks;
  for (int i = 0; i < 2 * ZOE_ANCHORS; i++) {
    gint64 step = g_rand_int_range (random, 200, i % 2 ? 2000 : 2000000);
    advance (3 * step + g_rand_int_range (random, -300, 300), step);
    g_assert_cmpint (convert (ticks), ==, ns);
    g_assert_cmpint (convert (ticks - 1), >=, ns - 2);
  }

  gint64 previous = 0;
  for (guint64 at = first; at <= ticks; at += (guint64) g_rand_int_range (random, 1, 8000)) {
    g_assert_cmpint (convert (at), >=, previous);
    previous = convert (at);
  }
}

/* Words written just before and just after a break must both keep their place. */
static void
check_break (gint64 by_ticks, gint64 by_ns)
{
  start ();
  guint64 ticks_before = ticks;
  gint64 ns_before = ns;

  advance (by_ticks, by_ns);
  assert_near (ticks_before, ns_before, -MS);
  assert_near (ticks_before, ns_before, MS);
  assert_near (ticks, ns, -MS);

  run_for (20 * MS);
  assert_near (ticks_before, ns_before, MS);
  assert_near (ticks, ns, -21 * MS);
  assert_near (ticks, ns, -5 * MS);
}

static void
test_long_stop (void)
{
  check_break (9 * MS * 1000, 3 * MS * 1000);
  check_break (30 * HOUR, 10 * HOUR);
}

static void
test_counter_jumps (void)
{
  check_break (3 * HOUR, 20 * MS);
  check_break (-HOUR, 20 * MS);
}

static void
test_new_rate (void)
{
  start ();
  advance (40 * MS, 20 * MS);
  advance (40 * MS, 20 * MS);
  g_assert_cmpint (convert (ticks - 10 * MS), ==, ns - 5 * MS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/clock/steady", test_steady);
  g_test_add_func ("/clock/monotonic-under-jitter", test_monotonic_under_jitter);
  g_test_add_func ("/clock/long-stop", test_long_stop);
  g_test_add_func ("/clock/counter-jumps", test_counter_jumps);
  g_test_add_func ("/clock/new-rate", test_new_rate);
  return g_test_run ();
}
