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

/* Both give a table of ZoeEntry by path, or NULL on an error. The times of the first add up to the frame's
 * length. The second has all that was done in that time under one root, and follows no wait. */
GHashTable *zoe_ledger_of_frame (const ZoeAccounts *accounts, const ZoeFrame *frame, GError **error);
GHashTable *zoe_ledger_of_root (const ZoeAccounts *accounts, guint root, const ZoeFrame *frame,
                                GError **error);

static inline ZoeEntry *
zoe_ledger_find (GHashTable *ledger, guint path)
{
  return g_hash_table_lookup (ledger, GUINT_TO_POINTER (path));
}
