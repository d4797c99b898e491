#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <unistd.h>

const char *
zoe_platform_getenv (const char *name)
{
  const char *value = secure_getenv (name);
  return value != NULL && *value != '\0' ? value : NULL;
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

void
zoe_platform_name_thread (const char *name)
{
  pthread_setname_np (pthread_self (), name);
}

static void
read_small_file (const char *path, char *text, size_t size)
{
  int file = open (path, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read (file, text, size - 1);

  text[length > 0 ? length : 0] = '\0';
  if (file >= 0)
    close (file);
}

bool
zoe_platform_counter_is_trusted (void)
{
  int mode = PR_TSC_ENABLE;
  char source[64];

  /* No CPU flag says that the cores agree. The kernel tests it, and chooses its own clock by the result. */
  prctl (PR_GET_TSC, &mode);
  read_small_file ("/sys/devices/system/clocksource/clocksource0/current_clocksource", source, sizeof source);
  return mode == PR_TSC_ENABLE &&
         (strcmp (source, "tsc\n") == 0 || strcmp (source, "arch_sys_counter\n") == 0);
}

bool
zoe_platform_is_last_thread (void)
{
  char status[4096];

  /* A main thread that has ended stays in the count, as a zombie. */
  read_small_file ("/proc/self/status", status, sizeof status);
  return strstr (status, "\nState:\tZ") != NULL && strstr (status, "\nThreads:\t2\n") != NULL;
}

void
zoe_say (const char *format, ...)
{
  char text[1024];
  va_list arguments;

  va_start (arguments, format);
  (void) vsnprintf (text, sizeof text, format, arguments);
  va_end (arguments);

  /* Standard error may be a pipe with no reader, and that must not kill the program. */
  sigset_t pipe_signal, previous;
  sigemptyset (&pipe_signal);
  sigaddset (&pipe_signal, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &pipe_signal, &previous);
  if (dprintf (STDERR_FILENO, "zoetrope: %s\n", text) < 0 && errno == EPIPE)
    sigtimedwait (&pipe_signal, NULL, &(struct timespec){ 0 });
  pthread_sigmask (SIG_SETMASK, &previous, NULL);
}
