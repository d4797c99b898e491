#include "gpu/placer.h"

#include "gpu/window.h"

#include <stdlib.h>

#define DISTRUST_NS 1000000 /* a correction past this means that the calibration is wrong */
#define ROUNDING_NS 10000   /* by which the two bounds may cross */
#define WIDE_PERIOD_NS 1e9
#define EXACT_TICKS 0x1p50 /* that a double holds with room to spare */

/* The corrections that cause and effect allow. */
typedef struct {
  int64_t least;
  int64_t most;
} Bounds;

void
zoe_placer_calibrate (ZoePlacer *placer)
{
  if (!zoe_device_clock_calibrate (&placer->clock))
    return;
  if (llabs (placer->correction) > DISTRUST_NS)
    placer->estimate = placer->correction;
  placer->correction = 0;
}

static bool
is_sound (const ZoeGpuZone *zone, const ZoeGpuZone *root)
{
  return !zone->is_spoilt && zone->ticks[ZOE_GPU_BEGIN] != 0 && zone->ticks[ZOE_GPU_END] != 0 &&
         zone->ns[ZOE_GPU_BEGIN] <= zone->ns[ZOE_GPU_END] && zoe_gpu_zone_lies_in (zone, root);
}

/* One mapping serves the whole tree, so that nesting survives. Each stamp is unwrapped by when it was issued,
 * since a zone may stay open for longer than the counter's period. */
static bool
convert (const ZoePlacer *placer, const ZoeGpuTree *tree, int64_t seen, Bounds *bounds)
{
  const ZoeDeviceClock *clock = &placer->clock;
  const ZoeGpuZone *root = zoe_gpu_tree_at (tree, 0);
  int64_t asked = root->issued[ZOE_GPU_BEGIN];
  int64_t lag =
      zoe_device_clock_convert (clock, root->ticks[ZOE_GPU_BEGIN], asked - placer->correction) - asked;

  bounds->least = INT64_MIN;
  for (uint32_t i = 0; i < tree->count; i++) {
    ZoeGpuZone *zone = zoe_gpu_tree_at (tree, i);

    for (int side = ZOE_GPU_BEGIN; side <= ZOE_GPU_END; side++) {
      zone->ns[side] = zoe_device_clock_convert (clock, zone->ticks[side], zone->issued[side] + lag);
      if (zone->issued[side] - zone->ns[side] > bounds->least)
        bounds->least = zone->issued[side] - zone->ns[side];
    }
    if (!is_sound (zone, root))
      return false;
  }
  bounds->most = seen - root->ns[ZOE_GPU_END];

  /* A new calibration must not make work overlap that the device ran in order. */
  int64_t after_previous = placer->previous_end - root->ns[ZOE_GPU_BEGIN];
  if (zoe_device_clock_ticks_between (clock, placer->previous_ticks, root->ticks[ZOE_GPU_BEGIN]) >= 0 &&
      after_previous > bounds->least && after_previous <= bounds->most)
    bounds->least = after_previous;
  return bounds->least <= bounds->most + ROUNDING_NS;
}

/* Takes the allowed correction nearest to the guess, unless the guess is far off. */
static bool
try_correction (ZoePlacer *placer, Bounds bounds, int64_t guess)
{
  if (guess < bounds.least - DISTRUST_NS || guess > bounds.most + DISTRUST_NS)
    return false;

  int64_t capped = guess > bounds.most ? bounds.most : guess;
  placer->correction = capped < bounds.least ? bounds.least : capped;
  return true;
}

static bool
try_known_corrections (ZoePlacer *placer, Bounds bounds)
{
  return try_correction (placer, bounds, placer->correction) ||
         (placer->estimate != 0 && try_correction (placer, bounds, placer->estimate));
}

bool
zoe_placer_place (ZoePlacer *placer, const ZoeGpuTree *tree, int64_t seen)
{
  const ZoeGpuZone *root = zoe_gpu_tree_at (tree, 0);
  Bounds bounds;

  /* With no calibration, the first zone is taken to have started at once. */
  if (placer->clock.anchor.uncertainty == 0 && placer->previous_end == 0)
    placer->clock.anchor = (ZoeClockReading){ root->ticks[ZOE_GPU_BEGIN], root->issued[ZOE_GPU_BEGIN], 0 };

  if (!convert (placer, tree, seen, &bounds))
    return false;
  if (!try_known_corrections (placer, bounds)) {
    /* The counter may have been reset. If a new reading is no better, the bounds are all there is. */
    zoe_placer_calibrate (placer);
    if (!convert (placer, tree, seen, &bounds))
      return false;
    if (!try_known_corrections (placer, bounds))
      placer->correction = bounds.least;
  }
  placer->estimate = 0;

  for (uint32_t i = 0; placer->correction != 0 && i < tree->count; i++)
    for (int side = ZOE_GPU_BEGIN; side <= ZOE_GPU_END; side++)
      zoe_gpu_tree_at (tree, i)->ns[side] += placer->correction;
  placer->previous_ticks = root->ticks[ZOE_GPU_END];
  placer->previous_end = root->ns[ZOE_GPU_END];
  return true;
}

/* It ends a little early, so that no rounding puts a zone after `until`. */
ZoeGpuWindow
zoe_placer_open_window (const ZoePlacer *placer, int64_t from, int64_t until)
{
  const ZoeDeviceClock *clock = &placer->clock;
  int64_t anchor_ns = clock->anchor.ns + placer->correction;
  uint64_t mask = UINT64_MAX >> (64 - clock->counter.bits);
  double first = (double) (from - anchor_ns) * clock->inverse_rate - 1;
  double length = (double) (until - 1 - anchor_ns) * clock->inverse_rate - first - 1;
  bool has_anchor = clock->anchor.uncertainty != 0 || placer->previous_end != 0;

  if (!has_anchor || placer->estimate != 0 || length < 0 || length > (double) mask / 4 ||
      __builtin_fabs (first) + length > EXACT_TICKS)
    return (ZoeGpuWindow){ 0 };
  return (ZoeGpuWindow){ clock->anchor.ticks + (uint64_t) (int64_t) first,
                         mask,
                         (uint64_t) length,
                         (int64_t) first,
                         anchor_ns,
                         clock->rate };
}

int64_t
zoe_placer_get_error (const ZoePlacer *placer)
{
  int64_t forced = llabs (placer->correction);
  int64_t uncertainty = placer->clock.anchor.uncertainty;
  bool is_guessed = uncertainty == 0 && placer->previous_end != 0;

  return is_guessed || placer->estimate != 0 || forced > DISTRUST_NS ? -1 : uncertainty + forced;
}

bool
zoe_placer_accepts_rough_times (const ZoePlacer *placer)
{
  const ZoeDeviceClock *clock = &placer->clock;
  double period = (double) (UINT64_MAX >> (64 - clock->counter.bits)) * clock->rate;

  return period >= WIDE_PERIOD_NS && clock->anchor.uncertainty != 0 && zoe_placer_get_error (placer) >= 0;
}
