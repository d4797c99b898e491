/* One pool of threads, as many as there are cores, for loading and reports. */
#pragma once

#include <glib.h>

typedef struct _ZoeJob ZoeJob;

guint zoe_count_workers (void);

/* Jobs start in order. A job may start others and wait for them. */
ZoeJob *zoe_job_start (void (*run) (gpointer data), gpointer data);

/* Runs the job here if no worker has taken it yet, and otherwise waits for it. Each job is finished once. */
void zoe_job_finish (ZoeJob *job);

/* Lowers the priority of this thread for good, and of the workers that take its jobs, so that a window is not
 * kept waiting. */
void zoe_give_way (void);
