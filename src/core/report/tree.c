#include "report/tree.h"

#include "report/aggregate.h"
#include "report/draft.h"
#include "report/identity.h"
#include "report/notices.h"

#include <math.h>

static int
compare_deltas (gconstpointer a, gconstpointer b)
{
  return strcmp (((const ZoeDelta *) a)->counter, ((const ZoeDelta *) b)->counter);
}

static void
copy_extras (ZoeTreeNode *node, const ZoeExtras *extras)
{
  GHashTableIter iter;
  gpointer counter, sum;

  node->own = extras->costs;
  node->ticks = extras->ticks;
  if (extras->deltas == NULL)
    return;

  ZoeDelta *deltas = g_new (ZoeDelta, g_hash_table_size (extras->deltas));
  for (g_hash_table_iter_init (&iter, extras->deltas); g_hash_table_iter_next (&iter, &counter, &sum);)
    deltas[node->n_deltas++] = (ZoeDelta){ counter, zoe_exact_sum_get (sum) };
  qsort (deltas, node->n_deltas, sizeof *deltas, compare_deltas);
  node->deltas = deltas;
}

static GArray *
draft_branches (const ZoeAggregate *aggregate)
{
  guint32 count = aggregate->branches.count;
  GArray *draft = g_array_set_size (zoe_draft_new (count), count);
  g_autofree ZoeSeat *seats = zoe_large_new (ZoeSeat, count + 1);
  g_autofree guint8 *kinds = g_malloc0 (count + 1);

  for (guint32 i = 0; i < count; i++)
    seats[i] = (ZoeSeat){ zoe_branch_at (&aggregate->branches, i)->parent };
  zoe_seats_assign (seats, count, (const guint32 *) aggregate->ranks->data, count);
  for (guint32 i = 0; i < count; i++) {
    const ZoeBranch *branch = zoe_branch_at (&aggregate->branches, i);
    const ZoeLabel *label = zoe_aggregate_get_label (aggregate, branch->label);
    gboolean is_track = branch->parent == ZOE_TREE_NO_PARENT;

    kinds[i] = is_track ? label->kind : kinds[branch->parent];
    ZoeTreeNode *node = zoe_draft_seat (
        draft, seats, i,
        &(ZoeTreeNode){ branch->label, label->name, label->file, label->line, label->name_id, kinds[i],
                        is_track ? ZOE_NODE_IS_TRACK : 0, .calls = branch->calls, branch->total, branch->self,
                        branch->calls > 0 ? branch->min : 0, branch->max,
                        branch->calls > 0 ? (double) branch->total / (double) branch->calls : 0 });
    zoe_sum_add (&node->total, branch->held);
    if (branch->extras != NULL)
      copy_extras (node, branch->extras);
    node->own.overhead = (double) branch->overhead_ps / 1000;
    if (aggregate->series != NULL)
      node->series = aggregate->series[i];
  }
  return draft;
}

/* What a node's children come to. */
typedef struct {
  gint64 total;
  gint64 removed;
  guint64 ticks;
} Beneath;

/* Going backwards finishes each node's children before the node. */
static void
settle_times (GArray *draft, gboolean subtracts_overhead)
{
  g_autofree Beneath *sums = zoe_large_new0 (Beneath, draft->len);

  for (guint32 i = draft->len; i-- > 0;) {
    ZoeTreeNode *node = zoe_draft_at (draft, i);
    Beneath *own = &sums[i];

    if (node->flags & ZOE_NODE_IS_TRACK) {
      /* Zones that overlap can add up to more than their track spans. */
      node->min = node->max = node->total = MAX (node->total - own->removed, own->total);
      node->self = node->total - own->total;
      node->mean = (double) node->total;
      node->calls = 1;
      continue;
    }

    gint64 removed =
        subtracts_overhead && node->self > 0 ? llround (fmin (node->own.overhead, (double) node->self)) : 0;
    removed = MIN (removed, MAX (node->self, 0));
    node->self -= removed;
    zoe_sum_add (&own->removed, removed);
    node->total -= own->removed;
    node->mean = node->calls > 0 ? fmax (0, node->mean - (double) own->removed / (double) node->calls) : 0;
    node->ticks.self = node->ticks.total - MIN (own->ticks, node->ticks.total);

    zoe_sum_add (&sums[node->parent].total, node->total);
    zoe_sum_add (&sums[node->parent].removed, own->removed);
    sums[node->parent].ticks += node->ticks.calls > 0 ? node->ticks.total : own->ticks;
  }
}

/* Parents come before their children, though the draft need not be arranged. */
static void
sum_costs (GArray *draft)
{
  for (guint32 i = draft->len; i-- > 0;) {
    ZoeTreeNode *node = zoe_draft_at (draft, i);

    zoe_costs_add (&node->inclusive, &node->own);
    for (guint d = 0; d < node->n_deltas; d++)
      ((ZoeDelta *) node->deltas)[d].inclusive += node->deltas[d].own;
    if (node->parent != ZOE_TREE_NO_PARENT) {
      zoe_costs_add (&zoe_draft_at (draft, node->parent)->inclusive, &node->inclusive);
      zoe_node_add_deltas (zoe_draft_at (draft, node->parent), node, FALSE, TRUE);
    }
  }
}

static double
percent_of (gint64 part, gint64 whole)
{
  return whole > 0 ? 100 * ((double) part / (double) whole) : 0;
}

/* The figures that follow from the others, and the ids. */
static void
finish_nodes (GArray *draft, const ZoeAggregate *aggregate, const gint64 *sections)
{
  for (guint32 i = 0; i < draft->len; i++) {
    ZoeTreeNode *node = zoe_draft_at (draft, i);
    const ZoeTreeNode *parent =
        node->parent != ZOE_TREE_NO_PARENT ? zoe_draft_at (draft, node->parent) : NULL;
    guint64 above = zoe_id_mix (parent != NULL ? parent->id : node->kind, node->flags & ZOE_NODE_IS_MARKER);

    node->id = zoe_id_mix (above, zoe_aggregate_get_label (aggregate, node->id)->hash);
    node->mean_self = node->calls > 0 ? (double) node->self / (double) node->calls : 0;
    node->percent = percent_of (node->total, sections[node->kind]);
    node->percent_of_parent = parent != NULL ? percent_of (node->total, parent->total) : node->percent;
    if (node->kind == ZOE_TRACK_CPU && !(node->flags & ZOE_NODE_IS_TRACK) && node->calls > 0 &&
        node->mean <= aggregate->noise)
      node->flags |= ZOE_NODE_IS_NOISY;
  }
}

/* A row with a wanted name keeps its ancestors. `is_wanted` may be NULL. */
static GArray *
filter_rows (GArray *draft, const guint8 *is_wanted, guint deepest, double min_ms)
{
  g_autofree guint32 *order = zoe_large_new (guint32, draft->len + 1);
  g_autofree guint8 *is_kept = g_malloc0 (draft->len + 1);
  guint32 count = 0;

  for (guint32 i = draft->len; i-- > 0;) {
    const ZoeTreeNode *node = zoe_draft_at (draft, i);

    is_kept[i] |= is_wanted == NULL || is_wanted[node->id];
    if (node->parent != ZOE_TREE_NO_PARENT)
      is_kept[node->parent] |= is_kept[i];
  }
  for (guint32 i = 0; i < draft->len; i++) {
    const ZoeTreeNode *node = zoe_draft_at (draft, i);

    if (is_kept[i] && node->depth <= deepest &&
        (node->flags & ZOE_NODE_IS_MARKER || (double) node->total / 1e6 >= min_ms))
      order[count++] = i;
    else
      i = node->after - 1;
  }
  return count < draft->len ? zoe_draft_arrange (draft, order, count) : draft;
}

static void
note_figures (const GArray *draft, const ZoeTreeOptions *options, GPtrArray *notices)
{
  ZoeCosts all = { 0 };
  const char *example = NULL;
  guint64 noisy = 0;

  for (guint32 i = draft->len; i-- > 0;) {
    const ZoeTreeNode *node = zoe_draft_at (draft, i);

    if (node->depth == 0)
      zoe_costs_add (&all, &node->inclusive);
    noisy += (node->flags & ZOE_NODE_IS_NOISY) != 0;
    example = node->flags & ZOE_NODE_IS_NOISY ? node->name : example;
  }
  zoe_notices_add_noisy (notices, noisy, example);
  if (all.allocations + all.frees > 0)
    g_ptr_array_add (notices, g_strdup ("Allocations were tracked, which slowed the run."));
  if (options->subtract_overhead && all.overhead == 0)
    g_ptr_array_add (notices,
                     g_strdup ("The capture does not say what a zone costs, so no overhead was subtracted."));
}

ZoeTree *
zoe_aggregate_view (const ZoeAggregate *aggregate, const ZoeScope *scope, const ZoeTreeOptions *options)
{
  scope = zoe_scope_or_all (scope);
  options = options != NULL ? options : &aggregate->options;

  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  guint n_labels = aggregate->known_labels.count, levels = options->levels > 0 ? options->levels : G_MAXUINT;
  g_autofree guint8 *is_wanted = g_malloc (n_labels + 1);
  gint64 sections[ZOE_TRACK_SHARED + 1] = { 0 };
  GArray *draft = draft_branches (aggregate);

  for (guint i = 0; i < aggregate->notices->len; i++)
    g_ptr_array_add (notices, g_strdup (aggregate->notices->pdata[i]));
  for (guint i = 0; i < n_labels; i++)
    is_wanted[i] = (guint8) zoe_scope_has_name (scope, zoe_aggregate_get_label (aggregate, i)->name);
  settle_times (draft, options->subtract_overhead);
  for (guint32 root = 0; root < draft->len; root = zoe_draft_at (draft, root)->after)
    zoe_sum_add (&sections[zoe_draft_at (draft, root)->kind], zoe_draft_at (draft, root)->total);
  if (options->fold_recursion)
    draft = zoe_draft_sort (zoe_draft_fold (draft, n_labels), FALSE);
  sum_costs (draft);
  if (options->inverted)
    draft = zoe_draft_invert (draft, is_wanted, n_labels, MIN (levels, ZOE_TREE_MOST_CALLERS), notices);
  if (options->inverted || options->by_time)
    draft = zoe_draft_sort (draft, TRUE);
  draft = filter_rows (draft, options->inverted ? NULL : is_wanted, levels, options->min_ms);
  finish_nodes (draft, aggregate, sections);
  note_figures (draft, options, notices);

  ZoeTree *tree = g_new (ZoeTree, 1);
  guint32 count = draft->len;
  *tree = (ZoeTree){ (ZoeTreeNode *) g_array_free (draft, FALSE),
                     count,
                     aggregate->cpu_frames,
                     aggregate->gpu_frames,
                     zoe_notices_finish (notices),
                     g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref) };
  g_ptr_array_add (tree->owners, g_bytes_ref (aggregate->texts_owner));
  for (guint i = 0; i < aggregate->series_owners->len; i++)
    g_ptr_array_add (tree->owners, g_bytes_ref (aggregate->series_owners->pdata[i]));
  return tree;
}

ZoeTree *
zoe_tree_new (const ZoeCapture *capture, const ZoeScope *scope, const ZoeTreeOptions *options,
              GCancellable *cancellable, GError **error)
{
  ZoeTreeOptions view = options != NULL ? *options : (ZoeTreeOptions){ 0 }, merging = view;

  /* Inclusive costs, folding and the name filter all need the levels that are not shown. */
  merging.levels = 0;
  g_autoptr (ZoeAggregate) aggregate =
      zoe_aggregate_new_that_fits (capture, zoe_scope_or_all (scope), &merging, NULL, cancellable, error);
  if (aggregate == NULL)
    return NULL;

  if (merging.levels > 0) {
    g_ptr_array_add (
        aggregate->notices,
        g_strdup_printf ("The tree stops at depth %u, and self times and inclusive counts leave out what is "
                         "deeper. The whole would have more than %d rows.",
                         merging.levels - 1, ZOE_MOST_PATHS));
    view.levels = view.levels > 0 || view.inverted ? view.levels : merging.levels;
  }
  return zoe_aggregate_view (aggregate, scope, &view);
}

void
zoe_tree_free (ZoeTree *tree)
{
  for (guint32 i = 0; i < tree->n_nodes; i++)
    g_free ((gpointer) tree->nodes[i].deltas);
  g_free (tree->nodes);
  g_strfreev (tree->notices);
  g_ptr_array_unref (tree->owners);
  g_free (tree);
}
