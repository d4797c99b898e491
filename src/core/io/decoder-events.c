#include "io/decoder-events.h"

#define MOST_GROWTH 5 /* a detail of three bytes may come to have a four-byte key and a ten-byte value */

typedef struct {
  ZoeBuilder *builder;
  const ZoeSiteMap *map;
  const guint8 *shapes; /* these three are by begin */
  const guint8 *sites;
  const guint8 *begins;
  gsize count;
  gsize next;     /* begin */
  gsize ends_due; /* before it */
  gint64 time;
  ZoeBytes ends;
  ZoeBytes extra;
  ZoeBytes runs;
  ZoeBytes details;
} Events;

guint32
zoe_decode_flags (guint8 end_flags)
{
  return end_flags & ZOE_END_MOVED        ? ZOE_ZONE_HOLDER
         : end_flags & ZOE_END_SUSPENDED  ? ZOE_ZONE_SUSPENDED
         : end_flags & ZOE_END_UNFINISHED ? ZOE_ZONE_UNFINISHED
                                          : 0;
}

void
zoe_decode_details (ZoeBuilder *builder, ZoeZone *zone, ZoeBytes *section, const ZoeSiteMap *map)
{
  ZoeBytes details = zoe_get_sized (section);
  guint8 *start = zoe_builder_start_details (builder, MOST_GROWTH * zoe_bytes_size (details)), *out = start;
  ZoeDetail detail;

  while (zoe_detail_get (&details, &detail)) {
    detail.key = zoe_site_map_get (map, detail.key);
    if ((detail.kind & ZOE_FORM_MASK) == ZOE_FORM_TRACK && detail.natural <= G_MAXUINT32)
      detail.natural = zoe_track_key (map->process, (guint32) detail.natural);
    out = zoe_detail_put (out, &detail);
  }
  section->failed |= details.failed;
  zoe_builder_end_details (builder, zone, start, out);
}

/* Takes events until one is rare or wrong. It makes no call, which leaves it enough registers. */
G_GNUC_NO_INLINE static void
take_common_events (Events *events)
{
  const ZoeBuilder *builder = events->builder;
  const guint8 *end = events->ends.at, *stop = end + events->ends_due;
  ZoeBytes extra = events->extra;
  ZoeStackLevel *top = builder->top;
  gint64 time = events->time;
  gsize i = events->next;

  for (;;) {
    for (; end < stop; end++) {
      if (G_UNLIKELY (*end >= ZOE_CODE_FLAGGED || top[-1].row.count == top[-1].row.capacity))
        goto done;
      time += (gint64) zoe_get_short_elapsed (*end, &extra);
      top = zoe_level_end (top, time, 0);
    }
    if (G_UNLIKELY (i + 1 >= events->count))
      break;

    gsize site = (gsize) events->shapes[i] / 8 << 8 | events->sites[i], ends = events->shapes[i + 1] % 8;
    if (G_UNLIKELY (site >= ZOE_SHAPE_WIDE_SITE << 8 || events->begins[i] >= ZOE_CODE_FLAGGED ||
                    top == builder->unused || ends == ZOE_SHAPE_MANY_ENDS ||
                    (gssize) ends > events->ends.end - end || (gssize) ends > top + 1 - builder->levels))
      break;
    time += (gint64) zoe_get_short_elapsed (events->begins[i++], &extra);
    top = zoe_level_begin (top, zoe_site_map_get (events->map, site), time);
    stop = end + ends;
  }

done:
  events->builder->top = top;
  events->next = i;
  events->ends_due = (gsize) (stop - end);
  events->time = time;
  events->ends.at = end;
  events->extra = extra;
}

/* A chunk has too few short codes for them to overflow. A long one that is too late fails the extras. */
static guint8
pass_time (Events *events, guint8 code)
{
  guint8 flags = 0;
  guint64 elapsed = zoe_get_elapsed (code, &events->extra, &flags);

  if (events->time > ZOE_MAX_TIME || elapsed > (guint64) (ZOE_MAX_TIME - events->time))
    events->extra.failed = true;
  else
    events->time += (gint64) elapsed;
  return flags;
}

static void
take_end (Events *events)
{
  ZoeBuilder *builder = events->builder;
  guint8 flags = pass_time (events, *events->ends.at++);

  events->ends_due--;
  zoe_builder_end (builder, events->time, zoe_decode_flags (flags));
  if (flags & ZOE_HAS_DETAILS && flags & ZOE_END_MOVED)
    zoe_get_sized (&events->details);
  else if (flags & ZOE_HAS_DETAILS)
    zoe_decode_details (builder, zoe_builder_last_ended (builder), &events->details, events->map);
}

static gboolean
count_ends_due (Events *events)
{
  gsize left = zoe_bytes_size (events->ends);

  events->ends_due =
      events->next < events->count ? zoe_get_ends_before (events->shapes[events->next], &events->runs) : left;
  return events->ends_due <= MIN (left, zoe_builder_get_depth (events->builder));
}

static gboolean
take_begin (Events *events, gint64 earliest)
{
  gsize i = events->next++;
  guint64 high = events->shapes[i] / 8;

  if (high == ZOE_SHAPE_WIDE_SITE)
    high = zoe_get_varint (&events->extra);
  pass_time (events, events->begins[i]);
  if (events->time < earliest || zoe_builder_get_depth (events->builder) == ZOE_MAX_DEPTH)
    return FALSE;
  zoe_builder_begin (events->builder, zoe_site_map_get (events->map, high << 8 | events->sites[i]),
                     events->time);
  return count_ends_due (events);
}

gboolean
zoe_decode_events (ZoeBuilder *builder, const ZoeTrackChunk *chunk, ZoeSpan claimed, const ZoeSiteMap *map,
                   gint64 *time)
{
  const ZoeBytes *sections = chunk->sections;
  Events events = {
    .builder = builder,
    .map = map,
    .shapes = sections[ZOE_SECTION_SHAPE].at,
    .sites = sections[ZOE_SECTION_SITE].at,
    .begins = sections[ZOE_SECTION_BEGIN].at,
    .count = chunk->prefix.sizes[ZOE_SECTION_BEGIN],
    .time = *time,
    .ends = sections[ZOE_SECTION_END],
    .extra = sections[ZOE_SECTION_EXTRA],
    .runs = sections[ZOE_SECTION_RUNS],
    .details = sections[ZOE_SECTION_END_DETAILS],
  };

  if (!count_ends_due (&events))
    return FALSE;

  for (;;) {
    /* Time only grows, so it needs no check after the first begin. */
    if (events.next > 0)
      take_common_events (&events);
    if (events.ends_due > 0)
      take_end (&events);
    else if (events.next == events.count)
      break;
    else if (!take_begin (&events, claimed.start))
      return FALSE;
  }

  *time = events.time;
  gboolean has_zones = builder->top > builder->levels || chunk->prefix.sizes[ZOE_SECTION_END] > 0;
  return !events.extra.failed && !events.runs.failed && !events.details.failed &&
         (!has_zones || (*time >= claimed.start && *time <= claimed.end));
}
