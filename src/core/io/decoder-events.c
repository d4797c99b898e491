#include "io/decoder-events.h"

#define MOST_GROWTH 5  /* a detail of three bytes may come to have a four-byte key and a ten-byte value */
#define SHORT_VALUE 32 /* bytes, which are quicker to copy whole than to count */

typedef struct {
  ZoeBuilder *builder;
  const ZoeSiteMap *map;
  const guint32 *site_map;
  gsize narrow_sites;   /* how many of its sites need no extras */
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
  guint8 *start = zoe_builder_start_details (builder, MOST_GROWTH * zoe_bytes_size (details) + SHORT_VALUE),
         *out = start;

  /* Only keys and tracks change, so the rest is copied as it is written. */
  while (details.at < details.end && !details.failed) {
    guint8 kind = *out++ = *details.at++;

    out = zoe_put_varint (out, zoe_site_map_get (map, (guint32) zoe_get_varint (&details)));
    const guint8 *value = details.at;
    guint64 natural = zoe_get_mixed_varint (&details);
    if ((kind & ZOE_FORM_MASK) == ZOE_FORM_TRACK && natural <= G_MAXUINT32) {
      out = zoe_put_varint (out, zoe_track_key (map->process, (guint32) natural));
      continue;
    }
    if ((kind & ZOE_FORM_MASK) == ZOE_FORM_TEXT)
      zoe_get_run (&details, natural);

    gsize size = (gsize) (details.at - value);
    if (size <= SHORT_VALUE && section->end - value >= SHORT_VALUE)
      memcpy (out, value, SHORT_VALUE);
    else
      memcpy (out, value, size);
    out += size;
  }
  section->failed |= details.failed;
  zoe_builder_end_details (builder, zone, start, out);
}

/* A code below ZOE_CODE_FLAGGED, with no branch. The byte before the extras is the chunk's too. */
static inline gsize
take_short_code (gsize code, const guint8 **extra)
{
  gsize is_long = code / ZOE_CODE_TWO_BYTES;

  *extra += is_long;
  return code + is_long * (255 * code + (*extra)[-1] - (gsize) 256 * ZOE_CODE_TWO_BYTES);
}

/* From a begin, it takes events until one is rare or wrong. It makes no call, which leaves it enough
 * registers. Whether a zone is a leaf is as good as random, so each is written as one, with no branch. */
G_GNUC_NO_INLINE static void
take_common_events (Events *events)
{
  const guint8 *end = events->ends.at, *extra = events->extra.at;
  ZoeStackLevel *top = events->builder->top;
  gint64 time = events->time;
  const guint8 *shape = events->shapes + events->next;
  const gsize plane = events->count; /* from a begin's shape to its site, and from there to its code */
  const guint8 *stop =
      shape + MIN (plane - events->next - 1, zoe_bytes_size (events->ends) / ZOE_SHAPE_MANY_ENDS);
  gsize due = 0;

  while (shape < stop) {
    gsize site = (gsize) (shape[0] & ~7) << 5 | shape[plane], ends = shape[1] % 8U;
    ZoeZone *zone = top->next;

    if (G_UNLIKELY (site >= events->narrow_sites) || G_UNLIKELY (ends == ZOE_SHAPE_MANY_ENDS) ||
        G_UNLIKELY (zone == top->limit))
      break;
    zone->value = 0;
    zone->site = events->site_map[site];
    zone->flags = 0;

    gssize if_leaf = -(gssize) (ends > 0);
    gsize length = *end & (gsize) if_leaf, gap = shape[2 * plane];
    if (G_UNLIKELY (length >= ZOE_CODE_FLAGGED) ||
        G_UNLIKELY (extra + length / ZOE_CODE_TWO_BYTES > events->extra.end))
      break;
    if (G_UNLIKELY (gap >= ZOE_CODE_TWO_BYTES)) {
      if (gap >= ZOE_CODE_FLAGGED || extra + length / ZOE_CODE_TWO_BYTES == events->extra.end)
        break;
      gap = take_short_code (gap, &extra);
    }
    zone->start = time += (gint64) gap;
    zone->end = time += (gint64) take_short_code (length, &extra);
    top->next = zone - if_leaf;
    top += 1 + if_leaf;
    end -= if_leaf;
    shape++;

    for (; ends > 1; ends--, end++, top--) {
      gsize code = *end;
      ZoeZone *parent = top[-1].next;

      if (G_UNLIKELY (parent == NULL) || G_UNLIKELY (code >= ZOE_CODE_TWO_BYTES)) {
        if (parent == NULL || code >= ZOE_CODE_FLAGGED || extra == events->extra.end) {
          due = ends - 1;
          goto done;
        }
        code = take_short_code (code, &extra);
      }
      zone->flags |= ZOE_ZONE_LAST_CHILD;
      zone = parent;
      zone->end = time += (gint64) code;
      zone->flags = ZOE_ZONE_HAS_CHILDREN;
      top[-1].next = zone + 1;
    }
  }

done:
  events->builder->top = top;
  events->next = (gsize) (shape - events->shapes);
  events->ends_due = due;
  events->time = time;
  events->ends.at = end;
  events->extra.at = extra;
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
  return events->ends_due <= left;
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
    .site_map = map->sites,
    .narrow_sites = MIN (map->count, ZOE_SHAPE_WIDE_SITE << 8),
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
    if (events.next > 0 && events.next < events.count && events.ends_due == 0)
      take_common_events (&events);
    if (events.ends_due > zoe_builder_get_depth (builder))
      return FALSE;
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
