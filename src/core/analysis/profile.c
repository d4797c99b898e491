#include "analysis/profile.h"

#include "analysis/typical.h"
#include "report/scan.h"
#include "report/tree.h"
#include "store/spans.h"

/* A node whose time counts towards a path's, or is taken from it. */
typedef struct {
  guint path;
  guint32 node;
  int sign;
} Share;

/* One of the capture's frames. */
typedef struct {
  gint64 time; /* these two are of the path in hand */
  gboolean is_used;
  guint32 places[2]; /* in the lists of frames for the CPU and the GPU */
} Slot;

typedef struct {
  const ZoeCapture *capture;
  const ZoeTree *tree;
  ZoeProfile *profile;
  GArray *shares;
  Slot *slots;
  gint64 *places; /* these two have room for every frame */
  gint64 *values;
} Maker;

gboolean
zoe_range_skip_frames (const ZoeCapture *capture, guint64 skipped, ZoeSpan *range, GError **error)
{
  gsize first = zoe_capture_find_frame (capture, range->start);

  if (skipped == 0)
    return TRUE;
  if (skipped >= capture->n_frames - first || capture->frames[first + skipped].end > range->end) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 "No frame is left after skipping %" G_GUINT64_FORMAT, skipped);
    return FALSE;
  }
  range->start = capture->frames[first + skipped].start;
  return TRUE;
}

/* A zone around the whole program has all its time in one frame, or in none. */
static gboolean
only_holds (const Maker *maker, const ZoeTreeNode *node)
{
  const ZoeFrameCell *cell = node->series.n_cells == 1 ? node->series.cells : NULL;

  return node->flags & ZOE_NODE_IS_TRACK || node->calls == 0 ||
         (node->calls == 1 && maker->capture->n_frames > 0 && node->n_children > 0 &&
          (cell == NULL || cell->total > 2 * zoe_frame_length (&maker->capture->frames[cell->frame])));
}

static void
add_share (const Maker *maker, guint path, guint32 node, int sign)
{
  g_array_append_vals (maker->shares, &(Share){ path, node, sign }, 1);
}

/* Work counts in the holders directly above it. A wait is taken from the work around it, and their holders.
 */
static void
share_upwards (const Maker *maker, guint32 index, const guint *path_of)
{
  const ZoeTreeNode *nodes = maker->tree->nodes;
  gboolean is_wait = maker->profile->paths[path_of[index]].is_wait, is_inside_work = FALSE;

  for (guint32 above = nodes[index].parent; above != ZOE_TREE_NO_PARENT; above = nodes[above].parent) {
    gboolean holds = only_holds (maker, &nodes[above]);

    if (!holds && (!is_wait || maker->profile->paths[path_of[above]].is_wait))
      break;
    is_inside_work |= !holds;
    if (!is_wait || is_inside_work)
      add_share (maker, path_of[above], index, is_wait ? -1 : 1);
  }
}

static void
list_shares (const Maker *maker, ZoePaths *paths)
{
  const ZoeTree *tree = maker->tree;
  g_autofree guint *path_of = g_new0 (guint, tree->n_nodes);
  g_autofree guint8 *waits = zoe_capture_list_waits (maker->capture);
  for (guint32 i = 0; i < tree->n_nodes; i++)
    path_of[i] = tree->nodes[i].parent == ZOE_TREE_NO_PARENT
                     ? zoe_paths_add_root (paths, tree->nodes[i].name, tree->nodes[i].kind)
                     : zoe_paths_add_child (paths, path_of[tree->nodes[i].parent], tree->nodes[i].name);

  maker->profile->n_paths = zoe_paths_count (paths);
  maker->profile->paths = g_new0 (ZoeFigures, maker->profile->n_paths);
  for (guint32 i = 0; i < tree->n_nodes; i++) {
    ZoeFigures *figures = &maker->profile->paths[path_of[i]];

    figures->is_present = TRUE;
    if (only_holds (maker, &tree->nodes[i]))
      continue;
    figures->is_wait = waits[tree->nodes[i].name_id] != ZOE_WAITS_NOT;
    figures->is_idle = waits[tree->nodes[i].name_id] == ZOE_WAITS_IDLE;
    figures->calls += (double) tree->nodes[i].calls / (double) maker->profile->frames;
    add_share (maker, path_of[i], i, 1);
    share_upwards (maker, i, path_of);
  }
}

/* Most paths run in few frames, so only those are touched. */
static void
estimate_path (const Maker *maker, const Share *shares, guint count)
{
  ZoeFigures *figures = &maker->profile->paths[shares->path];
  gboolean is_gpu = maker->tree->nodes[shares->node].kind == ZOE_TRACK_GPU;
  const ZoeFrameList *frames = is_gpu ? &maker->tree->gpu_frames : &maker->tree->cpu_frames;
  gint64 total = 0, *places = maker->places;
  gsize used = 0;

  for (const Share *share = shares; share < shares + count; share++) {
    const ZoeTreeNode *node = &maker->tree->nodes[share->node];

    zoe_sum_add (&total, share->sign * node->total);
    for (gsize i = 0; i < node->series.n_cells; i++) {
      Slot *slot = &maker->slots[node->series.cells[i].frame];

      if (!slot->is_used)
        places[used++] = slot->places[is_gpu];
      slot->is_used = TRUE;
      zoe_sum_add (&slot->time, share->sign * node->series.cells[i].total);
    }
  }

  if (count > 1)
    zoe_sort_times (places, used);
  for (gsize i = 0; i < used; i++) {
    Slot *slot = &maker->slots[frames->indices[places[i]]];

    maker->values[i] = slot->time;
    slot->time = slot->is_used = 0;
  }

  if (maker->capture->n_frames == 0)
    zoe_estimate_run (&total, NULL, 1, 1, figures->time);
  else if (frames->count > 0)
    zoe_estimate_run (maker->values, places, used, frames->count, figures->time);
}

static Slot *
new_slots (const ZoeCapture *capture, const ZoeTree *tree)
{
  Slot *slots = g_new0 (Slot, capture->n_frames + 1);

  for (guint32 i = 0; i < tree->cpu_frames.count; i++)
    slots[tree->cpu_frames.indices[i]].places[FALSE] = i;
  for (guint32 i = 0; i < tree->gpu_frames.count; i++)
    slots[tree->gpu_frames.indices[i]].places[TRUE] = i;
  return slots;
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  return (int) ((const Share *) a)->path - (int) ((const Share *) b)->path;
}

static void
estimate_measures (const Maker *maker)
{
  const ZoeCapture *capture = maker->capture;

  for (ZoeMeasure measure = 0; measure < ZOE_N_MEASURES; measure++) {
    const ZoeFrameList *frames =
        measure == ZOE_MEASURE_GPU ? &maker->tree->gpu_frames : &maker->tree->cpu_frames;
    gsize count = capture->n_frames == 0                                 ? measure == ZOE_MEASURE_FRAME
                  : measure == ZOE_MEASURE_GPU && capture->n_queues == 0 ? 0
                                                                         : frames->count;

    maker->values[0] = capture->span.end - capture->span.start;
    for (gsize i = 0; i < count && capture->n_frames > 0; i++)
      maker->values[i] =
          measure == ZOE_MEASURE_FRAME  ? zoe_frame_length (&capture->frames[frames->indices[i]])
          : measure == ZOE_MEASURE_BUSY ? zoe_capture_get_busy_time (capture, frames->indices[i])
                                        : zoe_capture_get_gpu_time (capture, frames->indices[i]);
    maker->profile->measures[measure].is_present = count > 0;
    if (count > 0)
      zoe_estimate_run (maker->values, NULL, count, count, maker->profile->measures[measure].time);
  }
}

ZoeProfile *
zoe_profile_new (const ZoeCapture *capture, const ZoeScope *scope, ZoePaths *paths, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (ZoeTree) tree = zoe_tree_new (
      capture, scope, &(ZoeTreeOptions){ .with_series = capture->n_frames > 0 }, cancellable, error);
  if (tree == NULL)
    return NULL;
  if (capture->n_frames > 0 ? tree->cpu_frames.count == 0 : tree->n_nodes == 0) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         capture->n_frames > 0 ? "No frame has all its zones"
                                               : "There are no frames and no zones");
    return NULL;
  }

  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (Share));
  g_autofree Slot *slots = new_slots (capture, tree);
  g_autofree gint64 *places = g_new (gint64, capture->n_frames + 1),
                    *values = g_new (gint64, capture->n_frames + 1);
  Maker maker = { capture, tree, g_new0 (ZoeProfile, 1), shares, slots, places, values };

  maker.profile->frames = MAX (tree->cpu_frames.count, 1);
  maker.profile->cpu = g_strdup (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, ZOE_INFO_CPU));
  maker.profile->notices = g_strdupv (tree->notices);
  estimate_measures (&maker);
  list_shares (&maker, paths);
  g_array_sort (shares, compare_shares);

  const Share *all = (const Share *) shares->data;
  for (guint first = 0, end = 1; first < shares->len; end++) {
    if (end == shares->len || all[end].path != all[first].path) {
      estimate_path (&maker, all + first, end - first);
      first = end;
    }
  }
  return maker.profile;
}

void
zoe_profile_free (ZoeProfile *profile)
{
  g_free (profile->paths);
  g_free (profile->cpu);
  g_strfreev (profile->notices);
  g_free (profile);
}
