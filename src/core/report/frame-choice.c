#include "report/frame-choice.h"

#include "report/notices.h"
#include "store/range.h"
#include "store/spans.h"

static void
choose (ZoeChosenFrames *chosen, ZoeSpan span, gint64 time)
{
  ZoeSpan *last =
      chosen->spans->len > 0 ? &g_array_index (chosen->spans, ZoeSpan, chosen->spans->len - 1) : NULL;

  if (last != NULL && last->end == span.start)
    last->end = span.end;
  else
    g_array_append_val (chosen->spans, span);
  chosen->frames++;
  chosen->total_ns += (double) time;
}

/* Keeps only the frames for which zones were the most on, so that the others do not dilute the means. */
typedef struct {
  ZoeChosenFrames *chosen;
  ZoeOff least_off;
  guint64 offered;
} Sieve;

static void
offer (Sieve *sieve, ZoeOff off, guint32 index, ZoeSpan span, gint64 time)
{
  sieve->offered++;
  if (off < sieve->least_off) {
    *sieve->chosen = (ZoeChosenFrames){ g_array_set_size (sieve->chosen->spans, 0),
                                        g_array_set_size (sieve->chosen->indices, 0) };
    sieve->least_off = off;
  }
  if (off == sieve->least_off) {
    choose (sieve->chosen, span, time);
    g_array_append_val (sieve->chosen->indices, index);
  }
}

static void
note_switches (const Sieve *sieve, const char *device, GPtrArray *notices)
{
  g_autofree char *what =
      g_strdup_printf ("Frames left out of the %s's averages because its zones were off", device);

  zoe_notices_add_count (notices, what, sieve->offered - sieve->chosen->frames);
  if (sieve->chosen->frames > 0 && sieve->least_off != ZOE_OFF_NEVER)
    g_ptr_array_add (notices, g_strdup_printf ("%s zones were off for %s of each frame.", device,
                                               sieve->least_off == ZOE_OFF_PARTLY ? "part" : "all"));
}

gsize
zoe_frames_within (const ZoeCapture *capture, ZoeSpan range, gsize *first)
{
  gsize end = MIN (zoe_capture_find_frame (capture, range.end), capture->n_settled_frames);

  *first = range.start > G_MININT64 ? zoe_capture_find_frame (capture, range.start - 1) : 0;
  while (*first < end && capture->frames[*first].start < range.start)
    ++*first;
  return end > *first ? end - *first : 0;
}

static ZoeChosenFrames
choose_none (void)
{
  return (ZoeChosenFrames){ g_array_new (FALSE, FALSE, sizeof (ZoeSpan)),
                            g_array_new (FALSE, FALSE, sizeof (guint32)) };
}

/* Returns whether the range has any whole frame, used or not. */
static gboolean
choose_frames (ZoeFrameChoice *choice, const ZoeCapture *capture, ZoeSpan range, GPtrArray *notices)
{
  /* A frame's length is known with zones off, but the GPU's time is not. */
  Sieve cpu = { &choice->cpu, ZOE_OFF_WHOLLY }, gpu = { &choice->gpu, ZOE_OFF_PARTLY };
  guint64 in_gaps = 0, incomplete = 0;
  gsize first, count = zoe_frames_within (capture, range, &first);

  for (gsize i = first; i < first + count; i++) {
    ZoeSpan frame = { capture->frames[i].start, capture->frames[i].end };
    gint64 gpu_time = zoe_capture_get_gpu_time (capture, i);

    if (zoe_capture_touches_gap (capture, frame.start, frame.end)) {
      in_gaps++;
      continue;
    }
    offer (&cpu, capture->frames[i].cpu_off, (guint32) i, frame, frame.end - frame.start);
    if (gpu_time >= 0)
      offer (&gpu, capture->frames[i].gpu_off, (guint32) i, frame, gpu_time);
    incomplete += gpu_time == ZOE_GPU_INCOMPLETE;
  }

  zoe_notices_add_count (notices, "Frames left out for touching a gap", in_gaps);
  zoe_notices_add_count (notices, "Frames left out of the GPU's averages for being incomplete", incomplete);
  note_switches (&cpu, "CPU", notices);
  note_switches (&gpu, "GPU", notices);
  return cpu.offered + in_gaps > 0;
}

typedef struct {
  ZoeSpan issued;
  GArray *spans;
} Work;

static void
add_work (gpointer data, const ZoeZone *zone, ZoeBytes details)
{
  const Work *work = data;
  gint64 issued = zoe_zone_charged_at (zone, ZOE_TRACK_GPU);

  if (issued >= work->issued.start && issued < work->issued.end)
    g_array_append_vals (work->spans, &(ZoeSpan){ zone->start, zone->end }, 1);
}

static gboolean
list_gpu_work (const ZoeTrack *track, ZoeSpan range, GArray *spans, GError **error)
{
  for (guint i = 0; i < track->n_lanes && track->lanes[i].lane < ZOE_LANE_MARKERS; i++)
    if (!zoe_track_visit_row (track, (ZoeRowKey){ track->lanes[i].lane, 0 },
                              (ZoeSpan){ G_MININT64, G_MAXINT64 }, add_work, &(Work){ range, spans }, NULL,
                              error))
      return FALSE;
  return TRUE;
}

static gboolean
choose_as_one_frame (ZoeFrameChoice *choice, const ZoeCapture *capture, ZoeSpan range, GError **error)
{
  g_autoptr (GArray) work = g_array_new (FALSE, FALSE, sizeof (ZoeSpan));
  gint64 start = MAX (range.start, capture->span.start), end = MIN (range.end, capture->span.end);

  for (gsize i = 0; i < capture->n_tracks; i++)
    if (capture->tracks[i]->kind == ZOE_TRACK_GPU && !list_gpu_work (capture->tracks[i], range, work, error))
      return FALSE;

  choose (&choice->cpu, range, end > start ? end - start : 0);
  if (capture->totals.gpu_zones > 0)
    choose (&choice->gpu, range, zoe_spans_unite (work));
  choice->is_one_frame = TRUE;
  return TRUE;
}

gboolean
zoe_frame_choice_init (ZoeFrameChoice *choice, const ZoeCapture *capture, ZoeSpan range, GPtrArray *notices,
                       GError **error)
{
  *choice = (ZoeFrameChoice){ choose_none (), choose_none () };
  if (capture->n_frames > 0 && (choose_frames (choice, capture, range, notices) || range.start == G_MININT64))
    return TRUE;

  g_ptr_array_add (notices, g_strdup (capture->n_frames > 0
                                          ? "The range holds no whole frame, so it is treated as one frame."
                                          : "The capture has no frames, so it is treated as one frame."));
  return choose_as_one_frame (choice, capture, range, error);
}

void
zoe_frame_choice_clear (ZoeFrameChoice *choice)
{
  g_clear_pointer (&choice->cpu.spans, g_array_unref);
  g_clear_pointer (&choice->gpu.spans, g_array_unref);
  g_clear_pointer (&choice->cpu.indices, g_array_unref);
  g_clear_pointer (&choice->gpu.indices, g_array_unref);
}

void
zoe_frame_lists_choose (ZoeFrameList *cpu, ZoeFrameList *gpu, const ZoeCapture *capture, ZoeSpan range,
                        GPtrArray *notices)
{
  g_auto (ZoeFrameChoice) choice = { choose_none (), choose_none () };

  choose_frames (&choice, capture, range, notices);
  cpu->indices = g_array_steal (choice.cpu.indices, &cpu->count);
  gpu->indices = g_array_steal (choice.gpu.indices, &gpu->count);
}
