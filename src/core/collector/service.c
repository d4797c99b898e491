/* The background thread, and the collector's life from load to exit. */
#include "collector/encoder.h"
#include "collector/file-sink.h"
#include "collector/platform.h"
#include "collector/replay.h"
#include "collector/server.h"
#include "collector/sites.h"
#include "collector/slots.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>

#define MILLISECOND ((int64_t) 1000000)
#define VIEWER_PERIOD (20 * MILLISECOND)
#define IDLE_PERIOD (50 * MILLISECOND)
#define WAITING_PERIOD (2 * MILLISECOND)
#define ORPHAN_CHECK_PERIOD (1000 * MILLISECOND)
#define PUMP_BYTES ((uint64_t) 128 << 10)

typedef enum {
  UNSTARTED,
  RUNNING,
  ENDED
} Phase;

/* Guards the sinks and the phase. Recording threads never take it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Phase phase;
static pthread_t thread;

static Phase
get_phase (void)
{
  return __atomic_load_n (&phase, __ATOMIC_ACQUIRE);
}

static void
set_phase (Phase next)
{
  __atomic_store_n (&phase, next, __ATOMIC_RELEASE);
}

/* Sending during a long pass keeps the chunks in cache, and the file ahead of eviction. */
static void
on_chunk (void)
{
  static uint64_t pumped_at;

  if (zoe_arena->newest.position - pumped_at >= PUMP_BYTES) {
    pumped_at = zoe_arena->newest.position;
    zoe_file_sink_pump ();
    zoe_server_pump ();
  }
}

static void *
serve (void *unused)
{
  int64_t next_pass = 0, wake_at = 0, next_orphan_check = zoe_now () + ORPHAN_CHECK_PERIOD;
  bool restate = false;

  (void) unused;
  zoe_platform_name_thread ("zoetrope");
  for (ZoeWake reason; (reason = zoe_slots_await_work (wake_at)) != ZOE_WAKE_STOP;) {
    int64_t now = zoe_now ();
    bool only_sockets = reason == ZOE_WAKE_DEADLINE && now < next_pass;

    pthread_mutex_lock (&lock);
    if (!only_sockets) {
      zoe_encoder_pass (restate ? ZOE_PASS_RESTATE : ZOE_PASS_NORMAL);
      zoe_file_sink_pump ();
      restate = false;
    }
    ZoeServerStatus status = zoe_server_serve ();
    pthread_mutex_unlock (&lock);
    zoe_slots_finish_pass ();

    restate |= status.wants_restate;
    if (!only_sockets)
      next_pass = now + (status.has_viewers ? VIEWER_PERIOD : IDLE_PERIOD);
    wake_at = status.is_waiting ? now + WAITING_PERIOD : next_pass;

    /* A program that ends by pthread_exit() would otherwise live on in this thread. */
    if (now >= next_orphan_check) {
      next_orphan_check = now + ORPHAN_CHECK_PERIOD;
      if (zoe_platform_is_last_thread ())
        zoe_slots_stop ();
    }
  }

  pthread_mutex_lock (&lock);
  zoe_encoder_pass (ZOE_PASS_LAST);
  zoe_file_sink_finish ();
  zoe_server_finish ();
  set_phase (ENDED);
  pthread_mutex_unlock (&lock);
  return NULL;
}

/* The child has no service thread, and must not hold its parent's port, file or viewers. */
static void
on_fork_child (void)
{
  set_phase (ENDED);
  zoe_slots_abandon ();
  zoe_file_sink_abandon ();
  zoe_server_abandon ();
}

static int
start_thread (void)
{
  sigset_t all, previous;

  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &previous);
  int failure = pthread_create (&thread, NULL, serve, NULL);
  pthread_sigmask (SIG_SETMASK, &previous, NULL);
  return failure;
}

static bool
start_locked (void)
{
  if (get_phase () != UNSTARTED)
    return get_phase () == RUNNING;

  int failure = zoe_arena_create () && zoe_sites_start () && zoe_replay_start (on_chunk) ? 0 : errno;
  if (failure == 0) {
    zoe_clock_start ();
    failure = pthread_atfork (NULL, NULL, on_fork_child);
  }
  if (failure == 0)
    failure = start_thread ();
  if (failure != 0)
    zoe_say ("cannot start recording: %s", strerror (failure));
  set_phase (failure == 0 ? RUNNING : ENDED);
  return failure == 0;
}

/* Returns what the sink's own open does, or 0. */
static int
add_sink (const char *path, const char *address, const char *token)
{
  int saved_errno = errno, result = 0;

  if (get_phase () == ENDED) {
    zoe_say ("cannot start recording after exit or in a forked child");
  } else {
    pthread_mutex_lock (&lock);
    if (start_locked ())
      result = path != NULL ? zoe_file_sink_open (path) : zoe_server_open (address, token);
    if (result != 0)
      __atomic_store_n (&zoe_recording, 1, __ATOMIC_RELEASE);
    pthread_mutex_unlock (&lock);
  }
  errno = saved_errno;
  return result;
}

int
zoe_listen (const char *address, const char *token)
{
  return add_sink (NULL, address != NULL ? address : "", token);
}

bool
zoe_output (const char *path)
{
  return add_sink (path != NULL ? path : "", NULL, NULL) != 0;
}

/* The priorities put these around the program's own constructors and destructors in a static link too. */
__attribute__ ((constructor (101))) static void
on_load (void)
{
  const char *path = zoe_platform_getenv ("ZOETROPE_OUTPUT"),
             *address = zoe_platform_getenv ("ZOETROPE_LISTEN");

  if (path != NULL)
    zoe_output (path);
  if (address != NULL)
    zoe_listen (address, zoe_platform_getenv ("ZOETROPE_TOKEN"));
}

__attribute__ ((destructor (101))) static void
on_exit_process (void)
{
  if (get_phase () == RUNNING && zoe_slots_stop ())
    pthread_join (thread, NULL);
}
