#include "jobs.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <zoetrope.h>

#define WORKERS 3

typedef struct {
  Jobs *jobs;
  pthread_t thread;
  char name[16];
} Worker;

struct Jobs {
  Worker workers[WORKERS];
  int worker_count;
  sem_t worker_named;

  pthread_mutex_t lock; /* guards all that follows */
  pthread_cond_t work_posted;
  pthread_cond_t work_done;
  bool is_stopping;
  JobFunction function;
  void *data;
  int count;
  int batch;
  int next;    /* the first item that nobody has taken */
  int running; /* batches taken and not finished */
};

static void
run_job (JobFunction function, void *data, int first, int end)
{
  ZOE_ZONE ("Job");
  function (data, first, end);
}

static void
drain_locked (Jobs *jobs)
{
  while (jobs->next < jobs->count) {
    JobFunction function = jobs->function;
    void *data = jobs->data;
    int first = jobs->next, end = jobs->count - first > jobs->batch ? first + jobs->batch : jobs->count;

    jobs->next = end;
    jobs->running++;
    pthread_mutex_unlock (&jobs->lock);
    run_job (function, data, first, end);
    pthread_mutex_lock (&jobs->lock);
    if (--jobs->running == 0)
      pthread_cond_signal (&jobs->work_done);
  }
}

static void *
work (void *data)
{
  const Worker *worker = data;
  Jobs *jobs = worker->jobs;

  zoe_set_thread_name (worker->name);
  sem_post (&jobs->worker_named);
  pthread_mutex_lock (&jobs->lock);
  for (drain_locked (jobs); !jobs->is_stopping; drain_locked (jobs))
    pthread_cond_wait (&jobs->work_posted, &jobs->lock);
  pthread_mutex_unlock (&jobs->lock);
  return NULL;
}

Jobs *
jobs_new (void)
{
  Jobs *jobs = calloc (1, sizeof *jobs);
  if (jobs == NULL)
    return NULL;

  sem_init (&jobs->worker_named, 0, 0);
  pthread_mutex_init (&jobs->lock, NULL);
  pthread_cond_init (&jobs->work_posted, NULL);
  pthread_cond_init (&jobs->work_done, NULL);
  for (; jobs->worker_count < WORKERS; jobs->worker_count++) {
    Worker *worker = &jobs->workers[jobs->worker_count];

    worker->jobs = jobs;
    (void) snprintf (worker->name, sizeof worker->name, "Worker %c", '1' + jobs->worker_count);
    if (pthread_create (&worker->thread, NULL, work, worker) != 0)
      break;

    /* Tracks are listed in the order in which their threads first record. */
    sem_wait (&jobs->worker_named);
  }
  return jobs;
}

void
jobs_free (Jobs *jobs)
{
  if (jobs == NULL)
    return;

  pthread_mutex_lock (&jobs->lock);
  jobs->is_stopping = true;
  pthread_cond_broadcast (&jobs->work_posted);
  pthread_mutex_unlock (&jobs->lock);
  for (int i = 0; i < jobs->worker_count; i++)
    pthread_join (jobs->workers[i].thread, NULL);

  pthread_cond_destroy (&jobs->work_done);
  pthread_cond_destroy (&jobs->work_posted);
  pthread_mutex_destroy (&jobs->lock);
  sem_destroy (&jobs->worker_named);
  free (jobs);
}

void
jobs_run (Jobs *jobs, JobFunction function, void *data, int count, int batch)
{
  pthread_mutex_lock (&jobs->lock);
  jobs->function = function;
  jobs->data = data;
  jobs->count = count;
  jobs->batch = batch;
  jobs->next = 0;
  pthread_cond_broadcast (&jobs->work_posted);

  drain_locked (jobs);
  if (jobs->running > 0) {
    ZOE_ZONE ("Wait for workers");
    while (jobs->running > 0)
      pthread_cond_wait (&jobs->work_done, &jobs->lock);
  }
  pthread_mutex_unlock (&jobs->lock);
}
