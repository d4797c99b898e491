#include "collector/control/scheduling.h"

#include "collector/background.h"
#include "collector/hold.h"
#include "collector/platform.h"
#include "collector/zoetrope.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#define HIGHEST_PRIORITY (-20)
#define LOWEST_PRIORITY 19

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t threads[ZOE_BACKGROUND_THREADS];
static unsigned thread_count;
static bool has_priority, has_cpus;
static int wanted_priority;
static ZoeCpuSet wanted_cpus;

static bool
report (const char *what, int failure)
{
  if (failure != 0)
    zoe_say ("cannot set the background threads' %s: %s", what, zoe_platform_describe_error (failure));
  return failure == 0;
}

/* Given NULL, these two apply what was last asked for, if anything. */
static bool
set_priority (const int *nice)
{
  ZoeHold hold = zoe_hold (&lock);
  int failure = 0;

  if (nice != NULL)
    wanted_priority = *nice;
  has_priority |= nice != NULL;
  for (unsigned i = 0; has_priority && i < thread_count && failure == 0; i++)
    failure = zoe_platform_set_priority (threads[i], wanted_priority);
  has_priority &= failure == 0;
  zoe_release (&hold);
  return report ("priority", failure);
}

static bool
set_cpus (const ZoeCpuSet *cpus)
{
  ZoeHold hold = zoe_hold (&lock);
  int failure = 0;

  if (cpus != NULL)
    wanted_cpus = *cpus;
  has_cpus |= cpus != NULL;
  for (unsigned i = 0; has_cpus && i < thread_count && failure == 0; i++)
    failure = zoe_platform_set_cpus (threads[i], &wanted_cpus);
  has_cpus &= failure == 0;
  zoe_release (&hold);
  return report ("CPUs", failure);
}

static bool
take_cpu (const char **text, unsigned long *cpu)
{
  char *end;

  if (!isdigit ((unsigned char) **text))
    return false;
  *cpu = strtoul (*text, &end, 10);
  *text = end;
  return *cpu < ZOE_MAX_CPUS;
}

static bool
parse_cpus (const char *text, ZoeCpuSet *cpus)
{
  do {
    unsigned long first, last;

    if (!take_cpu (&text, &first))
      return false;
    last = first;
    if (*text == '-') {
      text++;
      if (!take_cpu (&text, &last) || last < first)
        return false;
    }
    for (; first <= last; first++)
      cpus->has[first] = true;
  } while (*text++ == ',');
  return text[-1] == '\0';
}

bool
zoe_set_background_priority (int nice)
{
  int saved_errno = errno;
  bool is_valid = nice >= HIGHEST_PRIORITY && nice <= LOWEST_PRIORITY,
       is_set = is_valid && set_priority (&nice);

  if (!is_valid)
    zoe_say ("cannot set the background threads' priority: %d is not from -20 to 19", nice);
  errno = saved_errno;
  return is_set;
}

bool
zoe_set_background_cpus (const char *list)
{
  int saved_errno = errno;
  ZoeCpuSet cpus = { 0 };
  bool is_valid = list != NULL && parse_cpus (list, &cpus), is_set = is_valid && set_cpus (&cpus);

  if (!is_valid)
    zoe_say ("cannot set the background threads' CPUs: \"%s\" is not a list such as 0,4-7",
             list != NULL ? list : "");
  errno = saved_errno;
  return is_set;
}

void
zoe_scheduling_enlist (void)
{
  pthread_mutex_lock (&lock);
  threads[thread_count++] = zoe_platform_thread_id ();
  pthread_mutex_unlock (&lock);
}

void
zoe_scheduling_dismiss_all (void)
{
  pthread_mutex_lock (&lock);
  thread_count = 0;
  pthread_mutex_unlock (&lock);
}

void
zoe_scheduling_apply (void)
{
  set_priority (NULL);
  set_cpus (NULL);
}

void
zoe_scheduling_leave_parent (void)
{
  lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
  thread_count = 0;
}
