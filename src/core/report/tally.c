#include "report/tally.h"

#include "report/append.h"
#include "report/argument.h"

#define MOST_VALUES 1000000
#define CACHED_TALLIES 2048 /* more than these are fetched ahead */

gpointer
zoe_tallies_new (gpointer stats)
{
  ZoeTallies *tallies = g_new (ZoeTallies, 1);
  const ZoeStats *own = stats;

  *tallies = (ZoeTallies){ own, g_new0 (ZoeTally, 1), 1, 1,
                           .by_value = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  if (own->cpu_frames.count > 0)
    tallies->cells = zoe_cell_log_new (own->capture, &own->cpu_frames, &own->gpu_frames);
  return tallies;
}

void
zoe_tallies_free (gpointer worker)
{
  ZoeTallies *tallies = worker;

  for (guint32 i = 0; i < tallies->count; i++)
    zoe_distribution_clear (&tallies->all[i].lengths);
  g_free (tallies->all);
  g_hash_table_unref (tallies->by_value);
  for (gsize i = 0; i < G_N_ELEMENTS (tallies->by_site); i++)
    g_free (tallies->by_site[i]);
  g_clear_pointer (&tallies->cells, zoe_cell_log_free);
  g_free (tallies);
}

static guint32 *
need_sites (ZoeTallies *tallies, ZoeTrackKind kind)
{
  if (tallies->by_site[kind] == NULL)
    tallies->by_site[kind] = zoe_large_new0 (guint32, tallies->stats->capture->n_sites);
  return tallies->by_site[kind];
}

static guint32
add_tally (ZoeTallies *tallies, guint32 name_id, ZoeTrackKind kind, const char *value)
{
  zoe_large_reserve (tallies->all, tallies->capacity, tallies->count + 1);
  tallies->all[tallies->count] =
      (ZoeTally){ .lengths = ZOE_DISTRIBUTION_EMPTY, .name_id = name_id, .kind = kind, .value = value };
  return tallies->count++;
}

/* It may move the tallies. */
static guint32
find_tally (ZoeTallies *tallies, guint32 name_id, ZoeTrackKind kind, const char *value)
{
  if (value == NULL) {
    guint32 *known = &need_sites (tallies, kind)[name_id];
    return *known != 0 ? *known : (*known = add_tally (tallies, name_id, kind, NULL));
  }

  g_autoptr (GString) key = g_string_new (NULL);
  zoe_append_integer (key, (gint64) name_id * ZOE_TRACK_SHARED + kind);
  zoe_append (g_string_append_c (key, '='), value);

  guint32 index = GPOINTER_TO_UINT (g_hash_table_lookup (tallies->by_value, key->str));
  if (index == 0) {
    char *kept = g_strdup (key->str);

    index = add_tally (tallies, name_id, kind, strchr (kept, '=') + 1);
    g_hash_table_insert (tallies->by_value, kept, GUINT_TO_POINTER (index));
  }
  return index;
}

/* Equal lengths go by time and track, so that the order of offers does not matter. */
static inline gboolean
outranks (const ZoeOutlier *a, const ZoeOutlier *b)
{
  if (a->length != b->length)
    return a->length > b->length;
  if (a->span.start != b->span.start)
    return a->span.start < b->span.start;
  return a->track != b->track ? a->track < b->track : a->span.end < b->span.end;
}

G_GNUC_NO_INLINE static void
offer_outlier (ZoeTally *tally, ZoeOutlier outlier)
{
  guint at = tally->n_outliers;

  if (at < ZOE_STATS_OUTLIERS)
    tally->n_outliers++;
  else if (!outranks (&outlier, &tally->outliers[--at]))
    return;
  for (; at > 0 && outranks (&outlier, &tally->outliers[at - 1]); at--)
    tally->outliers[at] = tally->outliers[at - 1];
  tally->outliers[at] = outlier;
  tally->outlier_floor = tally->outliers[ZOE_STATS_OUTLIERS - 1].length;
}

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
    offer_outlier (tally,
                   (ZoeOutlier){ length, { call->start, call->start + call->length }, batch->track->id });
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
    row = find_tally (tallies, capture->sites[call->site].name_id, kind, value);
  } else if (row == 0) {
    row = *known = find_tally (tallies, capture->sites[call->site].name_id, kind, NULL);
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
  const guint32 *by_site = need_sites (tallies, batch->track->kind), *order = batch->in_order;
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

void
zoe_tallies_merge (ZoeTallies *tallies, ZoeTallies *other)
{
  g_autofree guint32 *rows = g_new0 (guint32, other->count + ZOE_LOOK_AHEAD);

  for (guint32 i = 1; i < other->count; i++)
    rows[i] = find_tally (tallies, other->all[i].name_id, other->all[i].kind, other->all[i].value);
  for (guint32 i = 1; i < other->count; i++) {
    const ZoeTally *part = &other->all[i];
    ZoeTally *tally = &tallies->all[rows[i]];

    zoe_prefetch (&tallies->all[rows[i + ZOE_LOOK_AHEAD / 4]], sizeof *tally);
    zoe_sum_add (&tally->total, part->total);
    zoe_sum_add (&tally->self, part->self);
    zoe_distribution_merge (&tally->lengths, &part->lengths);
    for (guint o = 0; o < part->n_outliers; o++)
      offer_outlier (tally, part->outliers[o]);
  }
  if (tallies->cells != NULL)
    zoe_cell_log_take (tallies->cells, other->cells, rows);
}
