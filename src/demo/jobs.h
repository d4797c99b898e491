/* A small job system: named worker threads that share a loop with the thread that asks. */
#pragma once

typedef struct Jobs Jobs;
typedef void (*JobFunction) (void *data, int first, int end);

/* NULL when memory runs out. If threads cannot be started, the caller does their share. */
Jobs *jobs_new (void);
void jobs_free (Jobs *jobs);

/* Runs the function over 0 to `count` in batches, and returns when all are done. */
void jobs_run (Jobs *jobs, JobFunction function, void *data, int count, int batch);
