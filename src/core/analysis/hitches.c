#include "analysis/hitches.h"

#include "analysis/typical.h"
#include "report/series.h"
#include "store/spans.h"
#include "store/workers.h"

#define STRETCH 64 /* frames that share a median */
#define MOST_EXPLAINED 200
#define FEWEST_REGULAR 3

typedef struct {
  gint64 rank; /* its excess, negated to sort by */
  gsize frame;
  const ZoeCapture *capture;
  GCancellable *cancellable;
  ZoeJob *job;
  ZoeExplanation *explanation;
  GError *error;
} Hitch;

static void
clear_hitch (gpointer data)
{
  Hitch *hitch = data;

  g_clear_pointer (&hitch->explanation, zoe_explanation_free);
  g_clear_error (&hitch->error);
}

static GArray *
list_hitches (const ZoeCapture *capture, ZoeSpan range, GCancellable *cancellable)
{
  GArray *hitches = g_array_new (FALSE, FALSE, sizeof (Hitch));
  gint64 median = 0, lengths[STRETCH];

  g_array_set_clear_func (hitches, clear_hitch);
  for (gsize first = zoe_capture_find_frame (capture, range.start), i = first;
       i < capture->n_frames && capture->frames[i].end <= range.end; i++) {
    gint64 length = zoe_frame_length (&capture->frames[i]);

    if ((i - first) % (STRETCH / 2) == 0) {
      gsize count = MIN (capture->n_frames, STRETCH),
            from = MIN (i - MIN (i, STRETCH / 4), capture->n_frames - count);
      for (gsize j = 0; j < count; j++)
        lengths[j] = zoe_frame_length (&capture->frames[from + j]);
      median = zoe_spread_of (lengths, count, 0).median;
    }
    if (length - median > median / 2 && capture->frames[i].start >= range.start &&
        zoe_frame_is_whole (capture, i))
      g_array_append_vals (hitches, &(Hitch){ median - length, i, capture, cancellable }, 1);
  }
  g_array_sort (hitches, zoe_compare_starts);
  return hitches;
}

static void
explain_hitch (gpointer data)
{
  Hitch *hitch = data;
  hitch->explanation = zoe_explain (hitch->capture, hitch->frame, hitch->cancellable, &hitch->error);
}

/* The usual step between the values, if four in five are within `tolerance` of it. Otherwise 0. */
static gint64
find_step (const gint64 *values, guint count, double tolerance)
{
  g_autofree gint64 *steps = g_new (gint64, count);
  guint regular = 0;

  if (count < FEWEST_REGULAR)
    return 0;
  for (guint i = 1; i < count; i++)
    steps[i - 1] = values[i] - values[i - 1];

  gint64 step = zoe_spread_of (steps, count - 1, 0).median;
  for (guint i = 0; i + 1 < count; i++)
    regular += (double) ABS (steps[i] - step) <= tolerance * (double) step;
  return 5 * regular >= 4 * (count - 1) ? step : 0;
}

/* `frames` holds their indices. A run of slow frames is not a rhythm. */
static void
finish_group (ZoeHitchGroup *group, GArray *frames, const ZoeCapture *capture)
{
  g_autofree gint64 *starts = g_new (gint64, frames->len);

  g_array_sort (frames, zoe_compare_starts);
  group->n_frames = frames->len;
  group->frames = g_new (guint64, frames->len);
  for (guint i = 0; i < frames->len; i++) {
    const ZoeFrame *frame = &capture->frames[g_array_index (frames, gint64, i)];
    group->frames[i] = frame->number;
    starts[i] = frame->start;
  }
  group->every_frames = (guint64) find_step ((const gint64 *) group->frames, frames->len, 0.02);
  group->every_time = find_step (starts, frames->len, 0.05);
  if (group->every_frames == 1)
    group->every_frames = (guint64) (group->every_time = 0);
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  return zoe_compare_starts (&((const ZoeHitchGroup *) b)->excess, &((const ZoeHitchGroup *) a)->excess);
}

static void
group_hitches (ZoeHitches *result, GArray *hitches, const ZoeCapture *capture)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (ZoeHitchGroup));
  g_autoptr (GPtrArray) members = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (Hitch *hitch = (Hitch *) hitches->data; hitch != (Hitch *) hitches->data + hitches->len; hitch++) {
    ZoeExplanation *explanation = hitch->explanation;
    guint at = 0;

    if (explanation == NULL || explanation->n_causes == 0)
      continue;
    while (at < groups->len &&
           !g_strv_equal ((const char *const *) g_array_index (groups, ZoeHitchGroup, at).cause->path,
                          (const char *const *) explanation->causes->path))
      at++;
    if (at == groups->len) {
      g_array_append_vals (groups,
                           &(ZoeHitchGroup){ explanation->causes, explanation->frame.number,
                                             .example = g_steal_pointer (&hitch->explanation) },
                           1);
      g_ptr_array_add (members, g_array_new (FALSE, FALSE, sizeof (gint64)));
    }
    g_array_index (groups, ZoeHitchGroup, at).excess +=
        zoe_frame_length (&explanation->frame) - explanation->typical_length;
    g_array_append_vals (members->pdata[at], &(gint64){ (gint64) hitch->frame }, 1);
    result->n_explained++;
  }

  for (guint i = 0; i < groups->len; i++)
    finish_group (&g_array_index (groups, ZoeHitchGroup, i), members->pdata[i], capture);
  g_array_sort (groups, compare_groups);
  result->n_groups = groups->len;
  result->groups = (ZoeHitchGroup *) g_array_free (groups, FALSE);
}

ZoeHitches *
zoe_hitches_new (const ZoeCapture *capture, ZoeSpan range, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) hitches = list_hitches (capture, range, cancellable);
  guint count = hitches->len;
  Hitch *all = (Hitch *) g_array_set_size (hitches, MIN (count, MOST_EXPLAINED))->data;

  for (guint i = 0; i < hitches->len; i++)
    all[i].job = zoe_job_start (explain_hitch, &all[i]);
  for (guint i = 0; i < hitches->len; i++)
    zoe_job_finish (all[i].job);
  for (guint i = 0; i < hitches->len; i++) {
    if (all[i].error != NULL && !g_error_matches (all[i].error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)) {
      g_propagate_error (error, g_steal_pointer (&all[i].error));
      return NULL;
    }
  }

  ZoeHitches *result = g_new0 (ZoeHitches, 1);
  result->n_hitches = count;
  group_hitches (result, hitches, capture);
  return result;
}

void
zoe_hitches_free (ZoeHitches *hitches)
{
  for (guint i = 0; i < hitches->n_groups; i++) {
    g_free (hitches->groups[i].frames);
    zoe_explanation_free (hitches->groups[i].example);
  }
  g_free (hitches->groups);
  g_free (hitches);
}
