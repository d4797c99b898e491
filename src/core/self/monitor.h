/* Keeps this process's last frames in a store, for an overlay or a log. The program must also link
 * libzoetrope. Any thread may make these calls, and none needs a main loop. */
#pragma once

#include "self/flat.h"
#include "store/frame-store.h"

#define ZOE_TYPE_MONITOR (zoe_monitor_get_type ())
G_DECLARE_FINAL_TYPE (ZoeMonitor, zoe_monitor, ZOE, MONITOR, GObject)

/* Starts recording, and keeps the last `frames` frames, which is at least 1. `store` may be NULL for a new
 * one. A thread of its own fills the store until the monitor is unreferenced. */
ZoeMonitor *zoe_monitor_new (ZoeFrameStore *store, guint frames, GError **error);
ZoeFrameStore *zoe_monitor_get_store (ZoeMonitor *self);

/* The store is otherwise up to 40 ms behind. This returns once it has all that was recorded before. */
void zoe_monitor_sync (ZoeMonitor *self);

/* Forgets all that was recorded before the call. */
void zoe_monitor_clear (ZoeMonitor *self);

/* The newest snapshot, without waiting. It may still hold zones from before its span, so a report that does
 * not go by frames should take that span as its range. */
ZoeCapture *zoe_monitor_dup_capture (ZoeMonitor *self);

/* The frame-averaged report of the newest snapshot. NULL options are the defaults. It keeps sums from
 * one call to the next, so with the same depth, tracks and groups its cost follows the new frames. */
ZoeFrameReport *zoe_monitor_report (ZoeMonitor *self, const ZoeReportOptions *options, GError **error);

/* The newest snapshot as a Chrome trace. */
char *zoe_monitor_dup_trace (ZoeMonitor *self, GError **error);
