/* Work on a thread of which only the newest matters. */
#pragma once

#include <gio/gio.h>

typedef struct {
  void (*work) (gpointer job, GCancellable *cancellable); /* on a thread */
  void (*done) (gpointer owner, gpointer job);            /* on this one, unless it was cancelled */
  GDestroyNotify free;
} ZoeChoreKind;

/* Cancels the job that `slot` holds, and takes its place until it is done. An owner cancels before it goes.
 */
void zoe_chore_start (GCancellable **slot, const ZoeChoreKind *kind, gpointer owner, gpointer job);
void zoe_chore_cancel (GCancellable **slot);

/* Frees on a thread what is too large to free within a frame. */
void zoe_chore_discard (gpointer data, GDestroyNotify free_data);

/* As g_task_run_in_thread(), on a thread of its own that gives way to the window. */
void zoe_task_run_behind (GTask *task, GTaskThreadFunc run);
