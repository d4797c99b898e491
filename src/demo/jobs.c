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

  ZoeLock lock_state;
  pthread_mutex_t lock; /* guards all that follows */
  pthread_cond_t work_posted;
  pthread_cond_t work_done;
  bool is_stopping;
  uint64_t flow; /* from the posting of the work to each job */
  JobFunction function;
  void *data;
  int count;
  int batch;
  int next;    /* the first item that nobody has taken */
  int running; /* batches taken and not finished */
};

static void
lock (Jobs *jobs)
{
  ZOE_LOCK (&jobs->lock_state, pthread_mutex_trylock (&jobs->lock) == 0, pthread_mutex_lock (&jobs->lock));
}

static void
unlock (Jobs *jobs)
{
  zoe_lock_released (&jobs->lock_state);
  pthread_mutex_unlock (&jobs->lock);
}

static void
await_locked (Jobs *jobs, pthread_cond_t *condition)
{
  zoe_lock_released (&jobs->lock_state);
  pthread_cond_wait (condition, &jobs->lock);
  zoe_lock_acquired (&jobs->lock_state);
}

static void
run_job (JobFunction function, void *data, int first, int end, uint64_t flow)
{
  ZOE_ZONE_WITH ("Job", ZOE_INT ("first", first), ZOE_INT ("count", end - first));

  zoe_flow_end (flow);
  function (data, first, end);
}

static void
drain_locked (Jobs *jobs)
{
  while (jobs->next < jobs->count) {
    JobFunction function = jobs->function;
    void *data = jobs->data;
    uint64_t flow = jobs->flow;
    int first = jobs->next, end = jobs->count - first > jobs->batch ? first + jobs->batch : jobs->count;

    jobs->next = end;
    jobs->running++;
    unlock (jobs);
    run_job (function, data, first, end, flow);
    lock (jobs);
    if (--jobs->running == 0)
      pthread_cond_signal (&jobs->work_done);
  }
}

static void *
work (void *data)
{
  const Worker *worker = data;
  Jobs *jobs = worker->jobs;

  zoe_set_thread_group ("Workers");
  zoe_set_thread_name (worker->name);
  sem_post (&jobs->worker_named);
  lock (jobs);
  for (drain_locked (jobs); !jobs->is_stopping; drain_locked (jobs)) {
    ZOE_WAIT (ZOE_IDLE, "Idle");
    await_locked (jobs, &jobs->work_posted);
  }
  unlock (jobs);
  return NULL;
}

Jobs *
jobs_new (void)
{
  Jobs *jobs = calloc (1, sizeof *jobs);
  if (jobs == NULL)
    return NULL;

  sem_init (&jobs->worker_named, 0, 0);
  jobs->lock_state = (ZoeLock) ZOE_LOCK_INIT ("Job queue");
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

  lock (jobs);
  jobs->is_stopping = true;
  pthread_cond_broadcast (&jobs->work_posted);
  unlock (jobs);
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
  lock (jobs);
  jobs->function = function;
  jobs->data = data;
  jobs->count = count;
  jobs->batch = batch;
  jobs->next = 0;
  zoe_flow_begin ("Jobs posted", ++jobs->flow);
  pthread_cond_broadcast (&jobs->work_posted);

  drain_locked (jobs);
  if (jobs->running > 0) {
    ZOE_WAIT_FOR_FLOW ("Wait for workers", jobs->flow);
    while (jobs->running > 0)
      await_locked (jobs, &jobs->work_done);
  }
  unlock (jobs);
}
