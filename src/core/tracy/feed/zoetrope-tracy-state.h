/* Part of zoetrope-to-tracy.h: what Tracy needs and our calls do not say. It wants each zone's context back,
 * in strict order, and knows a plot or a set of frames by the address of its name. */
#pragma once

#ifndef TRACY_ENABLE
#define TRACY_ENABLE 1
#endif

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zoetrope.h>

#include <tracy/TracyC.h>

#define ZOE_FEED_DEPTH 256
#define ZOE_FEED_NAMES 4096

/* Every file of a process shares one of each variable. No function is inlined, for the sake of fibers. */
#define ZOE_FEED_SHARED_ __attribute__ ((weak, visibility ("default")))
#define ZOE_FEED_ static __attribute__ ((noinline, unused))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  struct {
    uintptr_t token; /* the address of a scope's guard, or an odd number made from a name */
    TracyCZoneCtx context;
  } zones[ZOE_FEED_DEPTH];
  uint32_t depth;
  uint32_t too_deep;   /* begins that were left out, and whose ends are to come */
  uint32_t fiber_base; /* the depth at which a fiber was entered, plus one; or 0 */
  const ZoeFiber *fiber;
} ZoeFeedStack;

typedef struct {
  char *text;
  double total;
} ZoeFeedName;

ZOE_FEED_SHARED_ __thread ZoeFeedStack zoe_feed_stack;
ZOE_FEED_SHARED_ ZoeFeedName zoe_feed_names[ZOE_FEED_NAMES];

ZOE_FEED_ uintptr_t
zoe_feed_hash (const char *text, size_t length)
{
  uintptr_t hash = 0;

  for (size_t i = 0; i < length; i++)
    hash = hash * 1000003 + (unsigned char) text[i];
  return hash << 1 | 1;
}

/* NULL once the table is full. */
ZOE_FEED_ ZoeFeedName *
zoe_feed_intern (const char *text, size_t length)
{
  uintptr_t hash = zoe_feed_hash (text, length) >> 1;

  for (uintptr_t i = 0; i < ZOE_FEED_NAMES; i++) {
    ZoeFeedName *name = &zoe_feed_names[(hash + i) % ZOE_FEED_NAMES];
    char *known = __atomic_load_n (&name->text, __ATOMIC_ACQUIRE);

    if (known == ZOE_NULL_) {
      char *copy = (char *) calloc (1, length + 1);

      if (copy == ZOE_NULL_)
        break;
      memcpy (copy, text, length);
      if (__atomic_compare_exchange_n (&name->text, &known, copy, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return name;
      free (copy);
    }
    if (strncmp (known, text, length) == 0 && known[length] == '\0')
      return name;
  }
  return ZOE_NULL_;
}

ZOE_FEED_ void
zoe_feed_plot (const char *text, size_t length, double value, bool is_delta)
{
  ZoeFeedName *name = zoe_feed_intern (text, length);
  double before, total;

  if (name == ZOE_NULL_)
    return;
  __atomic_load (&name->total, &before, __ATOMIC_RELAXED);
  do
    total = is_delta ? before + value : value;
  while (
      !__atomic_compare_exchange (&name->total, &before, &total, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  ___tracy_emit_plot (name->text, total);
}

/* Begins a zone at `place`, or else of that name. */
ZOE_FEED_ void
zoe_feed_push (uintptr_t token, const struct ___tracy_source_location_data *place, const char *name,
               size_t length)
{
  ZoeFeedStack *stack = &zoe_feed_stack;

  if (stack->depth == ZOE_FEED_DEPTH) {
    stack->too_deep++;
    return;
  }
  stack->zones[stack->depth].token = token;
  stack->zones[stack->depth++].context =
      place != ZOE_NULL_
          ? ___tracy_emit_zone_begin (place, 1)
          : ___tracy_emit_zone_begin_alloc (___tracy_alloc_srcloc_name (0, "", 0, "", 0, name, length, 0), 1);
}

ZOE_FEED_ void
zoe_feed_unwind (uint32_t depth)
{
  for (ZoeFeedStack *stack = &zoe_feed_stack; stack->depth > depth;)
    ___tracy_emit_zone_end (stack->zones[--stack->depth].context);
}

/* Ends the innermost zone with this token, and those inside it. 0 matches any. */
ZOE_FEED_ void
zoe_feed_pop (uintptr_t token)
{
  ZoeFeedStack *stack = &zoe_feed_stack;

  if (stack->too_deep > 0) {
    stack->too_deep--;
    return;
  }
  for (uint32_t depth = stack->depth; depth > 0 && depth >= stack->fiber_base; depth--) {
    if (token == 0 || stack->zones[depth - 1].token == token) {
      zoe_feed_unwind (depth - 1);
      return;
    }
  }
}

/* Tracy stops a capture in which a zone changes thread, so a fiber's zones end where it first leaves. */
ZOE_FEED_ ZoeFiber *
zoe_feed_switch_fiber (ZoeFiber *fiber)
{
  ZoeFeedStack *stack = &zoe_feed_stack;

  if (fiber == stack->fiber)
    return fiber;
  if (stack->fiber_base > 0) {
    zoe_feed_unwind (stack->fiber_base - 1);
    stack->too_deep = 0;
  }
  stack->fiber_base = fiber != ZOE_NULL_ ? stack->depth + 1 : 0;
  stack->fiber = fiber;
  return fiber;
}

ZOE_FEED_ ZoeFiber *
zoe_feed_free_fiber (ZoeFiber *fiber)
{
  if (fiber == zoe_feed_stack.fiber)
    zoe_feed_switch_fiber (ZOE_NULL_);
  return fiber;
}

/* Tracy takes text only for its innermost zone. In a fiber that has moved, that may be the worker's. */
__attribute__ ((format (printf, 1, 2))) ZOE_FEED_ void
zoe_feed_zone_text (const char *format, ...)
{
  const ZoeFeedStack *stack = &zoe_feed_stack;
  char text[1024];
  va_list arguments;

  va_start (arguments, format);
  if (stack->depth > 0 && stack->depth >= stack->fiber_base && stack->too_deep == 0 &&
      vsnprintf (text, sizeof text, format, arguments) >= 0)
    ___tracy_emit_zone_text (stack->zones[stack->depth - 1].context, text, strlen (text));
  va_end (arguments);
}

#ifdef __cplusplus
}
#endif
