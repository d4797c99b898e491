#include "story.h"

#define DEEPEST 6

const char *
story_name (guint name)
{
  static const char *const names[STORY_NAMES] = { "A", "B", "C", "D", "E", "F" };
  return names[name];
}

static int
roll (GRand *random, int sides)
{
  return g_rand_int_range (random, 0, sides);
}

static void
end_zone (ZoeComposer *composer, StoryZone *zone, gint64 time, GRand *random)
{
  static const guint8 rare[] = { ZOE_END_UNFINISHED, ZOE_END_MOVED, ZOE_END_SUSPENDED };
  guint kind = (guint) roll (random, 20);

  zone->end = time;
  zone->flags = kind < G_N_ELEMENTS (rare) ? rare[kind] : 0;
  if (kind < G_N_ELEMENTS (rare) || kind > 6) {
    zoe_composer_end (composer, time, (guint8) zone->flags, ZOE_NO_DETAILS);
    return;
  }

  zone->earlier = roll (random, 2) * (gint64) roll (random, 5000);
  zone->allocations = (guint64) roll (random, 9);
  zone->delta = roll (random, 100) / 10.0 - 3;
  zoe_composer_end (composer, time, 0,
                    TEST_DETAILS ({ ZOE_DETAIL_EARLIER_TIME, .natural = (guint64) zone->earlier },
                                  { ZOE_DETAIL_ALLOCATIONS, .natural = zone->allocations },
                                  { ZOE_DETAIL_COUNTER_DELTA, test_site ("Count"), .real = zone->delta }));
}

static void
tell_thread (Story *story, ZoeComposer *composer, const guint32 *sites, guint thread, guint count,
             GRand *random)
{
  int open = -1, depth = 0, floor = 0;
  gint64 time = 0;

  while (count > 0 || depth > 0) {
    time += roll (random, 2) * (gint64) roll (random, 200);

    /* The outer levels stay open for long, so that zones cross segments. */
    if (roll (random, (int) count / 4 + 20) == 0)
      floor = roll (random, 4);
    if (count == 0 || depth == DEEPEST || (depth > floor && roll (random, 2) == 0)) {
      end_zone (composer, story_zone (story, open), time, random);
      open = story_zone (story, open)->parent;
      depth--;
      continue;
    }

    StoryZone zone = { open, thread, (guint) roll (random, STORY_NAMES), time };
    guint32 site = sites[2 * zone.name + (guint) roll (random, 2)];
    if (roll (random, 200) == 0) {
      zone = (StoryZone){ -1, thread, zone.name, time, time + roll (random, 3000) };
      zoe_composer_add_record (composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, site, 0, time, zone.end - time },
                               ZOE_NO_DETAILS);
    } else {
      zoe_composer_begin (composer, site, time);
      open = (int) story->zones->len;
      depth++;
    }
    g_array_append_val (story->zones, zone);
    count--;
  }
}

Story *
story_new (GRand *random, guint zones)
{
  static const char *const threads[STORY_THREADS] = { "Main", "Worker 1", "Worker 2" };
  Story *story = g_new (Story, 1);
  ZoeComposer *composer = test_compose ();
  guint32 sites[2 * STORY_NAMES];
  ZoeFrame frames[STORY_FRAMES];

  *story = (Story){ g_array_new (FALSE, FALSE, sizeof (StoryZone)), .frame_length = zones + 1 };
  for (guint i = 0; i < G_N_ELEMENTS (sites); i++)
    sites[i] = zoe_composer_add_place (
        composer, test_site (story_name (i / 2)), test_site ("story.c"), i,
        &(ZoeSiteTraits){ .category = test_site (i / 2 == STORY_NAMES - 1 ? "Other" : "Usual") });
  for (guint i = 0; i < STORY_FRAMES; i++)
    frames[i] = (ZoeFrame){ i * story->frame_length, (i + 1) * story->frame_length, i };
  zoe_composer_add_frames (composer, 0, frames, STORY_FRAMES);
  zoe_composer_add_fact (composer, ZOE_FACT_INFO, ZOE_INFO_ZONE_COST, "2.5");
  for (guint thread = 0; thread < STORY_THREADS; thread++) {
    guint32 name =
        zoe_composer_add_place (composer, test_site (threads[thread]), 0, 0,
                                &(ZoeSiteTraits){ .category = thread > 0 ? test_site ("Workers") : 0 });

    zoe_composer_start_track (composer, ZOE_TRACK_CPU, thread + 1, name, 0);
    tell_thread (story, composer, sites, thread, thread == 0 ? zones * 3 / 4 : zones / 8, random);
  }
  story->capture = test_compose_capture ();
  return story;
}

void
story_free (Story *story)
{
  g_array_unref (story->zones);
  zoe_capture_unref (story->capture);
  g_free (story);
}

ZoeScope
story_judge (Story *story, GRand *random)
{
  static char *usual[] = { "Us*", NULL };
  ZoeScope scope = ZOE_SCOPE_ALL;
  int length = (int) story->capture->span.end;
  g_autofree gint64 *taken = g_new0 (gint64, story->zones->len), *shown = g_new0 (gint64, story->zones->len);

  if (roll (random, 3) > 0)
    scope.range.start = roll (random, length);
  if (roll (random, 2) > 0)
    scope.range.end = MAX (scope.range.start, 0) + roll (random, length);
  scope.categories = roll (random, 3) == 0 ? usual : NULL;

  for (guint i = story->zones->len; i-- > 0;) {
    StoryZone *zone = story_zone (story, i);
    gint64 charged = MAX (zone->start, zone->end - 1), frame = charged / story->frame_length;

    zone->is_hidden = scope.categories != NULL && zone->name == STORY_NAMES - 1;
    gboolean is_solid = !zone->is_hidden && !(zone->flags & (ZOE_END_UNFINISHED | ZOE_END_MOVED));
    zone->counts = is_solid && charged >= scope.range.start && charged < scope.range.end;
    zone->self = zone->counts ? zone->end - zone->start - taken[i] : 0;
    zone->shown = zone->counts ? zone->end - zone->start : shown[i];
    zone->frame = frame < STORY_FRAMES && frame * story->frame_length >= scope.range.start &&
                          (frame + 1) * story->frame_length <= scope.range.end
                      ? (int) frame
                      : -1;
    if (zone->parent >= 0) {
      taken[zone->parent] += is_solid ? zone->end - zone->start : taken[i];
      shown[zone->parent] += zone->shown;
    }
  }
  return scope;
}
