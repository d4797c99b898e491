/* The functions behind Tracy's C macros. Wrappers and bindings call them directly. */
#pragma once

#include "zoetrope-compat.h"

struct ___tracy_source_location_data {
  const char *name;
  const char *function;
  const char *file;
  uint32_t line;
  uint32_t color;
};

typedef struct ___tracy_c_zone_context {
  uint32_t id; /* its ZoeZoneHandle */
  int32_t active;
} TracyCZoneCtx;

typedef struct __tracy_lockable_context_data {
  ZoeLock state;
  char *custom_name;
} * TracyCLockCtx;

static inline TracyCZoneCtx
zoe_tracy_context (ZoeZoneHandle zone)
{
  TracyCZoneCtx context = { zone, zoe_zone_records (zone) };
  return context;
}

static inline TracyCZoneCtx
___tracy_emit_zone_begin (const struct ___tracy_source_location_data *place, int32_t active)
{
  const ZoeSite site =
      ZOE_SITE_INIT (place->name, place->function, place->file, place->line, ZOE_NULL_, place->color);
  return zoe_tracy_context (active ? zoe_site_begin_once (&site) : zoe_site_skip ());
}

/* The zone that begins there frees it. */
static inline uint64_t
___tracy_alloc_srcloc_name (uint32_t line, const char *file, size_t file_size, const char *function,
                            size_t function_size, const char *name, size_t name_size, uint32_t color)
{
  ZoeTracyPlace *place = (ZoeTracyPlace *) malloc (sizeof *place);

  if (place != ZOE_NULL_)
    zoe_tracy_place (place, line, file, file_size, function, function_size, name, name_size, color);
  return (uintptr_t) place;
}

static inline TracyCZoneCtx
___tracy_emit_zone_begin_alloc (uint64_t allocated, int32_t active)
{
  ZoeTracyPlace *place = (ZoeTracyPlace *) (uintptr_t) allocated;
  ZoeZoneHandle zone = active && place != ZOE_NULL_ ? zoe_site_begin_once (&place->site) : zoe_site_skip ();

  free (place);
  return zoe_tracy_context (zone);
}

static inline TracyCLockCtx
zoe_tracy_lock_new (const char *name)
{
  TracyCLockCtx lock = (TracyCLockCtx) calloc (1, sizeof *lock);

  if (lock != ZOE_NULL_)
    lock->state.name = name;
  return lock;
}

static inline void
___tracy_terminate_lockable_ctx (TracyCLockCtx lock)
{
  if (lock != ZOE_NULL_)
    free (lock->custom_name);
  free (lock);
}

static inline int32_t
___tracy_before_lock_lockable_ctx (TracyCLockCtx lock)
{
  if (lock != ZOE_NULL_)
    zoe_lock_waiting (&lock->state);
  return lock != ZOE_NULL_;
}

static inline void
___tracy_after_try_lock_lockable_ctx (TracyCLockCtx lock, int32_t acquired)
{
  if (lock != ZOE_NULL_ && acquired)
    zoe_lock_acquired (&lock->state);
}

static inline void
___tracy_after_unlock_lockable_ctx (TracyCLockCtx lock)
{
  if (lock != ZOE_NULL_)
    zoe_lock_released (&lock->state);
}

static inline void
___tracy_custom_name_lockable_ctx (TracyCLockCtx lock, const char *name, size_t size)
{
  char *copy = lock != ZOE_NULL_ ? zoe_tracy_rename_lock (&lock->state, name, size) : ZOE_NULL_;

  if (copy != ZOE_NULL_) {
    free (lock->custom_name);
    lock->custom_name = copy;
  }
}

#define ___tracy_alloc_srcloc(line, file, file_size, function, function_size, color)                         \
  ___tracy_alloc_srcloc_name (line, file, file_size, function, function_size, ZOE_NULL_, 0, color)
#define ___tracy_emit_zone_begin_callstack(place, depth, active)                                             \
  ___tracy_emit_zone_begin (place, ((void) (depth), active))
#define ___tracy_emit_zone_begin_alloc_callstack(place, depth, active)                                       \
  ___tracy_emit_zone_begin_alloc (place, ((void) (depth), active))
#define ___tracy_emit_zone_end(zone) zoe_site_end ((zone).id)
#define ___tracy_emit_zone_text(zone, text, size) zoe_tracy_zone_text ((zone).id, text, size)
#define ___tracy_emit_zone_name(zone, text, size) zoe_tracy_zone_name ((zone).id, text, size)
#define ___tracy_emit_zone_value(zone, value) zoe_tracy_zone_value ((zone).id, value)
#define ___tracy_emit_zone_color(zone, color) ((void) (zone), (void) (color))
#define ___tracy_emit_frame_mark zoe_tracy_frame
#define ___tracy_emit_frame_mark_start zoe_frame_begin
#define ___tracy_emit_frame_mark_end zoe_frame_end
#define ___tracy_emit_frame_image ZOE_TRACY_IMAGE_
#define ___tracy_emit_plot zoe_counter_set
#define ___tracy_emit_plot_float(name, value) zoe_counter_set (name, (double) (float) (value))
#define ___tracy_emit_plot_int(name, value) zoe_counter_set (name, (double) (int64_t) (value))
#define ___tracy_emit_plot_config ZOE_TRACY_PLOT_CONFIG_
#define ___tracy_emit_message ZOE_TRACY_MESSAGE_
#define ___tracy_emit_messageL ZOE_TRACY_LITERAL_
#define ___tracy_emit_messageC(text, size, color, depth)                                                     \
  ZOE_TRACY_MESSAGE_ (text, size, ((void) (color), depth))
#define ___tracy_emit_messageLC(text, color, depth) ZOE_TRACY_LITERAL_ (text, ((void) (color), depth))
#define ___tracy_emit_message_appinfo zoe_tracy_app_info
#define ___tracy_emit_memory_alloc ZOE_TRACY_ALLOC_
#define ___tracy_emit_memory_alloc_named(pointer, size, secure, pool)                                        \
  ZOE_TRACY_ALLOC_ (pointer, size, ((void) (secure), pool))
#define ___tracy_emit_memory_alloc_callstack ___tracy_emit_memory_alloc_named
#define ___tracy_emit_memory_alloc_callstack_named(pointer, size, depth, secure, pool)                       \
  ___tracy_emit_memory_alloc_named (pointer, size, ((void) (depth), secure), pool)
#define ___tracy_emit_memory_free ZOE_TRACY_FREE_
#define ___tracy_emit_memory_free_named(pointer, secure, pool)                                               \
  ZOE_TRACY_FREE_ (pointer, ((void) (secure), pool))
#define ___tracy_emit_memory_free_callstack ___tracy_emit_memory_free_named
#define ___tracy_emit_memory_free_callstack_named(pointer, depth, secure, pool)                              \
  ___tracy_emit_memory_free_named (pointer, ((void) (depth), secure), pool)
#define ___tracy_announce_lockable_ctx(place) zoe_tracy_lock_new ((place)->function)
#define ___tracy_after_lock_lockable_ctx(lock) ___tracy_after_try_lock_lockable_ctx (lock, 1)
#define ___tracy_mark_lockable_ctx(lock, place) ((void) (lock), (void) (place))
#define ___tracy_fiber_enter(name) zoe_fiber_enter (zoe_fiber_named (name))
#define ___tracy_fiber_leave zoe_fiber_leave
#define ___tracy_connected zoe_is_recording
#define ___tracy_profiler_started() 1
#define ___tracy_startup_profiler() ((void) 0)
#define ___tracy_shutdown_profiler() zoe_flush ()
