/* Scans a capture, and adds what each worker grew to an aggregate. */
#include "report/aggregate.h"

#include "report/frame-choice.h"
#include "report/identity.h"
#include "report/notices.h"
#include "report/order.h"

#include <math.h>

#define MOST_NOTICES 100
#define GROUP_TWIN 1

/* One capture being added. */
typedef struct {
  ZoeAggregate *aggregate;
  const ZoeCapture *capture;
  guint32 *roots;       /* as in ZoeGrowth */
  guint32 *root_labels; /* for each track */
  guint32 *site_labels; /* plus one, or 0 until one is needed */
  double *costs;
  double *precise_costs;
} Addition;

static void
clear_addition (Addition *addition)
{
  g_free (addition->roots);
  g_free (addition->root_labels);
  g_free (addition->site_labels);
  g_free (addition->costs);
  g_free (addition->precise_costs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Addition, clear_addition)

static guint32
label_site (Addition *addition, guint32 site)
{
  const ZoeSiteInfo *info = &addition->capture->sites[site];

  if (addition->site_labels[site] == 0)
    addition->site_labels[site] =
        1 + zoe_aggregate_intern_label (
                addition->aggregate,
                (ZoeLabel){ .name = info->name, info->file, info->line, .name_id = info->name_id });
  return addition->site_labels[site] - 1;
}

/* A worker keeps processes apart even within a group, since each has its own cost for a zone. */
static void
label_tracks (Addition *addition, const ZoeScope *scope)
{
  g_autoptr (GHashTable) twins = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (ZoeChildIndex) roots;

  zoe_child_index_init (&roots);
  for (guint32 i = 0; i < addition->capture->n_tracks; i++) {
    const ZoeTrack *track = addition->capture->tracks[i];
    g_autofree char *group = zoe_scope_dup_group (scope, addition->capture, track);
    guint twin = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (twins, track->name)), GROUP_TWIN) + 1;

    g_hash_table_insert (twins, track->name, GUINT_TO_POINTER (twin));
    addition->root_labels[i] = zoe_aggregate_intern_label (
        addition->aggregate, (ZoeLabel){ .name = group != NULL ? group : track->name,
                                         .twin = group != NULL ? GROUP_TWIN : twin,
                                         track->kind,
                                         track->id });

    guint32 root = zoe_child_index_get (&roots, addition->root_labels[i], track->process);
    if (root == firsts->len)
      g_array_append_val (firsts, i);
    addition->roots[i] = g_array_index (firsts, guint32, root);
  }
}

static guint64
overhead_of (const Addition *addition, const ZoeBranch *branch, const ZoeTrack *track)
{
  guint64 precise = branch->extras != NULL ? MIN (branch->extras->ticks.calls, branch->calls) : 0;

  if (track->kind != ZOE_TRACK_CPU)
    return 0;
  return (branch->calls - precise) * (guint64) llround (addition->costs[track->process] * 1000) +
         precise * (guint64) llround (addition->precise_costs[track->process] * 1000);
}

/* Gives the aggregate's branch for each of a worker's. */
static guint32 *
place_branches (Addition *addition, const ZoeBranches *parts)
{
  ZoeBranches *branches = &addition->aggregate->branches;
  guint32 *places = zoe_large_new0 (guint32, parts->count + ZOE_LOOK_AHEAD);

  /* A place holds the label until it is known. */
  for (guint32 i = 0; i < parts->count; i++)
    places[i] = parts->all[i].parent == ZOE_TREE_NO_PARENT ? addition->root_labels[parts->all[i].label]
                                                           : label_site (addition, parts->all[i].label);
  zoe_large_reserve (branches->all, branches->capacity, branches->count + parts->count);
  for (guint32 i = 0; i < parts->count; i++) {
    guint32 parent = parts->all[i].parent, ahead = MIN (i + ZOE_LOOK_AHEAD, parts->count - 1);

    if (parts->all[ahead].parent < i)
      zoe_child_index_prefetch (&branches->paths, places[parts->all[ahead].parent], places[ahead]);
    places[i] =
        zoe_branches_get (branches, parent != ZOE_TREE_NO_PARENT ? places[parent] : parent, places[i]);
  }
  return places;
}

static void
merge_grower (Addition *addition, ZoeGrower *grower, ZoeCellLog *cells)
{
  ZoeBranches *branches = &addition->aggregate->branches;
  g_autofree guint32 *places = place_branches (addition, &grower->branches),
                     *tracks = zoe_large_new0 (guint32, grower->branches.count + 1);

  for (guint32 i = 0; i < grower->branches.count; i++) {
    const ZoeBranch *part = zoe_branch_at (&grower->branches, i);
    ZoeBranch *branch = zoe_branch_at (branches, places[i]);
    gboolean is_track = part->parent == ZOE_TREE_NO_PARENT;

    zoe_prefetch (zoe_branch_at (branches, places[i + ZOE_LOOK_AHEAD]), sizeof *branch);
    tracks[i] = is_track ? part->label : tracks[part->parent];
    zoe_branch_merge (branch, part, addition->aggregate->texts);
    branch->overhead_ps += overhead_of (addition, part, addition->capture->tracks[tracks[i]]);

    /* Tracks stay in the timeline's order. */
    zoe_branch_note_start (branch, is_track ? part->label : part->first_start, part->first_order);
  }
  zoe_seam_join (&addition->aggregate->seam, grower, places, branches);
  if (cells != NULL)
    zoe_cell_log_take (cells, grower->cells, places);
}

static void
add_track_spans (const Addition *addition, const GPtrArray *growers)
{
  ZoeBranches *branches = &addition->aggregate->branches;

  for (gsize i = 0; i < addition->capture->n_tracks; i++) {
    ZoeSpan span = ZOE_SPAN_EMPTY;

    for (guint w = 0; w < growers->len; w++) {
      const ZoeGrower *grower = growers->pdata[w];
      zoe_span_cover (&span, grower->spans[i].start, grower->spans[i].end);
    }
    if (span.start <= span.end) {
      guint32 root = zoe_branches_get (branches, ZOE_TREE_NO_PARENT, addition->root_labels[i]);
      zoe_sum_add (
          &zoe_branch_at (branches, root)->total,
          zoe_seam_extend_track (&addition->aggregate->seam, addition->capture->tracks[i]->id, span));
    }
  }
}

static int
compare_first_orders (gconstpointer a, gconstpointer b, gpointer branches)
{
  guint64 left = ((const ZoeBranch *) branches)[*(const guint32 *) a].first_order,
          right = ((const ZoeBranch *) branches)[*(const guint32 *) b].first_order;
  return (left > right) - (left < right);
}

/* What an earlier capture had stays first, whatever its clock said. */
static void
rank_new_branches (ZoeAggregate *aggregate)
{
  guint32 first = aggregate->ranks->len, count = aggregate->branches.count - first;
  if (count == 0)
    return;

  ZoeBranch *branches = zoe_branch_at (&aggregate->branches, first);
  g_autofree guint32 *order = zoe_order_new (count, (ZoeOrderKeys){ &branches->first_start, sizeof *branches,
                                                                    FALSE, compare_first_orders, branches });
  for (guint32 i = 0; i < count; i++)
    order[i] += first;
  g_array_append_vals (aggregate->ranks, order, count);
}

static void
keep_notices (ZoeAggregate *aggregate, const GPtrArray *notices)
{
  guint earlier = aggregate->notices->len;

  if (earlier > MOST_NOTICES)
    g_ptr_array_remove_range (aggregate->notices, 0, earlier - MOST_NOTICES);
  for (guint i = 0; i < notices->len; i++)
    if (earlier == 0 ||
        !g_ptr_array_find_with_equal_func (aggregate->notices, notices->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (aggregate->notices, g_strdup (notices->pdata[i]));
}

static void
own_with_series (ZoeAggregate *aggregate, gconstpointer block)
{
  g_ptr_array_add (aggregate->series_owners, g_bytes_new_with_free_func (NULL, 0, g_free, (gpointer) block));
}

static ZoeCellLog *
start_series (ZoeAggregate *aggregate, ZoeGrowth *growth, ZoeSpan range, GPtrArray *notices)
{
  aggregate->series = NULL;
  g_ptr_array_set_size (aggregate->series_owners, 0);
  zoe_frame_lists_choose (&aggregate->cpu_frames, &aggregate->gpu_frames, growth->capture, range, notices);
  own_with_series (aggregate, aggregate->cpu_frames.indices);
  own_with_series (aggregate, aggregate->gpu_frames.indices);
  growth->cpu_frames = &aggregate->cpu_frames;
  growth->gpu_frames = &aggregate->gpu_frames;
  return zoe_cell_log_new (growth->capture, growth->cpu_frames, growth->gpu_frames);
}

static guint32 *
list_labels (const ZoeCapture *capture, gboolean by_site)
{
  guint32 *labels = g_new (guint32, capture->n_sites);

  for (guint32 site = 0; site < capture->n_sites; site++)
    labels[site] = by_site ? site : capture->sites[site].name_id;
  return labels;
}

gboolean
zoe_aggregate_add_within (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope,
                          const ZoeFrameLimits *limits, GCancellable *cancellable, GError **error)
{
  const ZoeTreeOptions *options = &aggregate->options;
  g_autoptr (GPtrArray) notices = zoe_notices_new_for_zones (capture, scope);
  g_auto (Addition) addition = { aggregate,
                                 capture,
                                 g_new0 (guint32, capture->n_tracks),
                                 g_new0 (guint32, capture->n_tracks),
                                 g_new0 (guint32, capture->n_sites),
                                 zoe_capture_list_numbers (capture, ZOE_INFO_ZONE_COST),
                                 zoe_capture_list_numbers (capture, ZOE_INFO_PRECISE_ZONE_COST) };
  g_autofree guint32 *labels = list_labels (capture, options->by_site);
  ZoeGrowth growth = { capture, addition.roots, labels, options->levels > 0 ? options->levels : G_MAXUINT,
                       limits != NULL ? limits->shortest_frame : G_MAXINT64 };
  ZoeScan scan = { capture,
                   scope,
                   limits != NULL ? limits->spans : NULL,
                   limits != NULL ? limits->kinds : 0,
                   .data = &growth,
                   zoe_grower_new,
                   zoe_grower_add,
                   zoe_grower_free };
  g_autoptr (ZoeCellLog) cells =
      options->with_series ? start_series (aggregate, &growth, scope->range, notices) : NULL;

  zoe_seam_start_range (&aggregate->seam, scope->range);
  growth.latest_held = aggregate->seam.latest_start;
  label_tracks (&addition, scope);

  g_autoptr (GPtrArray) recalled = scan.recalled = g_ptr_array_new ();
  scan.memo = limits != NULL ? limits->memo : NULL;
  scan.memo_key = growth.levels;
  for (gsize i = 0; i < capture->n_tracks; i++)
    scan.memo_key = addition.roots[i] != i ? zoe_id_mix (zoe_id_mix (scan.memo_key, i), addition.roots[i])
                                           : scan.memo_key;

  g_autoptr (GPtrArray) growers = zoe_scan_run (&scan, cancellable, error);
  if (growers == NULL)
    return FALSE;

  for (guint i = 0; i < recalled->len; i++)
    merge_grower (&addition, recalled->pdata[i], NULL);
  for (guint i = 0; i < growers->len; i++)
    merge_grower (&addition, growers->pdata[i], cells);
  add_track_spans (&addition, growers);
  g_ptr_array_set_size (growers, 0);
  rank_new_branches (aggregate);
  if (cells != NULL)
    own_with_series (aggregate, aggregate->series = zoe_cell_log_finish (cells, aggregate->branches.count));
  keep_notices (aggregate, notices);
  aggregate->noise = fmax (aggregate->noise, zoe_capture_get_noise (capture));
  return zoe_branches_check_size (&aggregate->branches, error);
}

void
zoe_aggregate_take_back (ZoeAggregate *aggregate, const ZoeCapture *capture, gsize track, gint64 span,
                         const ZoeExcess *path, guint depth)
{
  g_auto (Addition) addition = { aggregate, capture, .roots = g_new0 (guint32, capture->n_tracks),
                                 .root_labels = g_new0 (guint32, capture->n_tracks),
                                 .site_labels = g_new0 (guint32, capture->n_sites) };
  ZoeBranches *branches = &aggregate->branches;

  label_tracks (&addition, zoe_scope_or_all (NULL));
  guint32 place = zoe_branches_get (branches, ZOE_TREE_NO_PARENT, addition.root_labels[track]);
  zoe_sum_add (&zoe_branch_at (branches, place)->total, -span);
  for (guint i = 0; i < depth && (aggregate->options.levels == 0 || i < aggregate->options.levels); i++) {
    guint32 site = aggregate->options.by_site ? path[i].site : capture->sites[path[i].site].name_id;

    place = zoe_branches_get (branches, place, label_site (&addition, site));
    zoe_sum_add (&zoe_branch_at (branches, place)->held, -path[i].held);
    zoe_sum_add (&zoe_branch_at (branches, place)->self, -path[i].self);
  }
}
