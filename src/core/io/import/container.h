/* Finds the events of a trace, and whatever else its file holds, and stages them. */
#pragma once

#include "io/import/staging.h"

/* Sets the trace's error if it is no trace, or cannot be read. */
void zoe_read_container (ZoeStaging *trace);
