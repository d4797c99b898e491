/* Turns what the slots hold into chunks of history. Only the service thread uses it. */
#pragma once

#include <stdbool.h>

typedef enum {
  ZOE_PASS_NORMAL,
  ZOE_PASS_RESTATE, /* quiet threads repeat their open zones, for a sink that missed them */
  ZOE_PASS_LAST,    /* closes every zone and ends the stream */
} ZoePass;

void zoe_encoder_pass (ZoePass pass);

/* In a forked child: forgets what the parent had read. */
void zoe_encoder_reset (void);
