/* Which threads give way. */
#include "store/workers.h"
#include "support.h"

#include <sys/resource.h>

typedef struct {
  gboolean starts_another;
  int niceness;
  gboolean has_run; /* atomic */
} Probe;

static int find_niceness_of_job (gboolean starts_another);

static void
run_probe (gpointer data)
{
  Probe *probe = data;

  probe->niceness = probe->starts_another ? find_niceness_of_job (FALSE) : getpriority (PRIO_PROCESS, 0);
  g_atomic_int_set (&probe->has_run, TRUE);
}

/* It waits before it finishes the job, or that might run here. */
static int
find_niceness_of_job (gboolean starts_another)
{
  Probe probe = { starts_another };
  ZoeJob *job = zoe_job_start (run_probe, &probe);

  while (!g_atomic_int_get (&probe.has_run))
    g_usleep (100);
  zoe_job_finish (job);
  return probe.niceness;
}

static gpointer
give_way_and_probe (gpointer lowered)
{
  zoe_give_way ();
  g_assert_cmpint (getpriority (PRIO_PROCESS, 0), ==, GPOINTER_TO_INT (lowered));
  g_assert_cmpint (find_niceness_of_job (FALSE), ==, GPOINTER_TO_INT (lowered));
  if (zoe_count_workers () > 1)
    g_assert_cmpint (find_niceness_of_job (TRUE), ==, GPOINTER_TO_INT (lowered));
  return NULL;
}

static void
test_giving_way (void)
{
  int usual = getpriority (PRIO_PROCESS, 0);

  test_forbid_raising_priority ();
  for (int round = 0; round < 3; round++) {
    g_assert_cmpint (find_niceness_of_job (FALSE), ==, usual);
    g_thread_join (g_thread_new ("behind", give_way_and_probe, GINT_TO_POINTER (MIN (usual + 10, 19))));
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/workers/giving-way", test_giving_way);
  return g_test_run ();
}
