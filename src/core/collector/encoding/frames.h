/* Makes frames chunks, for the main frames and the named sets. */
#pragma once

#include "collector/encoding/crossings.h"
#include "wire/frames.h"

void zoe_frames_add_main (ZoeFrameMark mark, uint16_t flags);
void zoe_frames_take (const ZoeCrossing *crossing);
void zoe_frames_flush (void);

void zoe_frames_transfer (ZoeTransfer *transfer);
void zoe_frames_reset (void);
