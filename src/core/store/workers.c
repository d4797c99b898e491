#include "store/workers.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#define NICENESS 10

struct _ZoeJob {
  void (*run) (gpointer data);
  gpointer data;
  GMutex lock; /* held by whoever runs it */
};

static _Thread_local gboolean gives_way;

/* On Linux each thread has a priority of its own. */
void
zoe_give_way (void)
{
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, (id_t) getpid ()) + NICENESS);
  gives_way = TRUE;
}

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
run_once (ZoeJob *job)
{
  g_mutex_lock (&job->lock);
  if (job->run != NULL)
    job->run (job->data);
  job->run = NULL;
  g_mutex_unlock (&job->lock);
  g_atomic_rc_box_release_full (job, clear_job);
}

static void
run_in_pool (gpointer job, gpointer pool_gives_way)
{
  gives_way = GPOINTER_TO_INT (pool_gives_way);
  run_once (job);
}

/* A pool that gives way is exclusive: its threads inherit this one's priority, and GLib lends them to no
 * other pool. */
static gpointer
create_pool (gpointer unused)
{
  return g_thread_pool_new (run_in_pool, GINT_TO_POINTER (gives_way), (gint) zoe_count_workers (), gives_way,
                            NULL);
}

ZoeJob *
zoe_job_start (void (*run) (gpointer data), gpointer data)
{
  static GOnce pools[] = { G_ONCE_INIT, G_ONCE_INIT };
  ZoeJob *job = g_atomic_rc_box_new (ZoeJob);

  *job = (ZoeJob){ run, data };
  g_mutex_init (&job->lock);
  g_thread_pool_push (g_once (&pools[gives_way], create_pool, NULL), g_atomic_rc_box_acquire (job), NULL);
  return job;
}

void
zoe_job_finish (ZoeJob *job)
{
  run_once (job);
}
