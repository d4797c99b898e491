#include "collector/switches.h"

#include "collector/zoetrope.h"

#include <stddef.h>

#define DEVICES (ZOE_SWITCH_CPU | ZOE_SWITCH_GPU)
#define SWITCHES (ZOE_SWITCH_SINK | ZOE_SWITCH_ALL | DEVICES)
#define SEEN_ON_SHIFT 4
#define SEEN_OFF_SHIFT 8
#define CPU_HAS_RECORDED (1U << 12)
#define SETTLING (1U << 13)
#define ERA_SHIFT 16
#define ONE_ERA (1U << ERA_SHIFT)
#define LASTING (~(DEVICES << SEEN_ON_SHIFT | DEVICES << SEEN_OFF_SHIFT))

int zoe_recording, zoe_recording_gpu;

/* The switches and their history, in one word so that they change together. */
static unsigned state = ZOE_SWITCH_ALL | DEVICES;

static void (*watcher) (void);

static unsigned
load (void)
{
  return __atomic_load_n (&state, __ATOMIC_SEQ_CST);
}

static bool
has_all (unsigned word, unsigned which)
{
  return (word & which) == which;
}

static unsigned
recording_devices (unsigned word)
{
  return has_all (word, ZOE_SWITCH_SINK | ZOE_SWITCH_ALL) ? word & DEVICES : 0;
}

static bool
is_resting (unsigned word)
{
  return (word & ONE_ERA) != 0;
}

static unsigned
with_history (unsigned word)
{
  unsigned on = recording_devices (word);

  if (on & ZOE_SWITCH_CPU)
    word = ((word | CPU_HAS_RECORDED) & ~SETTLING) + (is_resting (word) ? ONE_ERA : 0);
  return word | on << SEEN_ON_SHIFT | (on ^ DEVICES) << SEEN_OFF_SHIFT;
}

/* Off is another number after each rest, so a thread that is late cannot put 0 in a newer one's place. */
static int
off_in (unsigned word)
{
  return -1 - (int) (word >> ERA_SHIFT >> 1);
}

static void
end_hiding (unsigned word)
{
  __atomic_compare_exchange_n (&zoe_recording, &(int){ off_in (word) }, 0, false, __ATOMIC_SEQ_CST,
                               __ATOMIC_SEQ_CST);
}

static void
publish_cpu (unsigned word)
{
  if (is_resting (word) && __atomic_load_n (&zoe_recording, __ATOMIC_SEQ_CST) <= 0)
    end_hiding (word);
  else if (word & CPU_HAS_RECORDED)
    __atomic_store_n (&zoe_recording, recording_devices (word) & ZOE_SWITCH_CPU ? 1 : off_in (word),
                      __ATOMIC_SEQ_CST);
}

/* Of two threads that race here, the slower sees that it wrote stale flags, and goes round again. */
static void
publish (void)
{
  unsigned word;

  do {
    word = load () & LASTING;
    publish_cpu (word);
    __atomic_store_n (&zoe_recording_gpu, (recording_devices (word) & ZOE_SWITCH_GPU) != 0, __ATOMIC_SEQ_CST);
  } while ((load () & LASTING) != word);
}

void
zoe_switches_set (ZoeSwitch which, bool on)
{
  unsigned seen = load ();

  while (!__atomic_compare_exchange_n (&state, &seen, with_history (on ? seen | which : seen & ~which), true,
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    continue;
  publish ();

  void (*changed) (void) = __atomic_load_n (&watcher, __ATOMIC_SEQ_CST);
  if (changed != NULL)
    changed ();
}

void
zoe_switches_watch (void (*changed) (void))
{
  __atomic_store_n (&watcher, changed, __ATOMIC_SEQ_CST);
}

bool
zoe_switches_are_on (unsigned which)
{
  return has_all (load (), which);
}

ZoeSwitchHistory
zoe_switches_take_history (void)
{
  unsigned seen = load ();

  while (!__atomic_compare_exchange_n (&state, &seen, with_history (seen & LASTING), true, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST))
    continue;
  return (ZoeSwitchHistory){ seen >> SEEN_ON_SHIFT & DEVICES, seen >> SEEN_OFF_SHIFT & DEVICES };
}

bool
zoe_switches_settle (void)
{
  unsigned seen = load ();

  return __atomic_load_n (&zoe_recording, __ATOMIC_SEQ_CST) < 0 &&
         !(recording_devices (seen) & ZOE_SWITCH_CPU) && !is_resting (seen) &&
         __atomic_compare_exchange_n (&state, &seen, seen | SETTLING, false, __ATOMIC_SEQ_CST,
                                      __ATOMIC_SEQ_CST);
}

void
zoe_switches_rest (void)
{
  for (unsigned seen = load (); seen & SETTLING;) {
    unsigned next = (seen & ~SETTLING) + ONE_ERA;

    if (__atomic_compare_exchange_n (&state, &seen, next, true, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
      end_hiding (next);
      return;
    }
  }
}

ZoeEra
zoe_switches_get_era (void)
{
  unsigned word = load ();
  return (ZoeEra){ word >> ERA_SHIFT, is_resting (word), (word & SETTLING) != 0 };
}

void
zoe_set_enabled (bool enabled)
{
  zoe_switches_set (ZOE_SWITCH_ALL, enabled);
}

void
zoe_set_cpu_enabled (bool enabled)
{
  zoe_switches_set (ZOE_SWITCH_CPU, enabled);
}

void
zoe_set_gpu_enabled (bool enabled)
{
  zoe_switches_set (ZOE_SWITCH_GPU, enabled);
}

bool
zoe_get_enabled (void)
{
  return zoe_switches_are_on (ZOE_SWITCH_ALL);
}

bool
zoe_get_cpu_enabled (void)
{
  return zoe_switches_are_on (ZOE_SWITCH_CPU);
}

bool
zoe_get_gpu_enabled (void)
{
  return zoe_switches_are_on (ZOE_SWITCH_GPU);
}

bool
zoe_is_recording (void)
{
  return zoe_switches_are_on (ZOE_SWITCH_SINK | ZOE_SWITCH_ALL);
}
