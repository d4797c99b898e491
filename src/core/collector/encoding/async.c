/* Pairs the begins and ends of async spans, and gives each name a track. */
#include "collector/encoding/crossings.h"

#include "collector/encoding/array.h"
#include "collector/encoding/losses.h"
#include "collector/encoding/map.h"

#define MOST_OPEN 131072
#define MOST_NAMES 4096

typedef struct {
  ZoeKey key;
  int64_t start;
  int64_t end;
  uint32_t source;
  uint32_t target; /* 0 if it is unfinished */
} Span;

typedef struct {
  ZoeKey key;
  uint32_t track;
} Name;

static ZoeMap open_spans = ZOE_MAP (Span, MOST_OPEN), names = ZOE_MAP (Name, MOST_NAMES);
static ZoeArray ended;

static void
end_span (Span span, int64_t time, uint32_t target)
{
  span.end = time;
  span.target = target;
  if (!zoe_array_append (&ended, &span, 1, sizeof span))
    zoe_arena_count_dropped_zone ();
}

static void
begin_span (const ZoeCrossing *begin)
{
  Span *span = zoe_map_ensure (&open_spans, begin->site, begin->value);

  if (span == NULL) {
    zoe_arena_count_dropped_zone ();
    return;
  }
  if (span->source != 0)
    end_span (*span, begin->time, 0);
  span->start = begin->time;
  span->source = begin->track;
}

void
zoe_async_take (const ZoeCrossing *crossing)
{
  if (crossing->kind == ZOE_CROSSING_ASYNC_BEGIN) {
    begin_span (crossing);
    return;
  }

  Span *span = zoe_map_find (&open_spans, crossing->site, crossing->value);
  if (span != NULL) {
    end_span (*span, crossing->time, crossing->track);
    zoe_map_remove (&open_spans, span);
  } else if (crossing->kind == ZOE_CROSSING_ASYNC_END) {
    zoe_losses_count (ZOE_LOST_ASYNC_END);
  }
}

void
zoe_async_end_all (int64_t time)
{
  for (const Span *span = NULL; (span = zoe_map_next (&open_spans, span)) != NULL;)
    end_span (*span, time, 0);
  zoe_map_clear (&open_spans);
}

static int
compare_spans (const void *a, const void *b)
{
  const Span *left = a, *right = b;
  return left->key.site != right->key.site ? ZOE_COMPARE (left->key.site, right->key.site)
                                           : ZOE_COMPARE (left->start, right->start);
}

/* 0 past the limit. */
static uint32_t
find_track (uint32_t site)
{
  Name *name = zoe_map_ensure (&names, site, 0);

  if (name != NULL && name->track == 0)
    name->track = ZOE_FIRST_RECORD_TRACK + names.count;
  return name != NULL ? name->track : 0;
}

void
zoe_async_flush (void)
{
  const Span *spans = ended.items;
  ZoeRecordTrack track = { 0 };

  zoe_array_sort (&ended, sizeof *spans, compare_spans);
  for (uint32_t i = 0; i < ended.count; i++) {
    const Span *span = &spans[i];
    ZoeRecord record = { ZOE_RECORD_ZONE, span->target == 0 ? ZOE_END_UNFINISHED : 0, span->key.site,
                         .time = span->start, .length = span->end - span->start };

    if (i == 0 || record.site != track.label.name) {
      zoe_record_track_flush (&track);
      track.label = (ZoeTrackLabel){ ZOE_CHUNK_ASYNC, find_track (record.site), record.site };
    }
    if (track.label.track != 0)
      zoe_record_track_add_link (&track, &record, span->key.id, span->source, span->target);
    else
      zoe_arena_count_dropped_zone ();
  }
  zoe_record_track_flush (&track);
  ended.count = 0;
}

static bool
is_sound (const void *span)
{
  return zoe_time_in_range (((const Span *) span)->start);
}

void
zoe_async_transfer (ZoeTransfer *transfer)
{
  zoe_transfer_map (transfer, &names, NULL);
  zoe_transfer_map (transfer, &open_spans, is_sound);
}

void
zoe_async_reset (void)
{
  zoe_map_discard (&open_spans);
  zoe_map_discard (&names);
  zoe_array_discard (&ended);
}
