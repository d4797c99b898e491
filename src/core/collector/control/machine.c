#include "collector/control/machine.h"

#include "collector/clock.h"
#include "collector/control/facts.h"
#include "collector/platform.h"
#include "collector/sites.h"
#include "collector/zones.h"

#include <stdio.h>

#define ROUNDS 5 /* the fastest counts, since any may be interrupted */
#define ZONES_IN_ROUND 256
#define MOST_WORDS_IN_ZONE 8
#define STEPS 32
#define MOST_READINGS_IN_STEP 100000

/* Takes the place of a thread's slot, so that the code under test is the code that programs run. */
static struct {
  ZoeSlot slot;
  ZoeBuffer buffer;
  uint64_t words[(ZONES_IN_ROUND + 1) * MOST_WORDS_IN_ZONE];
} scratch;

static void
empty_scratch (void)
{
  scratch.buffer.size = sizeof scratch.buffer + sizeof scratch.words;
  scratch.slot.buffer = (uint32_t) ((char *) &scratch.buffer - (char *) &scratch.slot);
  scratch.slot.writer = (ZoeWriter){ scratch.slot.buffer + (uint32_t) sizeof scratch.buffer,
                                     zoe_clock_uses_counter ? scratch.slot.buffer + scratch.buffer.size : 0 };
}

static void
put_plain_zones (void)
{
  for (int i = 0; i < ZONES_IN_ROUND; i++) {
    zoe_put (ZOE_SITE_STALL << 1);
    zoe_put (ZOE_SITE_STALL << 1 | 1);
  }
}

static void
put_precise_zones (void)
{
  for (int i = 0; i < ZONES_IN_ROUND; i++)
    zoe_precise_rehearse ();
}

static double
time_zone (void (*put_zones) (void))
{
  ZoeWriter *own = zoe_writer;
  int64_t fastest = INT64_MAX;

  zoe_writer = &scratch.slot.writer;
  for (int round = 0; round < ROUNDS; round++) {
    empty_scratch ();

    int64_t began = zoe_now ();
    put_zones ();
    int64_t took = zoe_now () - began;
    fastest = took < fastest ? took : fastest;
  }
  zoe_writer = own;
  return (double) fastest / ZONES_IN_ROUND;
}

/* The least that two readings differ by, in ticks. */
static uint64_t
find_step (void)
{
  uint64_t least = 0;

  for (int i = 0; i < STEPS; i++) {
    uint64_t first = zoe_clock_ticks (), next = first;

    for (int j = 0; j < MOST_READINGS_IN_STEP && next == first; j++)
      next = zoe_clock_ticks ();
    if (next > first && (least == 0 || next - first < least))
      least = next - first;
  }
  return least;
}

/* Not with %f, which goes by the locale. */
static void
set_number (const char *key, double value)
{
  unsigned long long hundredths = (unsigned long long) (value * 100 + 0.5);
  char text[32];

  (void) snprintf (text, sizeof text, "%llu.%02llu", hundredths / 100, hundredths % 100);
  zoe_set_info (key, text);
}

void
zoe_machine_describe (void)
{
  static bool is_described;
  char cpu[ZOE_CPU_NAME_SIZE];

  if (is_described)
    return;

  int64_t began = zoe_now ();
  uint64_t first_tick = zoe_clock_ticks (), step = find_step ();
  zoe_platform_get_cpu_name (cpu);
  zoe_set_info (ZOE_INFO_CPU, cpu);
  zoe_set_info (ZOE_INFO_CLOCK, zoe_clock_uses_counter ? "counter" : "system");
  set_number (ZOE_INFO_ZONE_COST, time_zone (put_plain_zones));
  set_number (ZOE_INFO_PRECISE_ZONE_COST, time_zone (put_precise_zones));

  uint64_t last_tick = zoe_clock_ticks ();
  double tick_ns =
      last_tick > first_tick ? (double) (zoe_now () - began) / (double) (last_tick - first_tick) : 0;
  set_number (ZOE_INFO_CLOCK_STEP, (double) step * tick_ns);
  is_described = true;
}
