/* What users have written on ranges of a capture. The texts last as long as the capture. */
#pragma once

#include "store/capture.h"

typedef struct {
  ZoeSpan span;
  const char *text;
} ZoeNote;

/* Of ZoeNote, longest first, so that drawing them in order buries none. */
GArray *zoe_capture_list_notes (const ZoeCapture *capture);

/* NULL if there is none on just that span. */
const char *zoe_capture_find_note (const ZoeCapture *capture, ZoeSpan span);
