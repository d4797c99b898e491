/* Threads, as many as there are cores, for loading and reports. */
#pragma once

#include <glib.h>

typedef struct _ZoeJob ZoeJob;

guint zoe_count_workers (void);

/* Jobs start in order. A job may start others and wait for them. */
ZoeJob *zoe_job_start (void (*run) (gpointer data), gpointer data);

/* Runs the job here if no worker has taken it yet, and otherwise waits for it. Each job is finished once. */
void zoe_job_finish (ZoeJob *job);

/* Puts this thread and its jobs below the main thread's priority, so that a window is not kept waiting. Only
 * root could undo that, so the thread must not belong to a pool that GLib shares, or start the threads of
 * one. */
void zoe_give_way (void);
