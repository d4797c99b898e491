#include "collector/lifetime.h"

#include "collector/background.h"
#include "collector/clock.h"
#include "collector/control/environment.h"
#include "collector/control/retention.h"
#include "collector/control/scheduling.h"
#include "collector/control/sinks.h"
#include "collector/encoder.h"
#include "collector/events.h"
#include "collector/own-work.h"
#include "collector/platform.h"
#include "collector/service.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/switches.h"
#include "collector/thread.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

#define VIEWER_POLL_NS 5000000

typedef enum {
  UNSTARTED,
  DORMANT,
  STARTING,
  RUNNING,
  ENDED
} Phase;

static pthread_mutex_t callers_lock = PTHREAD_MUTEX_INITIALIZER; /* admits one request at a time */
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

/* Most children only exec or exit, so all that can wait is left to the first event. */
static void
on_fork_child (void)
{
  int saved_errno = errno;
  bool can_record = get_phase () != ENDED && !zoe_slots_are_stopped ();

  callers_lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
  set_phase (can_record || get_phase () == DORMANT ? DORMANT : ENDED);
  zoe_slots_abandon ();
  zoe_service_abandon ();
  zoe_thread_leave_parent ();
  zoe_events_leave_parent ();
  zoe_scheduling_leave_parent ();
  errno = saved_errno;
}

/* The arena moves to a flight file, if there is to be one, while no other thread can be writing to it. */
static int
start (bool is_forked, const ZoeSinkRequest *request)
{
  if (!zoe_sites_start () || !zoe_arena_begin_run ())
    return errno;

  if (is_forked) {
    zoe_slots_reset ();
    zoe_encoder_reset ();
  }
  zoe_clock_start ();
  zoe_sinks_move_arena (request, is_forked);
  set_phase (STARTING);

  int failure = is_forked ? 0 : pthread_atfork (NULL, NULL, on_fork_child);
  return failure != 0 ? failure : zoe_service_start ();
}

static bool
start_once (const ZoeSinkRequest *request)
{
  if (get_phase () != UNSTARTED && get_phase () != DORMANT)
    return get_phase () == RUNNING;

  int failure = start (get_phase () == DORMANT, request);
  if (failure != 0) {
    zoe_say ("cannot start recording: %s", zoe_platform_describe_error (failure));
    zoe_switches_set (ZOE_SWITCH_SINK, false);
    zoe_slots_abandon ();
  }
  set_phase (failure == 0 ? RUNNING : ENDED);
  return failure == 0;
}

static int
open_locked (const ZoeSinkRequest *request)
{
  bool is_forked = get_phase () == DORMANT, is_starting = get_phase () != RUNNING;

  if (!start_once (request))
    return 0;
  if (is_starting) {
    zoe_slots_flush (); /* the threads are then there to be scheduled */
    zoe_scheduling_apply ();
  } else if (!zoe_sinks_move_arena (request, false)) {
    return 0;
  }

  int result = request != NULL ? zoe_sinks_open (request, is_forked) : 0;
  if (is_forked && !zoe_sinks_inherit (request) && result == 0)
    zoe_switches_set (ZOE_SWITCH_SINK, false);
  return result;
}

/* With no request, it only wakes a child. `address` is that of a port. */
static int
add_sink (ZoeSinkRequest *request, const char *address)
{
  ZOE_OWN_WORK ();
  int saved_errno = errno, cancel_state, result = 0;

  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  if (get_phase () == ENDED || zoe_service_has_ended ()) {
    zoe_say ("cannot start recording again once it has ended");
  } else if (address == NULL || zoe_address_resolve (&request->address, address)) {
    pthread_mutex_lock (&callers_lock);
    result = open_locked (request);
    pthread_mutex_unlock (&callers_lock);
  }
  pthread_setcancelstate (cancel_state, NULL);
  errno = saved_errno;
  return result;
}

bool
zoe_lifetime_is_dormant (void)
{
  return get_phase () == DORMANT;
}

void
zoe_lifetime_wake (void)
{
  if (zoe_lifetime_is_dormant ())
    add_sink (NULL, NULL);
}

int
zoe_listen (const char *address, const char *token)
{
  return add_sink (&(ZoeSinkRequest){ ZOE_SINK_PORT, .token = token }, address != NULL ? address : "");
}

bool
zoe_output (const char *path)
{
  return add_sink (&(ZoeSinkRequest){ ZOE_SINK_FILE, .path = path != NULL ? path : "" }, NULL) != 0;
}

bool
zoe_flight (const char *path)
{
  return add_sink (&(ZoeSinkRequest){ ZOE_SINK_FLIGHT, .path = path != NULL ? path : "" }, NULL) != 0;
}

bool
zoe_save_hitches (const char *path, double milliseconds, uint32_t most_files)
{
  zoe_flush (); /* earlier frames are then in the history, and are not judged */
  return add_sink (&(ZoeSinkRequest){ ZOE_SINK_HITCHES, .path = path != NULL ? path : "",
                                      .hitch_ms = milliseconds, .hitch_files = most_files },
                   NULL) != 0;
}

ZoeTap *
zoe_tap_open (void)
{
  ZoeTap *tap = NULL;

  zoe_flush (); /* what came before is then in the history, which the tap skips */
  add_sink (&(ZoeSinkRequest){ ZOE_SINK_TAP, .tap = &tap }, NULL);
  return tap;
}

bool
zoe_set_clock (const char *name)
{
  int saved_errno = errno;

  pthread_mutex_lock (&callers_lock);
  bool is_in_time = get_phase () == UNSTARTED, is_set = is_in_time && name != NULL && zoe_clock_choose (name);
  pthread_mutex_unlock (&callers_lock);

  if (!is_in_time)
    zoe_say ("cannot change the clock once recording has started");
  else if (!is_set)
    zoe_say ("cannot use the clock \"%s\": expected counter or system", name != NULL ? name : "");
  errno = saved_errno;
  return is_set;
}

bool
zoe_wait_for_viewer (double seconds)
{
  int saved_errno = errno;
  int64_t began = zoe_now ();

  zoe_lifetime_wake ();
  while (!zoe_has_viewer () && zoe_service_is_listening () &&
         (seconds < 0 || (double) (zoe_now () - began) < seconds * 1e9))
    nanosleep (&(struct timespec){ .tv_nsec = VIEWER_POLL_NS }, NULL);
  errno = saved_errno;
  return zoe_has_viewer ();
}

void
zoe_flush (void)
{
  if (get_phase () == RUNNING)
    zoe_slots_flush ();
}

void
zoe_clear (void)
{
  if (get_phase () == RUNNING) {
    zoe_retention_request_clear ();
    zoe_slots_flush ();
  }
}

/* The priorities put these around the program's own constructors and destructors in a static link too. */
__attribute__ ((constructor (101))) static void
on_load (void)
{
  zoe_environment_apply ();
}

/* The pid tells a child that skipped the fork handlers, as one made by _Fork() or clone() does. */
__attribute__ ((destructor (101))) static void
on_exit_process (void)
{
  int cancel_state;

  pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
  if (get_phase () == DORMANT) {
    set_phase (ENDED);
  } else if (get_phase () == RUNNING && !zoe_service_has_ended () && zoe_arena->pid == (uint32_t) getpid ()) {
    zoe_slots_stop ();
    zoe_background_join ();
  }
  pthread_setcancelstate (cancel_state, NULL);
}
