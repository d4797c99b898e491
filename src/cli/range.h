/* The options that limit a command to a part of its capture. */
#pragma once

#include "report/scope.h"

/* It starts as zeros. */
typedef struct {
  char *from;
  char *to;
  char *frames;
  char *from_marker;
  char *to_marker;
  ZoeScope scope;
} Range;

/* Each appends to a zero-terminated array of GOptionEntry: the options for times, frames and markers; --name;
 * and those for tracks, groups and categories. */
void range_add_options (Range *range, GArray *entries);
void range_add_name_option (Range *range, GArray *entries);
void range_add_track_options (Range *range, GArray *entries);

/* Checks what needs no capture. FALSE after saying why. */
gboolean range_check (const Range *range);

/* Sets `range->scope.range`, to ZOE_RANGE_ALL if no option was given. FALSE after saying why. */
gboolean range_resolve (Range *range, const ZoeCapture *capture);
void range_clear (Range *range);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Range, range_clear)
