#include "analysis/profile.h"

#include "analysis/typical.h"
#include "report/order.h"
#include "report/scan.h"
#include "report/tree.h"
#include "store/large.h"
#include "store/spans.h"

/* A node whose time counts towards a path's, or is taken from it. */
typedef struct {
  gint64 path;
  guint32 node;
  int sign;
} Share;

/* What is needed of a node while shares are listed. */
typedef struct {
  guint32 path;
  guint32 parent;
  gboolean holds;
} Link;

/* One of the capture's frames. */
typedef struct {
  gint64 time; /* these two are of the path in hand */
  gboolean is_used;
  guint32 places[2]; /* in the lists of frames for the CPU and the GPU */
} Slot;

typedef struct {
  const ZoeCapture *capture;
  const ZoeTree *tree;
  ZoeRunProfile *profile;
  Share *shares;
  gsize shares_capacity;
  guint32 n_shares;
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
add_share (Maker *maker, guint32 path, guint32 node, int sign)
{
  zoe_large_reserve (maker->shares, maker->shares_capacity, maker->n_shares + 1);
  maker->shares[maker->n_shares++] = (Share){ path, node, sign };
}

/* Work counts in the holders directly above it. A wait is taken from the work around it, and their holders.
 */
static void
share_upwards (Maker *maker, guint32 index, const Link *links)
{
  const ZoeFigures *figures = maker->profile->figures;
  gboolean is_wait = figures[links[index].path].is_wait, is_inside_work = FALSE;

  for (guint32 above = links[index].parent; above != ZOE_TREE_NO_PARENT; above = links[above].parent) {
    if (!links[above].holds && (!is_wait || figures[links[above].path].is_wait))
      break;
    is_inside_work |= !links[above].holds;
    if (!is_wait || is_inside_work)
      add_share (maker, links[above].path, index, is_wait ? -1 : 1);
  }
}

static void
list_shares (Maker *maker)
{
  const ZoeTree *tree = maker->tree;
  ZoeRunProfile *profile = maker->profile;
  g_autofree Link *links = zoe_large_new0 (Link, tree->n_nodes);
  g_autofree guint8 *waits = zoe_capture_list_waits (maker->capture);

  profile->figures = zoe_large_new0 (ZoeFigures, tree->n_nodes);
  for (guint32 i = 0; i < tree->n_nodes; i++) {
    const ZoeTreeNode *node = &tree->nodes[i];
    guint32 path =
        node->parent == ZOE_TREE_NO_PARENT
            ? zoe_paths_add_root (profile->paths, node->name, node->kind)
            : zoe_paths_add_child (profile->paths, links[node->parent].path, node->name_id, node->name);
    ZoeFigures *figures = &profile->figures[path];

    __builtin_prefetch (tree->nodes[MIN (i + ZOE_LOOK_AHEAD / 2, tree->n_nodes - 1)].series.cells);
    links[i] = (Link){ path, node->parent, only_holds (maker, node) };
    figures->is_present = TRUE;
    if (links[i].holds)
      continue;
    figures->is_wait = waits[node->name_id] != ZOE_WAITS_NOT;
    figures->is_idle = waits[node->name_id] == ZOE_WAITS_IDLE;
    figures->calls += (double) node->calls / (double) profile->frames;
    add_share (maker, path, i, 1);
    share_upwards (maker, i, links);
  }
  zoe_paths_seal (profile->paths);
}

/* Most paths run in few frames, so only those are touched. */
static void
estimate_path (const Maker *maker, const guint32 *order, guint32 count)
{
  ZoeFigures *figures = &maker->profile->figures[maker->shares[*order].path];
  gboolean is_gpu = maker->tree->nodes[maker->shares[*order].node].kind == ZOE_TRACK_GPU;
  const ZoeFrameList *frames = is_gpu ? &maker->tree->gpu_frames : &maker->tree->cpu_frames;
  gint64 total = 0, *places = maker->places;
  gsize used = 0;

  for (const guint32 *index = order; index < order + count; index++) {
    const Share *share = &maker->shares[*index];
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
  Slot *slots = zoe_large_new0 (Slot, capture->n_frames + 1);

  for (guint32 i = 0; i < tree->cpu_frames.count; i++)
    slots[tree->cpu_frames.indices[i]].places[FALSE] = i;
  for (guint32 i = 0; i < tree->gpu_frames.count; i++)
    slots[tree->gpu_frames.indices[i]].places[TRUE] = i;
  return slots;
}

static void
estimate_paths (const Maker *maker)
{
  const Share *shares = maker->shares;
  guint32 count = maker->n_shares;
  if (count == 0)
    return;

  g_autofree guint32 *order = zoe_order_new (count, (ZoeOrderKeys){ &shares->path, sizeof *shares });
  for (guint32 first = 0, end = 1; first < count; end++) {
    const ZoeSeries *ahead = &maker->tree->nodes[shares[order[MIN (end + 4, count - 1)]].node].series;

    __builtin_prefetch (
        &maker->tree->nodes[shares[order[MIN (end + ZOE_LOOK_AHEAD, count - 1)]].node].series);
    zoe_prefetch (ahead->cells, MIN (ahead->n_cells, ZOE_LOOK_AHEAD) * sizeof *ahead->cells);
    if (end == count || shares[order[end]].path != shares[order[first]].path) {
      estimate_path (maker, order + first, end - first);
      first = end;
    }
  }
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

ZoeRunProfile *
zoe_run_profile_new (const ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable,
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

  g_autofree Slot *slots = new_slots (capture, tree);
  g_autofree gint64 *places = zoe_large_new (gint64, capture->n_frames + 1),
                    *values = zoe_large_new (gint64, capture->n_frames + 1);
  Maker maker = { capture, tree, g_atomic_rc_box_new0 (ZoeRunProfile), .slots = slots, places, values };

  maker.profile->paths = zoe_paths_new ();
  maker.profile->names_owner = g_bytes_ref (tree->owners->pdata[0]);
  maker.profile->frames = MAX (tree->cpu_frames.count, 1);
  maker.profile->cpu = g_strdup (zoe_capture_find_fact (capture, 0, ZOE_FACT_INFO, ZOE_INFO_CPU));
  maker.profile->notices = g_strdupv (tree->notices);
  estimate_measures (&maker);
  list_shares (&maker);
  estimate_paths (&maker);
  g_free (maker.shares);
  return maker.profile;
}

ZoeRunProfile *
zoe_run_profile_ref (ZoeRunProfile *profile)
{
  return g_atomic_rc_box_acquire (profile);
}

static void
clear_profile (gpointer data)
{
  ZoeRunProfile *profile = data;

  zoe_paths_free (profile->paths);
  g_bytes_unref (profile->names_owner);
  g_free (profile->figures);
  g_free (profile->cpu);
  g_strfreev (profile->notices);
}

void
zoe_run_profile_unref (ZoeRunProfile *profile)
{
  g_atomic_rc_box_release_full (profile, clear_profile);
}
