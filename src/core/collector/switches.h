/* What records. It takes no lock, so a fork or a signal cannot catch it half way. */
#pragma once

#include <stdbool.h>

typedef enum {
  ZOE_SWITCH_SINK = 1, /* there is a file or a port. Frames need only this */
  ZOE_SWITCH_ALL = 2,
  ZOE_SWITCH_CPU = 4,
  ZOE_SWITCH_GPU = 8,
} ZoeSwitch;

void zoe_switches_set (ZoeSwitch which, bool on);
bool zoe_switches_are_on (unsigned which);

/* `changed` runs after zoe_recording and zoe_recording_gpu have been set, on the thread that set a switch.
 * Calls may overlap, and may come with the slots' lock held or from exit(). There is one watcher. */
void zoe_switches_watch (void (*changed) (void));

/* Which of the CPU and the GPU have been seen on, and off. Both hold ZoeSwitch bits. */
typedef struct {
  unsigned on;
  unsigned off;
} ZoeSwitchHistory;

/* Since the last call. */
ZoeSwitchHistory zoe_switches_take_history (void);

/* A zone that is off must hide the one outside it from its arguments, but only while there can be one. So
 * once the service thread finds none open, the CPU's zones rest: zoe_recording is 0, and they do nothing at
 * all.
 *
 * It settles before a pass, which fails unless they are off and have yet to rest. After the pass it may let
 * them rest, which does nothing if they have been on since. */
bool zoe_switches_settle (void);
void zoe_switches_rest (void);

typedef struct {
  unsigned number; /* from 0. It goes up as a rest begins, and as one ends */
  bool is_resting;
  bool is_settling;
} ZoeEra;

ZoeEra zoe_switches_get_era (void);
