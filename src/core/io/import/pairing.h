/* Matches begins with ends, for one thread or one async id. */
#pragma once

#include "io/import/staging.h"

typedef struct {
  ZoeStaging *trace;
  GPtrArray *marks; /* the slices that are begins and ends, in the file's order */
  guint32 *last;    /* by a slice's order: that of its last event. It is set for each pair */
  void (*merge_arguments) (gpointer data, ZoeSlice *begin, const ZoeSlice *end);
  gpointer data;
} ZoePairing;

/* Makes each begin that has an end whole, and that end spent. With `may_guess`, an end that names no open
 * slice may close the innermost. The marks are used up. */
void zoe_pair (const ZoePairing *pairing, gboolean may_guess);

/* After pairing. Notes what was left over, and runs what is unfinished to the end of the trace. Returns
 * whether it is a slice to nest. */
gboolean zoe_settle_slice (ZoeStaging *trace, ZoeSlice *slice);
