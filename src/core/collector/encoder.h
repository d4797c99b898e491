/* Turns what the slots hold into chunks of history. Only the service thread uses it. */
#pragma once

#include <stdbool.h>

typedef enum {
  ZOE_PASS_NORMAL,
  ZOE_PASS_RESTATE, /* quiet threads repeat their open zones, for a sink that missed them */
  ZOE_PASS_LAST,    /* closes every zone and ends the stream */
} ZoePass;

void zoe_encoder_pass (ZoePass pass);

/* On any thread or fiber, as of the last pass. */
bool zoe_encoder_has_open_zones (void);

/* Between passes, where the arena is a file. A pass does so by itself. */
void zoe_encoder_save_checkpoint (void);

/* On a copy of such an arena, after a reset: goes back to its last checkpoint, so that a pass reads all that
 * came after. The slots' read positions are then as the file has them, and unchecked. Returns false if part
 * of the state is missing, and then the slots that it was about are freed. */
bool zoe_encoder_restore_checkpoint (void);

/* Forgets all that was read: in a forked child, or between two flight files. */
void zoe_encoder_reset (void);
