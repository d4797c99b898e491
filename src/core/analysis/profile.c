#include "analysis/profile.h"

#include "analysis/portion.h"
#include "analysis/typical.h"
#include "report/order.h"
#include "report/tree.h"
#include "store/large.h"

/* Time that counts towards a path's, or is taken from it. */
typedef struct {
  gint64 path;
  int sign;
  ZoePortion portion;
} Share;

/* What a subtree gives to the nodes above it. A holder has the work directly beneath it. A wait is taken from
 * the work around it and from their holders, up to the next wait. */
typedef struct {
  ZoePortion work;
  ZoePortion bare_waits; /* with no work around them yet */
  ZoePortion inner_waits;
} Yield;

typedef struct {
  const ZoeCapture *capture;
  const ZoeTree *tree;
  ZoeRunProfile *profile;
  ZoePortionSum *sum;
  gint64 *places; /* these two have room for every frame */
  gint64 *values;
  Share *shares;
  gsize shares_capacity;
  guint32 n_shares;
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
add_share (Maker *maker, guint32 path, const ZoePortion *portion, int sign)
{
  zoe_large_reserve (maker->shares, maker->shares_capacity, maker->n_shares + 1);
  maker->shares[maker->n_shares] = (Share){ path, sign, *portion };
  maker->n_shares += portion->is_set;
}

typedef struct {
  guint32 path;
  gboolean holds;
} Role;

static Role *
list_paths (const Maker *maker)
{
  const ZoeTree *tree = maker->tree;
  ZoeRunProfile *profile = maker->profile;
  Role *roles = zoe_large_new0 (Role, tree->n_nodes);
  g_autofree guint8 *waits = zoe_capture_list_waits (maker->capture);

  profile->figures = zoe_large_new0 (ZoeFigures, tree->n_nodes);
  for (guint32 i = 0; i < tree->n_nodes; i++) {
    const ZoeTreeNode *node = &tree->nodes[i];
    guint32 path =
        node->parent == ZOE_TREE_NO_PARENT
            ? zoe_paths_add_root (profile->paths, node->name, node->kind)
            : zoe_paths_add_child (profile->paths, roles[node->parent].path, node->name_id, node->name);
    ZoeFigures *figures = &profile->figures[path];

    __builtin_prefetch (tree->nodes[MIN (i + ZOE_LOOK_AHEAD / 2, tree->n_nodes - 1)].series.cells);
    roles[i] = (Role){ path, only_holds (maker, node) };
    figures->is_present = TRUE;
    if (roles[i].holds)
      continue;
    figures->is_wait = waits[node->name_id] != ZOE_WAITS_NOT;
    figures->is_idle = waits[node->name_id] == ZOE_WAITS_IDLE;
    figures->calls += (double) node->calls / (double) profile->frames;
  }
  zoe_paths_seal (profile->paths);
  return roles;
}

static Yield
sum_for_holder (ZoePortionSum *sum, const Yield *children, const Yield *end)
{
  Yield yield;

  for (const Yield *child = children; child < end; child++)
    zoe_portion_sum_add (sum, &child->work, 1);
  yield.work = zoe_portion_sum_keep (sum);
  for (const Yield *child = children; child < end; child++)
    zoe_portion_sum_add (sum, &child->bare_waits, 1);
  yield.bare_waits = zoe_portion_sum_keep (sum);
  for (const Yield *child = children; child < end; child++)
    zoe_portion_sum_add (sum, &child->inner_waits, 1);
  yield.inner_waits = zoe_portion_sum_keep (sum);
  return yield;
}

static ZoePortion
sum_waits (ZoePortionSum *sum, const Yield *children, const Yield *end)
{
  for (const Yield *child = children; child < end; child++) {
    zoe_portion_sum_add (sum, &child->bare_waits, 1);
    zoe_portion_sum_add (sum, &child->inner_waits, 1);
  }
  return zoe_portion_sum_keep (sum);
}

/* Going backwards leaves a node's children at the top of the stack. */
static void
list_shares (Maker *maker)
{
  g_autofree Role *roles = list_paths (maker);
  g_autofree Yield *stack = zoe_large_new0 (Yield, maker->tree->n_nodes + 1);
  Yield *top = stack;

  for (guint32 i = maker->tree->n_nodes; i-- > 0;) {
    const ZoeTreeNode *node = &maker->tree->nodes[i];
    ZoePortion own = { TRUE, node->total, node->series };
    Yield *children = top - node->n_children;

    if (roles[i].holds)
      *children = sum_for_holder (maker->sum, children, top);
    else if (maker->profile->figures[roles[i].path].is_wait)
      *children = (Yield){ .bare_waits = own };
    else
      *children = (Yield){ own, .inner_waits = sum_waits (maker->sum, children, top) };
    add_share (maker, roles[i].path, roles[i].holds ? &children->work : &own, 1);
    add_share (maker, roles[i].path, &children->inner_waits, -1);
    top = children + 1;
  }
}

/* `places` has each frame's in the list for the CPU, and then in that for the GPU. */
static void
estimate_path (const Maker *maker, guint32 path, ZoePortion time, guint32 (*places)[2])
{
  const ZoePaths *paths = maker->profile->paths;
  ZoeFigures *figures = &maker->profile->figures[path];
  gboolean is_gpu = paths->all[paths->all[path].root].label == ZOE_TRACK_GPU;
  const ZoeFrameList *frames = is_gpu ? &maker->tree->gpu_frames : &maker->tree->cpu_frames;

  for (gsize i = 0; i < time.series.n_cells; i++) {
    maker->places[i] = places[time.series.cells[i].frame][is_gpu];
    maker->values[i] = time.series.cells[i].total;
  }
  if (maker->capture->n_frames == 0)
    zoe_estimate_run (&time.total, NULL, 1, 1, figures->time);
  else if (frames->count > 0)
    zoe_estimate_run (maker->values, maker->places, time.series.n_cells, frames->count, figures->time);
}

static void
estimate_paths (const Maker *maker)
{
  const Share *shares = maker->shares;
  guint32 count = maker->n_shares;
  if (count == 0)
    return;

  guint32 (*places)[2] = g_malloc0_n (maker->capture->n_frames + 1, sizeof *places);
  for (guint32 i = 0; i < maker->tree->cpu_frames.count; i++)
    places[maker->tree->cpu_frames.indices[i]][FALSE] = i;
  for (guint32 i = 0; i < maker->tree->gpu_frames.count; i++)
    places[maker->tree->gpu_frames.indices[i]][TRUE] = i;

  /* They were listed backwards. */
  g_autofree guint32 *order = zoe_order_new (count, (ZoeOrderKeys){ &shares->path, sizeof *shares, TRUE });
  for (guint32 i = 0; i < count; i++) {
    const Share *share = &shares[order[i]];
    const ZoeSeries *ahead = &shares[order[MIN (i + ZOE_LOOK_AHEAD / 4, count - 1)]].portion.series;

    zoe_prefetch (ahead->cells, MIN (ahead->n_cells, ZOE_LOOK_AHEAD) * sizeof *ahead->cells);
    zoe_portion_sum_add (maker->sum, &share->portion, share->sign);
    if (i + 1 == count || shares[order[i + 1]].path != share->path)
      estimate_path (maker, (guint32) share->path, zoe_portion_sum_take (maker->sum), places);
  }
  g_free (places);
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

  g_autoptr (ZoePortionSum) sum = zoe_portion_sum_new (capture->n_frames);
  g_autofree gint64 *places = zoe_large_new (gint64, capture->n_frames + 1),
                    *values = zoe_large_new (gint64, capture->n_frames + 1);
  Maker maker = { capture, tree, g_atomic_rc_box_new0 (ZoeRunProfile), sum, places, values };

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
