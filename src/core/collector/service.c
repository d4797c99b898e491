#include "collector/service.h"

#include "collector/background.h"
#include "collector/control/descriptor.h"
#include "collector/control/file-sink.h"
#include "collector/control/hitches.h"
#include "collector/control/machine.h"
#include "collector/control/requests.h"
#include "collector/control/retention.h"
#include "collector/control/server.h"
#include "collector/encoder.h"
#include "collector/hold.h"
#include "collector/platform.h"
#include "collector/replay.h"
#include "collector/slots.h"
#include "collector/switches.h"

#include <errno.h>
#include <pthread.h>

#define MILLISECOND ((int64_t) 1000000)
#define VIEWER_PERIOD (20 * MILLISECOND)
#define IDLE_PERIOD (50 * MILLISECOND)
#define WAITING_PERIOD (2 * MILLISECOND)
#define ORPHAN_CHECK_PERIOD (250 * MILLISECOND)
#define PUMP_BYTES ((uint64_t) 128 << 10)

static pthread_mutex_t pass_lock = PTHREAD_MUTEX_INITIALIZER; /* keeps a request in place during a pass */
static const ZoeSinkRequest *pending;
static int answer;
static bool has_ended;
static bool has_lasting_sink; /* one that is not a tap, and so is never closed */

typedef enum {
  IMPOSSIBLE, /* there is no port */
  AWAITED,
  PRESENT
} Audience;

static Audience audience;

static Audience
get_audience (void)
{
  return __atomic_load_n (&audience, __ATOMIC_ACQUIRE);
}

static void
set_audience (Audience next)
{
  __atomic_store_n (&audience, next, __ATOMIC_RELEASE);
}

/* Sending during a long pass keeps the chunks in cache, and the file ahead of eviction. */
static void
on_chunk (void)
{
  static uint64_t pumped_at;

  if (zoe_arena->newest.position - pumped_at >= PUMP_BYTES) {
    pumped_at = zoe_arena->newest.position;
    zoe_file_sink_pump ();
    zoe_hitches_pump ();
    zoe_server_pump ();
  }
}

static int
open_sink (const ZoeSinkRequest *request)
{
  switch (request->kind) {
  case ZOE_SINK_FILE:
    return zoe_file_sink_open (request->path, request->is_parents);
  case ZOE_SINK_PORT:
    return zoe_server_open (&request->address, request->token);
  case ZOE_SINK_FLIGHT:
    return zoe_arena_is_file ();
  case ZOE_SINK_HITCHES:
    return zoe_hitches_watch (request->path, request->hitch_ms, request->hitch_files);
  default:
    return (*request->tap = zoe_taps_add ()) != NULL;
  }
}

static void
grant_request (void)
{
  if (pending == NULL)
    return;

  answer = open_sink (pending);
  if (answer != 0)
    zoe_switches_set (ZOE_SWITCH_SINK, true);
  if (answer != 0 && pending->kind == ZOE_SINK_PORT)
    set_audience (AWAITED);
  has_lasting_sink |= answer != 0 && pending->kind != ZOE_SINK_TAP;
  pending = NULL;
}

/* Returns whether the next pass is to restate the open zones. */
static bool
run_pass (ZoePass pass, bool *has_taps)
{
  bool clears = zoe_retention_take_request (), may_rest = zoe_switches_settle ();

  zoe_requests_announce_switches ();
  zoe_encoder_pass (pass);
  if (may_rest && !zoe_encoder_has_open_zones ())
    zoe_slots_rest ();
  zoe_file_sink_pump ();

  bool has_new_hitch = zoe_hitches_save (pass == ZOE_PASS_LAST);
  if (clears)
    zoe_retention_clear ();

  ZoeTapStatus status = zoe_taps_pump ();
  if (*has_taps && !status.has_taps && !has_lasting_sink)
    zoe_switches_set (ZOE_SWITCH_SINK, false);
  *has_taps = status.has_taps;
  return (pass != ZOE_PASS_LAST && zoe_file_sink_rotate ()) || status.wants_restate || has_new_hitch;
}

static void
serve (void)
{
  int64_t next_pass = 0, wake_at = 0, next_orphan_check = zoe_now () + ORPHAN_CHECK_PERIOD;
  bool restate = false, has_taps = false;

  for (ZoeWake reason; (reason = zoe_slots_await_work (wake_at)) != ZOE_WAKE_STOP;) {
    int64_t now = zoe_now ();
    bool only_sockets = reason == ZOE_WAKE_DEADLINE && now < next_pass;

    pthread_mutex_lock (&pass_lock);
    grant_request ();
    if (!only_sockets)
      restate = run_pass (restate ? ZOE_PASS_RESTATE : ZOE_PASS_NORMAL, &has_taps);
    ZoeServerStatus status = zoe_server_serve ();
    if (get_audience () != IMPOSSIBLE)
      set_audience (status.has_viewers ? PRESENT : AWAITED);
    pthread_mutex_unlock (&pass_lock);
    zoe_slots_finish_pass ();

    /* Only now, when the program is no longer waiting to start. */
    if (has_lasting_sink || has_taps)
      zoe_machine_describe ();

    restate |= status.wants_restate;
    if (!only_sockets)
      next_pass = now + (status.has_viewers || has_taps ? VIEWER_PERIOD : IDLE_PERIOD);
    wake_at = status.is_waiting ? now + WAITING_PERIOD : next_pass;

    /* A program that ends by pthread_exit() would otherwise live on in our threads. */
    if (now >= next_orphan_check) {
      next_orphan_check = now + ORPHAN_CHECK_PERIOD;
      if (zoe_platform_only_threads_left (ZOE_BACKGROUND_THREADS))
        zoe_slots_stop ();
    }
  }

  pthread_mutex_lock (&pass_lock);
  run_pass (ZOE_PASS_LAST, &has_taps);
  zoe_arena->label.has_ended = true;
  zoe_file_sink_finish ();
  zoe_server_finish ();
  set_audience (IMPOSSIBLE);
  __atomic_store_n (&has_ended, true, __ATOMIC_RELEASE);
  pthread_mutex_unlock (&pass_lock);
}

int
zoe_service_start (void)
{
  return zoe_replay_start (on_chunk) ? zoe_background_start (serve) : errno;
}

int
zoe_service_add_sink (const ZoeSinkRequest *request)
{
  ZoeHold hold = zoe_hold (&pass_lock);
  zoe_background_note_stderr ();
  pending = request;
  answer = 0;
  zoe_release (&hold);

  zoe_slots_flush ();

  /* It is still there if the program is exiting. */
  hold = zoe_hold (&pass_lock);
  int result = answer;
  pending = NULL;
  zoe_release (&hold);
  return result;
}

bool
zoe_service_has_ended (void)
{
  return __atomic_load_n (&has_ended, __ATOMIC_ACQUIRE);
}

void
zoe_service_abandon (void)
{
  pass_lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
  pending = NULL;
  set_audience (IMPOSSIBLE);
  zoe_descriptors_note_fork ();
  zoe_file_sink_abandon ();
  zoe_hitches_abandon ();
  zoe_server_abandon ();
  zoe_taps_abandon ();
  has_lasting_sink = false;
}

bool
zoe_service_is_listening (void)
{
  return get_audience () != IMPOSSIBLE;
}

bool
zoe_has_viewer (void)
{
  return get_audience () == PRESENT;
}

pthread_mutex_t *
zoe_service_get_lock (void)
{
  return &pass_lock;
}
