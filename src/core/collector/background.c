#include "collector/background.h"

#include "collector/control/descriptor.h"
#include "collector/control/scheduling.h"
#include "collector/platform.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PREFIX "zoetrope: "

static void (*service_body) (void);
static pthread_t keeper, service;
static bool has_service;
static ZOE_THREAD_LOCAL bool is_service_thread;

static sem_t keeper_settled, line_offered, line_written;
static const char *offered_line; /* NULL ends the keeper */
static ZoeDescriptor noted_stderr;

/* Standard error may be a pipe with no reader, and that must not kill the program. */
static void
write_line (const char *line)
{
  sigset_t pipe_signal, previous;

  sigemptyset (&pipe_signal);
  sigaddset (&pipe_signal, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &pipe_signal, &previous);
  if (write (STDERR_FILENO, line, strlen (line)) < 0 && errno == EPIPE)
    sigtimedwait (&pipe_signal, NULL, &(struct timespec){ 0 });
  pthread_sigmask (SIG_SETMASK, &previous, NULL);
}

static void
await (sem_t *semaphore)
{
  while (sem_wait (semaphore) != 0)
    continue;
}

static void
offer (const char *line)
{
  offered_line = line;
  sem_post (&line_offered);
}

static void *
run_keeper (void *unused)
{
  zoe_platform_settle_thread ("zoetrope-keeper");
  zoe_scheduling_enlist ();
  sem_post (&keeper_settled);
  for (await (&line_offered); offered_line != NULL; await (&line_offered)) {
    if (zoe_descriptor_is_unchanged (&noted_stderr))
      write_line (offered_line);
    sem_post (&line_written);
  }
  if (has_service)
    pthread_join (service, NULL);
  return NULL;
}

static void *
run_service (void *unused)
{
  service = pthread_self ();
  has_service = is_service_thread = true;
  zoe_platform_settle_thread ("zoetrope");
  zoe_descriptors_make_private ();
  await (&keeper_settled); /* while the creator waits: later it may never give up its CPU */
  zoe_scheduling_enlist ();
  service_body ();
  zoe_scheduling_dismiss_all ();
  offer (NULL);
  return NULL;
}

int
zoe_background_start (void (*serve) (void))
{
  sigset_t all, previous;
  pthread_t started;

  service_body = serve;
  has_service = false;
  sem_init (&keeper_settled, 0, 0);
  sem_init (&line_offered, 0, 0);
  sem_init (&line_written, 0, 0);

  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &previous);
  int failure = pthread_create (&keeper, NULL, run_keeper, NULL);
  if (failure == 0 && (failure = pthread_create (&started, NULL, run_service, NULL)) != 0) {
    offer (NULL);
    zoe_background_join ();
  }
  pthread_sigmask (SIG_SETMASK, &previous, NULL);
  return failure;
}

void
zoe_background_join (void)
{
  pthread_join (keeper, NULL);
}

void
zoe_background_note_stderr (void)
{
  noted_stderr = zoe_descriptor_identify (STDERR_FILENO);
}

void
zoe_say (const char *format, ...)
{
  char text[1024], line[sizeof PREFIX + sizeof text];
  va_list arguments;

  va_start (arguments, format);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): wrong in a file that is built twice */
  (void) vsnprintf (text, sizeof text, format, arguments);
  va_end (arguments);
  (void) snprintf (line, sizeof line, PREFIX "%s\n", text);

  if (is_service_thread) {
    offer (line);
    await (&line_written);
    offered_line = NULL;
  } else {
    write_line (line);
  }
}
