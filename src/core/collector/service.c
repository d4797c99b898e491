/* The service thread's loop, and the collector's life from load to exit. */
#include "collector/background.h"
#include "collector/descriptor.h"
#include "collector/encoder.h"
#include "collector/file-sink.h"
#include "collector/output-file.h"
#include "collector/platform.h"
#include "collector/replay.h"
#include "collector/server.h"
#include "collector/sites.h"
#include "collector/slots.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#define MILLISECOND ((int64_t) 1000000)
#define VIEWER_PERIOD (20 * MILLISECOND)
#define IDLE_PERIOD (50 * MILLISECOND)
#define WAITING_PERIOD (2 * MILLISECOND)
#define ORPHAN_CHECK_PERIOD (250 * MILLISECOND)
#define PUMP_BYTES ((uint64_t) 128 << 10)

typedef enum {
  UNSTARTED,
  RUNNING,
  ENDED
} Phase;

/* A sink to open. Only the service thread can, since the descriptors are its own. */
typedef struct {
  const char *path; /* NULL to listen */
  ZoeAddress address;
  const char *token;
  int result; /* what the sink's open returned */
} Request;

static pthread_mutex_t callers_lock = PTHREAD_MUTEX_INITIALIZER; /* admits one request at a time */
static pthread_mutex_t pass_lock = PTHREAD_MUTEX_INITIALIZER;    /* keeps a request in place during a pass */
static Request *pending;
static Phase phase;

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

static void
grant_request (void)
{
  if (pending == NULL)
    return;

  pending->result = pending->path != NULL ? zoe_file_sink_open (pending->path)
                                          : zoe_server_open (&pending->address, pending->token);
  if (pending->result != 0)
    __atomic_store_n (&zoe_recording, 1, __ATOMIC_RELEASE);
  pending = NULL;
}

static void
serve (void)
{
  int64_t next_pass = 0, wake_at = 0, next_orphan_check = zoe_now () + ORPHAN_CHECK_PERIOD;
  bool restate = false;

  for (ZoeWake reason; (reason = zoe_slots_await_work (wake_at)) != ZOE_WAKE_STOP;) {
    int64_t now = zoe_now ();
    bool only_sockets = reason == ZOE_WAKE_DEADLINE && now < next_pass;

    pthread_mutex_lock (&pass_lock);
    grant_request ();
    if (!only_sockets) {
      zoe_encoder_pass (restate ? ZOE_PASS_RESTATE : ZOE_PASS_NORMAL);
      zoe_file_sink_pump ();
      restate = false;
    }
    ZoeServerStatus status = zoe_server_serve ();
    pthread_mutex_unlock (&pass_lock);
    zoe_slots_finish_pass ();

    restate |= status.wants_restate;
    if (!only_sockets)
      next_pass = now + (status.has_viewers ? VIEWER_PERIOD : IDLE_PERIOD);
    wake_at = status.is_waiting ? now + WAITING_PERIOD : next_pass;

    /* A program that ends by pthread_exit() would otherwise live on in our threads. */
    if (now >= next_orphan_check) {
      next_orphan_check = now + ORPHAN_CHECK_PERIOD;
      if (zoe_platform_only_threads_left (ZOE_BACKGROUND_THREADS))
        zoe_slots_stop ();
    }
  }

  pthread_mutex_lock (&pass_lock);
  zoe_encoder_pass (ZOE_PASS_LAST);
  zoe_file_sink_finish ();
  zoe_server_finish ();
  set_phase (ENDED);
  pthread_mutex_unlock (&pass_lock);
}

/* The child has no service thread, and must not hold its parent's port, file or viewers. */
static void
on_fork_child (void)
{
  int saved_errno = errno;

  set_phase (ENDED);
  zoe_slots_abandon ();
  if (!zoe_descriptors_are_private ()) {
    zoe_file_sink_abandon ();
    zoe_server_abandon ();
  }
  errno = saved_errno;
}

static bool
start_once (void)
{
  if (get_phase () != UNSTARTED)
    return get_phase () == RUNNING;

  int failure = zoe_arena_create () && zoe_sites_start () && zoe_replay_start (on_chunk) ? 0 : errno;
  if (failure == 0) {
    zoe_clock_start ();
    failure = pthread_atfork (NULL, NULL, on_fork_child);
  }
  if (failure == 0)
    failure = zoe_background_start (serve);
  if (failure != 0)
    zoe_say ("cannot start recording: %s", zoe_platform_describe_error (failure));
  set_phase (failure == 0 ? RUNNING : ENDED);
  return failure == 0;
}

static void
submit (Request *request)
{
  pthread_mutex_lock (&pass_lock);
  zoe_background_note_stderr ();
  pending = request;
  pthread_mutex_unlock (&pass_lock);

  zoe_slots_flush ();

  /* It is still there if the program is exiting. */
  pthread_mutex_lock (&pass_lock);
  pending = NULL;
  pthread_mutex_unlock (&pass_lock);
}

static int
add_sink (const char *path, const char *address, const char *token)
{
  Request request = { .path = path, .token = token };
  int saved_errno = errno, cancel_state;

  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  if (get_phase () == ENDED) {
    zoe_say ("cannot start recording after exit or in a forked child");
  } else if (path != NULL || zoe_address_resolve (&request.address, address)) {
    pthread_mutex_lock (&callers_lock);
    if (start_once ())
      submit (&request);
    pthread_mutex_unlock (&callers_lock);
  }
  pthread_setcancelstate (cancel_state, NULL);
  errno = saved_errno;
  return request.result;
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
  int saved_errno = errno;

  zoe_platform_note_cpus ();
  if (path != NULL) {
    zoe_output_file_note_inheritance (path);
    zoe_output (path);
  }
  if (address != NULL)
    zoe_listen (address, zoe_platform_getenv ("ZOETROPE_TOKEN"));
  errno = saved_errno;
}

/* The pid tells a child that skipped the fork handlers, as one made by _Fork() or clone() does. */
__attribute__ ((destructor (101))) static void
on_exit_process (void)
{
  int cancel_state;

  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  if (get_phase () == RUNNING && zoe_arena->pid == (uint32_t) getpid ()) {
    zoe_slots_stop ();
    zoe_background_join ();
  }
  pthread_setcancelstate (cancel_state, NULL);
}
