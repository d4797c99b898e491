/* The main frames. */
#pragma once

#include <stdint.h>

/* How many frame marks the program made before this capture, which numbers its frames on from there. */
uint64_t zoe_events_count_unrecorded_marks (void);

/* In a forked child. */
void zoe_events_leave_parent (void);
