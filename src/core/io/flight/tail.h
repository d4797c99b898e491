/* What a program recorded after its last checkpoint, and the zones that it left open. */
#pragma once

#include "io/flight/image.h"
#include "io/flight/outlet.h"

/* Ends the stream. Returns whether nothing had to be left out. */
gboolean zoe_tail_recover (ZoeImage *image, ZoeOutlet *outlet);
