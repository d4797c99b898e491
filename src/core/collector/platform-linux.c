#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

extern void __tsan_init (void) __attribute__ ((weak));

static cpu_set_t process_cpus;
static char first_process_name[ZOE_SYSTEM_NAME_SIZE];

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

/* Not from /proc/cpuinfo, which may wake every core to ask for its speed. */
void
zoe_platform_get_cpu_name (char name[ZOE_CPU_NAME_SIZE])
{
  struct utsname system;

  (void) snprintf (name, ZOE_CPU_NAME_SIZE, "%s", uname (&system) == 0 ? system.machine : "unknown");
#if defined(__x86_64__)
  const unsigned first_leaf = 0x80000002;
  unsigned brand[13] = { 0 };

  for (unsigned leaf = first_leaf, *out = brand; out < brand + 12; leaf++, out += 4)
    __get_cpuid (leaf, &out[0], &out[1], &out[2], &out[3]);

  const char *text = (const char *) brand + strspn ((const char *) brand, " ");
  int length = (int) strlen (text);
  while (length > 0 && text[length - 1] == ' ')
    length--;
  if (length > 0)
    (void) snprintf (name, ZOE_CPU_NAME_SIZE, "%.*s", length, text);
#elif defined(__aarch64__)
  if (getauxval (AT_HWCAP) & HWCAP_CPUID) {
    uint64_t id;

    __asm__ volatile("mrs %0, midr_el1" : "=r"(id));
    (void) snprintf (name, ZOE_CPU_NAME_SIZE, "aarch64, implementer 0x%02x, part 0x%03x",
                     (unsigned) (id >> 24 & 0xff), (unsigned) (id >> 4 & 0xfff));
  }
#endif
}

ZoeThreadUsage
zoe_platform_thread_usage (void)
{
  struct rusage usage = { 0 };
  struct timespec time = { 0 };

  getrusage (RUSAGE_THREAD, &usage);
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return (ZoeThreadUsage){ (uint64_t) (usage.ru_minflt + usage.ru_majflt), (uint64_t) usage.ru_nivcsw,
                           (int64_t) time.tv_sec * 1000000000 + time.tv_nsec };
}

const char *
zoe_platform_describe_error (int number)
{
  const char *description = strerrordesc_np (number);
  return description != NULL ? description : "Unknown error";
}

void
zoe_platform_note_process (void)
{
  sched_getaffinity (getpid (), sizeof process_cpus, &process_cpus);
  strncpy (first_process_name, program_invocation_short_name, sizeof first_process_name - 1);
  if (gettid () == getpid ())
    zoe_platform_get_thread_name (first_process_name);
}

void
zoe_platform_get_thread_name (char name[ZOE_SYSTEM_NAME_SIZE])
{
  if (prctl (PR_GET_NAME, name) != 0)
    *name = '\0';
}

static bool
is_main_threads_name (const char *name)
{
  char line[ZOE_SYSTEM_NAME_SIZE];
  int cancel_state;

  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  int file = open ("/proc/self/comm", O_RDONLY | O_CLOEXEC);
  ssize_t size = file >= 0 ? read (file, line, sizeof line) : -1;
  if (file >= 0)
    close (file);
  pthread_setcancelstate (cancel_state, NULL);
  return size == (ssize_t) strlen (name) + 1 && memcmp (line, name, (size_t) size - 1) == 0;
}

bool
zoe_platform_is_inherited_name (const char *name)
{
  return strcmp (name, first_process_name) == 0 || (gettid () != getpid () && is_main_threads_name (name));
}

int
zoe_platform_set_priority (uint32_t thread_id, int nice)
{
  return setpriority (PRIO_PROCESS, thread_id, nice) == 0 ? 0 : errno;
}

int
zoe_platform_set_cpus (uint32_t thread_id, const ZoeCpuSet *cpus)
{
  cpu_set_t set;

  CPU_ZERO (&set);
  for (size_t cpu = 0; cpu < ZOE_MAX_CPUS; cpu++)
    if (cpus->has[cpu])
      CPU_SET (cpu, &set);
  return sched_setaffinity ((pid_t) thread_id, sizeof set, &set) == 0 ? 0 : errno;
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
zoe_platform_move_mapping (void *from, void *to, size_t size)
{
  return mremap (from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to) != MAP_FAILED;
}

void
zoe_platform_avoid_copy_on_write (int file)
{
  int flags;

  if (ioctl (file, FS_IOC_GETFLAGS, &flags) == 0)
    ioctl (file, FS_IOC_SETFLAGS, &(int){ flags | FS_NOCOW_FL });
}

/* The lock belongs to the open file, which a mapping keeps open. */
void
zoe_platform_hold_for_life (const char *path)
{
  int file = open (path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);

  if (file < 0)
    return;
  if (flock (file, LOCK_SH) == 0)
    (void) mmap (NULL, 1, PROT_NONE, MAP_SHARED, file, 0);
  close (file);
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
