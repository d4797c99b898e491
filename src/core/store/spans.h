/* Sets of times, as arrays of ZoeSpan. */
#pragma once

#include "store/zone.h"

/* Sorts the spans and joins those that touch. Returns the time that they cover. */
gint64 zoe_spans_unite (GArray *spans);
