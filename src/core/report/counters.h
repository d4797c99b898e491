/* Each counter's final value and its extremes. Of a scope it uses the range and the name. */
#pragma once

#include "report/scope.h"
#include "report/style.h"

typedef struct {
  const char *name;
  const char *unit; /* or NULL */
  guint process;
  guint64 samples; /* in the range. With none, all three figures are the value that it had on entering */
  double last;
  double min; /* these two are of finite samples, or NaN */
  double max;
} ZoeCounterRow;

typedef struct {
  ZoeCounterRow *rows; /* by process, and then by name */
  gsize n_rows;
  GStrv notices;
  ZoeCapture *capture;
} ZoeCounters;

/* `starts` is NULL, or maps names to pointers to doubles. Such a counter has that total where the range
 * starts, and deltas add to it until a value replaces it. */
ZoeCounters *zoe_counters_new (ZoeCapture *capture, const ZoeScope *scope, GHashTable *starts,
                               GCancellable *cancellable, GError **error);
void zoe_counters_free (ZoeCounters *counters);

char *zoe_counters_print (const ZoeCounters *counters, ZoeReportStyle style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCounters, zoe_counters_free)
