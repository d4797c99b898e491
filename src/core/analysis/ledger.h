/* Accounts for every nanosecond of a frame. Each goes to the innermost zone on the thread that marks the
 * frame or, during a wait, to the work that was waited for. */
#pragma once

#include "analysis/paths.h"

typedef struct {
  guint path; /* a root stands for the time outside any zone */
  ZoeWaits waits;
  gint64 time;
  guint64 calls;
  guint64 allocations;
  guint64 allocated_bytes;

  gint64 longest; /* the most that one zone gave, and which that was */
  const ZoeTrack *track;
  ZoeSpan span;
  guint32 site;
  const char *awaited_in; /* the name of the wait that led to it, or NULL */
} ZoeEntry;

typedef struct {
  const ZoeCapture *capture;
  ZoePaths *paths;
  guint unmarked_wait; /* a path to follow as if it were a wait, or 0 */
} ZoeAccounts;

/* All zeros at first. It is emptied and filled for one frame after another. */
typedef struct {
  ZoeEntry *entries;
  gsize capacity;
  guint32 count;
  guint32 *places; /* for each path, that of its entry plus one, or 0 */
  gsize places_capacity;
} ZoeLedger;

/* The times of the first add up to the frame's length. The second has all that was done in that time under
 * one root, and follows no wait. */
gboolean zoe_ledger_fill_for_frame (ZoeLedger *ledger, const ZoeAccounts *accounts, const ZoeFrame *frame,
                                    GError **error);
gboolean zoe_ledger_fill_for_root (ZoeLedger *ledger, const ZoeAccounts *accounts, guint root,
                                   const ZoeFrame *frame, GError **error);
void zoe_ledger_clear (ZoeLedger *ledger);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeLedger, zoe_ledger_clear)
