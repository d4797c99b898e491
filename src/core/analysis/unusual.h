/* What else set a frame apart: markers, messages, counters, page faults and time off the CPU. */
#pragma once

#include "analysis/explain.h"

/* Adds each to the notes of the cause during which it happened, or else of the first. */
gboolean zoe_note_unusual (ZoeExplanation *explanation, const ZoeCapture *capture, gsize frame,
                           const GArray *typical, GError **error);
