#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <unistd.h>

extern void __tsan_init (void) __attribute__ ((weak));

static cpu_set_t process_cpus;

const char *
zoe_platform_getenv (const char *name)
{
  const char *value = secure_getenv (name);
  return value != NULL && *value != '\0' ? value : NULL;
}

void
zoe_platform_setenv (const char *name, const char *value)
{
  if (__libc_single_threaded)
    setenv (name, value, true);
}

const char *
zoe_platform_program_name (void)
{
  return program_invocation_short_name;
}

bool
zoe_platform_random (void *bytes, size_t size)
{
  return getentropy (bytes, size) == 0;
}

uint32_t
zoe_platform_thread_id (void)
{
  return (uint32_t) gettid ();
}

const char *
zoe_platform_describe_error (int number)
{
  const char *description = strerrordesc_np (number);
  return description != NULL ? description : "Unknown error";
}

void
zoe_platform_note_cpus (void)
{
  sched_getaffinity (getpid (), sizeof process_cpus, &process_cpus);
}

void
zoe_platform_settle_thread (const char *name)
{
  int policy = sched_getscheduler (0);
  cpu_set_t cpus;

  pthread_setname_np (pthread_self (), name);
  if (policy == SCHED_FIFO || policy == SCHED_RR)
    pthread_setschedparam (pthread_self (), SCHED_OTHER, &(struct sched_param){ 0 });
  if (sched_getaffinity (0, sizeof cpus, &cpus) == 0) {
    CPU_OR (&cpus, &cpus, &process_cpus);
    sched_setaffinity (0, sizeof cpus, &cpus);
  }
}

bool
zoe_platform_unshare_descriptors (void)
{
  /* ThreadSanitizer knows descriptors by number, and would report races between the two tables. Containers
   * that forbid unshare() allow this call. */
  return __tsan_init == NULL && close_range (0, ~0U, CLOSE_RANGE_UNSHARE) == 0;
}

static void
advise (void *start, size_t size, int advice)
{
  size_t skipped = -(uintptr_t) start % (size_t) sysconf (_SC_PAGESIZE);
  madvise ((char *) start + skipped, size - skipped, advice);
}

void
zoe_platform_prefer_huge_pages (void *start, size_t size)
{
  advise (start, size, MADV_HUGEPAGE);
}

void
zoe_platform_keep_from_children (void *start, size_t size)
{
  advise (start, size, MADV_WIPEONFORK);
}

bool
zoe_platform_counter_is_trusted (void)
{
  /* No CPU flag says that the cores agree. The kernel tests it, and chooses its own clock by the result. */
  int file = open ("/sys/devices/system/clocksource/clocksource0/current_clocksource", O_RDONLY | O_CLOEXEC);
  int mode = PR_TSC_ENABLE;
  char source[64] = "";

  if (file < 0)
    return false;

  bool known = read (file, source, sizeof source - 1) > 0;
  close (file);
  prctl (PR_GET_TSC, &mode);
  return known && mode == PR_TSC_ENABLE &&
         (strcmp (source, "tsc\n") == 0 || strcmp (source, "arch_sys_counter\n") == 0);
}

bool
zoe_platform_only_threads_left (unsigned count)
{
  struct stat tasks;
  char letter;

  /* A main thread that has ended has no working folder, but still counts, as do "." and "..". */
  return readlink ("/proc/self/cwd", &letter, 1) < 0 && errno == ENOENT &&
         stat ("/proc/self/task", &tasks) == 0 && tasks.st_nlink == count + 3;
}
