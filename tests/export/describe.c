#include "sampler.h"

static const char *
text_of (const ZoeCapture *capture, guint32 site)
{
  return site != 0 ? capture->sites[site].name : "";
}

static void
describe_zone (GString *text, const ZoeCapture *capture, const TestZone *zone)
{
  const ZoeSiteInfo *site = &capture->sites[zone->site];
  guint32 kind =
      zone->lane < ZOE_LANE_MARKERS ? 0 : 1 + MIN (zone->lane, ZOE_LANE_COUNTERS) - ZOE_LANE_MARKERS;

  g_string_append_printf (text, "%u depth %u %s %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, kind, zone->depth,
                          zone->name, zone->start, zone->end);
  g_string_append_printf (text, " value %" G_GINT64_FORMAT " flags %u at %s:%u %s %s %x %u [%s]\n",
                          zone->value, zone->flags, site->file != NULL ? site->file : "", site->line,
                          text_of (capture, site->function), text_of (capture, site->category), site->color,
                          site->waits, zone->details);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(GString *const *) a)->str, (*(GString *const *) b)->str);
}

/* A part is a lane whose order counts, or else one tree. */
static void
describe_track (GString *text, const ZoeCapture *capture, const ZoeTrack *track)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  g_string_append_printf (text, "track %s kind %d of %s id %u in %s flags %u\n", track->name, track->kind,
                          capture->processes[track->process].name, track->system_id,
                          text_of (capture, track->group), track->flags);
  for (guint i = 0; i < track->n_lanes; i++) {
    guint32 lane = track->lanes[i].lane;
    g_autoptr (GArray) zones = test_list_lane (capture, track, lane);
    gboolean is_loose = lane < ZOE_LANE_MARKERS && (lane > 0 || track->kind != ZOE_TRACK_CPU);

    for (guint j = 0; j < zones->len; j++) {
      if (j == 0 || (is_loose && test_zone (zones, j)->depth == 0))
        g_ptr_array_add (parts, g_string_new (is_loose ? "loose " : "lane "));
      describe_zone (parts->pdata[parts->len - 1], capture, test_zone (zones, j));
    }
  }
  g_ptr_array_sort (parts, compare_texts);
  for (guint i = 0; i < parts->len; i++) {
    g_autoptr (GString) part = parts->pdata[i];
    g_string_append (text, part->str);
  }
}

static void
describe_frames (GString *text, const ZoeCapture *capture, ZoeFrameSet set)
{
  for (gsize i = 0; i < set.n_frames; i++) {
    const ZoeFrame *frame = &set.frames[i];
    const ZoeTrack *thread = zoe_capture_find_track (capture, frame->thread);

    g_string_append_printf (text, "%s %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT,
                            set.name, frame->number, frame->start, frame->end);
    g_string_append_printf (text, " %u %u %u %u %" G_GINT64_FORMAT " on %s\n", frame->cpu_off, frame->gpu_off,
                            frame->preemptions, frame->page_faults, frame->cpu_time,
                            thread != NULL ? thread->name : "");
    if (set.frames == capture->frames)
      g_string_append_printf (text, "busy %" G_GINT64_FORMAT " gpu %" G_GINT64_FORMAT "\n",
                              zoe_capture_get_busy_time (capture, i), zoe_capture_get_gpu_time (capture, i));
  }
}

char *
describe_exactly (const ZoeCapture *capture)
{
  GString *text = g_string_new (capture->complete ? "complete\n" : "incomplete\n");

  for (gsize i = 0; i < capture->n_processes; i++)
    g_string_append_printf (text, "process %s %u\n", capture->processes[i].name, capture->processes[i].pid);
  for (gsize i = 0; i < capture->n_facts; i++)
    g_string_append_printf (text, "fact %d %s %s\n", capture->facts[i].kind, capture->facts[i].key,
                            capture->facts[i].value);
  for (gsize i = 0; i < capture->n_tracks; i++)
    describe_track (text, capture, capture->tracks[i]);
  for (gsize i = 0; i < capture->n_gaps; i++)
    g_string_append_printf (text, "gap %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT "\n", capture->gaps[i].start,
                            capture->gaps[i].end);
  describe_frames (text, capture, (ZoeFrameSet){ "frame", capture->frames, capture->n_frames });
  for (gsize i = 0; i < capture->n_frame_sets; i++)
    describe_frames (text, capture, capture->frame_sets[i]);
  return g_string_free (text, FALSE);
}

void
assert_same_lines (const char *text, const char *expected)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1), expected_lines = g_strsplit (expected, "\n", -1);

  for (gsize i = 0; lines[i] != NULL || expected_lines[i] != NULL; i++)
    g_assert_cmpstr (lines[i], ==, expected_lines[i]);
}
