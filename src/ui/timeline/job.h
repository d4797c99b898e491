/* Work on a thread of which only the newest matters. */
#pragma once

#include <gio/gio.h>

typedef struct {
  void (*work) (gpointer job, GCancellable *cancellable); /* on a thread */
  void (*done) (gpointer owner, gpointer job);            /* on this one, unless it was cancelled */
  GDestroyNotify free;
} ZoeJobKind;

/* Cancels the job that `slot` holds, and takes its place until it is done. An owner cancels before it goes.
 */
void zoe_job_start (GCancellable **slot, const ZoeJobKind *kind, gpointer owner, gpointer job);
void zoe_job_cancel (GCancellable **slot);
