/* Which frames had zones switched off. The collector says so in two counters, sampled as each frame ends. */
#pragma once

#include "store/capture.h"

typedef enum {
  ZOE_OFF_NEVER,
  ZOE_OFF_PARTLY,
  ZOE_OFF_WHOLLY,
} ZoeOff;

typedef struct {
  guint8 cpu; /* a ZoeOff */
  guint8 gpu;
} ZoeFrameSwitches;

/* One for each frame, of which there must be some. Free it with g_free(). */
ZoeFrameSwitches *zoe_find_frame_switches (const ZoeCapture *capture, GError **error);
