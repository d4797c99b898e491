#include "report/branches.h"

#include <math.h>

void
zoe_branches_init (ZoeBranches *branches)
{
  *branches = (ZoeBranches){ 0 };
  zoe_child_index_init (&branches->paths);
}

void
zoe_branches_clear (ZoeBranches *branches)
{
  zoe_child_index_clear (&branches->paths);
  for (guint32 i = 0; i < branches->count; i++) {
    ZoeExtras *extras = branches->all[i].extras;

    if (extras != NULL) {
      g_clear_pointer (&extras->deltas, g_hash_table_unref);
      g_free (extras);
    }
  }
  g_free (branches->all);
}

void
zoe_branches_append (ZoeBranches *branches, guint32 parent, guint32 label)
{
  zoe_large_reserve (branches->all, branches->capacity, branches->count + 1);
  branches->all[branches->count++] =
      (ZoeBranch){ .min = G_MAXINT64, .first_start = G_MAXINT64, .parent = parent, .label = label };
}

gboolean
zoe_branches_check_size (const ZoeBranches *branches, GError **error)
{
  if (branches->count > ZOE_MOST_PATHS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "The report would have more than %d rows",
                 ZOE_MOST_PATHS);
  return branches->count <= ZOE_MOST_PATHS;
}

double
zoe_exact_sum_get (const ZoeExactSum *sum)
{
  return (double) sum->fixed * 0x1p-64 + sum->rest;
}

static void
add_delta (ZoeExtras *extras, const char *counter, ZoeExactSum delta)
{
  if (extras->deltas == NULL)
    extras->deltas = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  ZoeExactSum *sum = g_hash_table_lookup (extras->deltas, counter);
  __int128 fixed;
  if (sum == NULL)
    g_hash_table_insert (extras->deltas, (gpointer) counter, sum = g_new0 (ZoeExactSum, 1));
  if (__builtin_add_overflow (sum->fixed, delta.fixed, &fixed))
    sum->rest += (double) delta.fixed * 0x1p-64;
  else
    sum->fixed = fixed;
  sum->rest += delta.rest;
}

static ZoeExtras *
need_extras (ZoeBranch *branch)
{
  if (branch->extras == NULL)
    branch->extras = g_new0 (ZoeExtras, 1);
  return branch->extras;
}

void
zoe_costs_add (ZoeCosts *costs, const ZoeCosts *other)
{
  costs->allocations += other->allocations;
  costs->allocated_bytes += other->allocated_bytes;
  costs->frees += other->frees;
  costs->freed_bytes += other->freed_bytes;
  costs->overhead += other->overhead;
}

void
zoe_ticks_add (ZoeTicks *ticks, const ZoeTicks *other)
{
  ticks->calls += other->calls;
  ticks->total += other->total;
  ticks->self += other->self;
  ticks->max = MAX (ticks->max, other->max);
}

void
zoe_branch_add_details (ZoeBranch *branch, const ZoeCapture *capture, ZoeBytes details)
{
  for (ZoeDetail detail; zoe_detail_get (&details, &detail);) {
    switch (detail.kind) {
    case ZOE_DETAIL_ALLOCATIONS:
      need_extras (branch)->costs.allocations += detail.natural;
      break;
    case ZOE_DETAIL_ALLOCATED_BYTES:
      need_extras (branch)->costs.allocated_bytes += detail.natural;
      break;
    case ZOE_DETAIL_FREES:
      need_extras (branch)->costs.frees += detail.natural;
      break;
    case ZOE_DETAIL_FREED_BYTES:
      need_extras (branch)->costs.freed_bytes += detail.natural;
      break;
    case ZOE_DETAIL_TICKS:
      zoe_ticks_add (&need_extras (branch)->ticks, &(ZoeTicks){ 1, detail.natural, 0, detail.natural });
      break;
    case ZOE_DETAIL_COUNTER_DELTA:
      add_delta (need_extras (branch), capture->sites[detail.key].name,
                 fabs (detail.real) < 0x1p62 ? (ZoeExactSum){ (__int128) (detail.real * 0x1p64) }
                                             : (ZoeExactSum){ .rest = detail.real });
      break;
    default:
      break;
    }
  }
}

void
zoe_branch_merge (ZoeBranch *branch, const ZoeBranch *other, GStringChunk *texts)
{
  zoe_sum_add (&branch->total, other->total);
  zoe_sum_add (&branch->self, other->self);
  zoe_sum_add (&branch->held, other->held);
  branch->calls += other->calls;
  branch->min = MIN (branch->min, other->min);
  branch->max = MAX (branch->max, other->max);
  branch->call_start = other->calls > 0 ? other->call_start : branch->call_start;
  if (other->extras == NULL)
    return;

  ZoeExtras *extras = need_extras (branch);
  zoe_costs_add (&extras->costs, &other->extras->costs);
  zoe_ticks_add (&extras->ticks, &other->extras->ticks);
  if (other->extras->deltas != NULL) {
    GHashTableIter deltas;
    gpointer counter, sum;

    for (g_hash_table_iter_init (&deltas, other->extras->deltas);
         g_hash_table_iter_next (&deltas, &counter, &sum);)
      add_delta (extras, g_string_chunk_insert_const (texts, counter), *(const ZoeExactSum *) sum);
  }
}

gboolean
zoe_spans_whole_frames (const ZoeCapture *capture, ZoeSpan zone)
{
  gsize index = zoe_capture_find_frame (capture, zone.start);

  if (index < capture->n_frames && capture->frames[index].start < zone.start)
    index = zoe_capture_find_frame (capture, capture->frames[index].end);
  if (index >= capture->n_frames)
    return FALSE;

  const ZoeFrame *frame = &capture->frames[index];
  return frame->end <= zone.end && frame->end - frame->start < zone.end - zone.start;
}
