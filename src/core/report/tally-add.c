/* Adds a scan's batches to a worker's tallies. */
#include "report/tally.h"

#include "report/argument.h"

#define MOST_VALUES 1000000
#define DEEPEST_RAW 16      /* deeper down, the signatures above a call would fill their word */
#define CACHED_TALLIES 2048 /* more than these are fetched ahead */

/* `seen` counts the calls of earlier batches. Returns what the total gained. */
static inline gint64
add_times (ZoeTally *tally, const ZoeCall *call, guint64 seen, gint64 time)
{
  if (G_LIKELY (seen + call->after > tally->inside_until)) {
    tally->inside_until = seen + call->after;
    zoe_sum_add (&tally->total, time);
  } else {
    time = 0;
  }
  zoe_sum_add (&tally->self, call->self);
  return time;
}

static inline void
add_length (ZoeTally *tally, const ZoeBatch *batch, const ZoeCall *call, gint64 length)
{
  zoe_distribution_add (&tally->lengths, length);
  if (G_UNLIKELY (length >= tally->outlier_floor))
    zoe_tally_offer_outlier (
        tally, (ZoeOutlier){ length, { call->start, call->start + call->length }, batch->track->id });
}

G_GNUC_NO_INLINE static void
add_any_call (ZoeTallies *tallies, const ZoeBatch *batch, guint32 index)
{
  const ZoeCapture *capture = tallies->stats->capture;
  const ZoeCall *call = &batch->calls[index];
  ZoeTrackKind kind = batch->track->kind;
  guint32 *known = &tallies->by_site[kind][call->site], row = *known;

  if (call->flags & ZOE_CALL_HAS_DETAILS && tallies->stats->split != NULL) {
    g_autofree char *value = zoe_details_dup_argument (capture, batch->details[index], tallies->stats->split);
    row = zoe_tallies_find (tallies, capture->sites[call->site].name_id, kind, value);
  } else if (row == 0) {
    row = *known = zoe_tallies_find (tallies, capture->sites[call->site].name_id, kind, NULL);
  }

  ZoeTally *tally = &tallies->all[row];
  gint64 total = add_times (tally, call, tallies->calls_seen, zoe_call_get_time (call));
  if (tallies->cells != NULL)
    zoe_cell_log_add (tallies->cells, row, &tally->latest_cell, batch, index, total);
  if (zoe_call_is_whole (call))
    add_length (tally, batch, call, zoe_batch_get_whole_length (batch, index));
}

G_GNUC_NO_INLINE static void
add_calls (ZoeTallies *tallies, const ZoeBatch *batch, const guint32 *index, const guint32 *end)
{
  const guint32 *by_site = tallies->by_site[batch->track->kind];
  const gboolean has_series = tallies->cells != NULL;
  const guint64 seen = tallies->calls_seen;
  const ZoeCall *calls = batch->calls;

  for (; index < end; index++) {
    const ZoeCall *call = &calls[*index];
    guint32 row = by_site[call->site];

    if (G_LIKELY (zoe_call_is_plain (call) && row != 0 && !has_series)) {
      ZoeTally *tally = &tallies->all[row];
      gint64 length = call->length;

      add_times (tally, call, seen, length);
      add_length (tally, batch, call, length);
    } else if (call->flags & ZOE_CALL_COUNTS) {
      add_any_call (tallies, batch, *index);
    }
  }
}

gboolean
zoe_tallies_add (gpointer worker, const ZoeBatch *batch, GError **error)
{
  ZoeTallies *tallies = worker;
  const guint32 *by_site = zoe_tallies_need_sites (tallies, batch->track->kind), *order = batch->in_order;
  const ZoeSiteInfo *sites = tallies->stats->capture->sites;

  if (tallies->count <= CACHED_TALLIES) {
    add_calls (tallies, batch, order, order + batch->count);
  } else {
    for (guint32 i = 0, last = batch->count - 1; i <= last; i++) {
      guint32 far = batch->calls[order[MIN (i + ZOE_LOOK_AHEAD, last)]].site,
              near = batch->calls[order[MIN (i + ZOE_LOOK_AHEAD / 2, last)]].site;

      __builtin_prefetch (&by_site[far]);
      if (by_site[near] != 0)
        zoe_prefetch (&tallies->all[by_site[near]], sizeof (ZoeTally));
      else
        __builtin_prefetch (&sites[near].name_id);
      add_calls (tallies, batch, order + i, order + i + 1);
    }
  }
  tallies->calls_seen += batch->count;

  if (tallies->stats->split == NULL || tallies->count - 1 <= MOST_VALUES)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "Splitting by “%s” would give more than %d rows",
               tallies->stats->split, MOST_VALUES);
  return FALSE;
}

G_GNUC_NO_INLINE static gboolean
is_inside_itself (const ZoeCall *calls, const ZoeTallyLink *links, const ZoeTallyLink *own)
{
  guint32 above = calls[own - links].parent;

  while (above != ZOE_CALL_TRACK && links[above].tally != own->tally)
    above = calls[above].parent;
  return above != ZOE_CALL_TRACK;
}

/* With no order to show recursion, the signatures rule it out for nearly every call. */
gboolean
zoe_tallies_try_add_raw (gpointer worker, const ZoeBatch *batch)
{
  ZoeTallies *tallies = worker;

  if (tallies->cells != NULL || tallies->stats->split != NULL || batch->n_depths > DEEPEST_RAW ||
      tallies->count > CACHED_TALLIES)
    return FALSE;

  guint32 *by_site = zoe_tallies_need_sites (tallies, batch->track->kind);
  ZoeTallyLink *links = (ZoeTallyLink *) g_array_set_size (tallies->links, batch->n_calls)->data,
               *link = links;
  char *all = (char *) tallies->all;
  *link++ = (ZoeTallyLink){ 0 };
  for (const ZoeCall *call = batch->calls + 1, *end = batch->calls + batch->n_calls; call < end;
       call++, link++) {
    if (G_UNLIKELY (by_site[call->site] == 0)) {
      by_site[call->site] = zoe_tallies_find (tallies, tallies->stats->capture->sites[call->site].name_id,
                                              batch->track->kind, NULL);
      all = (char *) tallies->all;
    }

    const ZoeTallyLink above = links[call->parent];
    gsize offset = by_site[call->site] * sizeof (ZoeTally);
    ZoeTally *tally = (ZoeTally *) (all + offset);
    guint64 signatures = above.signatures | tally->signature;
    gint64 time = call->self;

    *link = (ZoeTallyLink){ signatures, offset };
    zoe_sum_add (&((ZoeTally *) (all + above.tally))->self, -time);
    zoe_sum_add (&tally->self, time);
    if (G_LIKELY (signatures != above.signatures) || !is_inside_itself (batch->calls, links, link))
      zoe_sum_add (&tally->total, time);
    if (G_LIKELY (zoe_call_is_plain (call)))
      add_length (tally, batch, call, time);
    else if (zoe_call_is_whole (call))
      add_length (tally, batch, call, zoe_batch_get_whole_length (batch, (guint32) (link - links)));
  }
  return TRUE;
}
