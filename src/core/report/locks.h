/* How long threads waited for each lock, and who had it meanwhile. */
#pragma once

#include "report/scope.h"
#include "report/style.h"

typedef struct {
  const char *lock;
  const char *waiter; /* these two name a thread or its group. Both are NULL in a lock's own row, */
  const char *holder; /* and this is also NULL where it is not known */
  guint64 waits;
  gint64 total;
  ZoeSpan longest;
} ZoeLockRow;

typedef struct {
  ZoeLockRow *rows; /* each lock, longest first, followed by its pairs of waiter and holder */
  gsize n_rows;
  GStrv notices;
  GStringChunk *texts;
} ZoeLocks;

ZoeLocks *zoe_locks_new (const ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable,
                         GError **error);
void zoe_locks_free (ZoeLocks *locks);

char *zoe_locks_print (const ZoeLocks *locks, ZoeReportStyle style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeLocks, zoe_locks_free)
