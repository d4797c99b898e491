#include "store/workers.h"

#include <sched.h>

struct _ZoeJob {
  void (*run) (gpointer data);
  gpointer data;
  GMutex lock; /* held by whoever runs it */
};

/* GLib counts the machine's cores, and not those that this process may use. */
guint
zoe_count_workers (void)
{
  cpu_set_t cores;
  return sched_getaffinity (0, sizeof cores, &cores) == 0 ? (guint) CPU_COUNT (&cores)
                                                          : g_get_num_processors ();
}

static void
clear_job (gpointer job)
{
  g_mutex_clear (&((ZoeJob *) job)->lock);
}

static void
run_once (gpointer data, gpointer unused)
{
  ZoeJob *job = data;

  g_mutex_lock (&job->lock);
  if (job->run != NULL)
    job->run (job->data);
  job->run = NULL;
  g_mutex_unlock (&job->lock);
  g_atomic_rc_box_release_full (job, clear_job);
}

static gpointer
create_pool (gpointer unused)
{
  return g_thread_pool_new (run_once, NULL, (gint) zoe_count_workers (), FALSE, NULL);
}

ZoeJob *
zoe_job_start (void (*run) (gpointer data), gpointer data)
{
  static GOnce pool = G_ONCE_INIT;
  ZoeJob *job = g_atomic_rc_box_new (ZoeJob);

  *job = (ZoeJob){ run, data };
  g_mutex_init (&job->lock);
  g_thread_pool_push (g_once (&pool, create_pool, NULL), g_atomic_rc_box_acquire (job), NULL);
  return job;
}

void
zoe_job_finish (ZoeJob *job)
{
  run_once (job, NULL);
}
