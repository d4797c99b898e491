#include "report/addition.h"

#include "report/notices.h"

#include <math.h>

#define GROUP_TWIN 1

static guint32
label_site (ZoeAddition *addition, guint32 site)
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
label_tracks (ZoeAddition *addition, const ZoeScope *scope)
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

ZoeAddition
zoe_addition_start (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope)
{
  ZoeAddition addition = { aggregate,
                           capture,
                           g_new0 (guint32, capture->n_tracks),
                           g_new0 (guint32, capture->n_tracks),
                           g_new0 (guint32, capture->n_sites),
                           zoe_capture_list_numbers (capture, ZOE_INFO_ZONE_COST),
                           zoe_capture_list_numbers (capture, ZOE_INFO_PRECISE_ZONE_COST) };

  label_tracks (&addition, scope);
  return addition;
}

void
zoe_addition_clear (ZoeAddition *addition)
{
  g_free (addition->roots);
  g_free (addition->root_labels);
  g_free (addition->site_labels);
  g_free (addition->costs);
  g_free (addition->precise_costs);
}

static guint64
overhead_of (const ZoeAddition *addition, const ZoeBranch *branch, const ZoeTrack *track)
{
  guint64 precise = branch->extras != NULL ? MIN (branch->extras->ticks.calls, branch->calls) : 0;

  if (track->kind != ZOE_TRACK_CPU)
    return 0;
  return (branch->calls - precise) * (guint64) llround (addition->costs[track->process] * 1000) +
         precise * (guint64) llround (addition->precise_costs[track->process] * 1000);
}

/* Gives the aggregate's branch for each of a worker's. */
static guint32 *
place_branches (ZoeAddition *addition, const ZoeBranches *parts)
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

void
zoe_addition_merge (ZoeAddition *addition, ZoeGrower *grower, ZoeCellLog *cells)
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

void
zoe_aggregate_take_back (ZoeAggregate *aggregate, const ZoeCapture *capture, gsize track, gint64 span,
                         const ZoeExcess *path, guint depth)
{
  g_auto (ZoeAddition) addition = zoe_addition_start (aggregate, capture, zoe_scope_or_all (NULL));
  ZoeBranches *branches = &aggregate->branches;

  guint32 place = zoe_branches_get (branches, ZOE_TREE_NO_PARENT, addition.root_labels[track]);
  zoe_sum_add (&zoe_branch_at (branches, place)->total, -span);
  for (guint i = 0; i < depth && (aggregate->options.levels == 0 || i < aggregate->options.levels); i++) {
    guint32 site = aggregate->options.by_site ? path[i].site : capture->sites[path[i].site].name_id;

    place = zoe_branches_get (branches, place, label_site (&addition, site));
    zoe_sum_add (&zoe_branch_at (branches, place)->held, -path[i].held);
    zoe_sum_add (&zoe_branch_at (branches, place)->self, -path[i].self);
  }
}
