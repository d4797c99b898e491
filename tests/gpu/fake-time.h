/* A simulated zoe_now() for the code that is linked into a test, so that hours pass at once and every
 * expected time is exact. It is for use in a scenario. */
#pragma once

#include "support.h"

#define FAKE_FRAME (16 * MS)

extern gint64 fake_now;

/* Starts frame 0. */
void fake_start_time (void);
void fake_pass_time (gint64 ns);

/* Lets time pass to the end of the frame, and starts the next. */
void fake_next_frame (void);

#define assert_near(value, expected, tolerance) g_assert_cmpint (ABS ((value) - (expected)), <=, (tolerance))
