/* The part of a scan that uses a memo. */
#include "report/scan-private.h"

#include "report/identity.h"

/* The last of a track may be still growing. */
static gboolean
can_be_recalled (ZoePlan *plan, guint index)
{
  const ZoePiece *piece = &g_array_index (plan->pieces, ZoePiece, index);
  ZoeSpan charged = piece->segment->node.charged;

  return index + 1 < piece->end && zoe_call_filter_seek (&plan->filter, charged.start) &&
         charged.end < plan->filter.current.end;
}

/* Beyond a run's own zones, its sums rest on what became of those that it leaves open. */
static gboolean
find_key (ZoePlan *plan, guint last, guint64 *key, GError **error)
{
  const ZoePiece *pieces = (const ZoePiece *) plan->pieces->data;
  g_autoptr (ZoeBody) body = zoe_segment_load (pieces[last].segment, error);
  if (body == NULL)
    return FALSE;

  g_autoptr (GPtrArray) bodies = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_body_unref);
  g_autofree ZoeOpenCall *open = g_new0 (ZoeOpenCall, body->n_open);
  if (!zoe_scan_look_ahead (pieces, last, body, open, body->n_open, bodies, error))
    return FALSE;

  *key = zoe_id_mix (plan->scan->memo_key, pieces[last].track_index);
  for (guint32 depth = 0; depth < body->n_open; depth++) {
    const ZoeZone *zone = &open[depth].zone;
    *key = zoe_id_mix (
        *key, zoe_call_filter_judge (&plan->filter, zone, zoe_zone_charged_at (zone, ZOE_TRACK_CPU)));
  }
  return TRUE;
}

/* A whole run where one fits before the next that is known, or else one segment, or none. */
static ZoeMemoRun
choose_run (ZoePlan *plan, guint first)
{
  ZoeMemoRun run = { .free_worker = plan->scan->free_worker };

  for (; run.count < ZOE_MEMO_RUN && can_be_recalled (plan, first + run.count); run.count++) {
    run.segments[run.count] = g_array_index (plan->pieces, ZoePiece, first + run.count).segment;

    const ZoeMemoRun *known = zoe_memo_find (plan->scan->memo, run.segments[run.count]);
    if (run.count > 0 && known != NULL && known->count > 1)
      break;
  }
  run.count = run.count == ZOE_MEMO_RUN ? run.count : MIN (run.count, 1);
  return run;
}

static ZoeMemoRun *
recall_or_read (ZoePlan *plan, guint first, ZoeMemoRun *run, GError **error)
{
  const ZoeScan *scan = plan->scan;
  ZoeMemoRun *known = zoe_memo_find (scan->memo, run->segments[0]);

  if (!find_key (plan, first + run->count - 1, &run->key, error))
    return NULL;
  if (known != NULL && known->key == run->key && known->count == run->count &&
      known->segments[run->count - 1] == run->segments[run->count - 1])
    return known;

  run->worker = scan->new_worker (scan->data);
  g_autoptr (ZoeUnpacker) unpacker = zoe_unpacker_new (scan, run->worker, &plan->filter);
  for (guint i = 0; i < run->count; i++) {
    if (!zoe_scan_read_piece (plan, unpacker, first + i, error)) {
      scan->free_worker (run->worker);
      return NULL;
    }
  }
  return zoe_memo_add (scan->memo, run);
}

gboolean
zoe_scan_recall_runs (ZoePlan *plan, GError **error)
{
  for (guint first = 0, step; first < plan->pieces->len; first += step) {
    ZoeMemoRun run = choose_run (plan, first), *known;

    step = MAX (run.count, 1);
    if (run.count == 0)
      continue;
    if ((known = recall_or_read (plan, first, &run, error)) == NULL)
      return FALSE;

    known->is_used = TRUE;
    g_ptr_array_add (plan->scan->recalled, known->worker);
    for (guint i = 0; i < run.count; i++) {
      g_array_index (plan->pieces, ZoePiece, first + i).is_wanted = FALSE;
      plan->zones -= run.segments[i]->node.zones;
    }
  }
  return TRUE;
}
