#include "report/tally.h"

#include "report/argument.h"

#define MOST_VALUES 1000000

static guint
hash_tally (gconstpointer data)
{
  const ZoeTally *tally = data;
  return tally->name_id * 0x9e3779b1 + tally->kind + (tally->value != NULL ? g_str_hash (tally->value) : 0);
}

static gboolean
is_same_tally (gconstpointer a, gconstpointer b)
{
  const ZoeTally *left = a, *right = b;
  return left->name_id == right->name_id && left->kind == right->kind &&
         g_strcmp0 (left->value, right->value) == 0;
}

static void
free_tally (gpointer data)
{
  ZoeTally *tally = data;

  zoe_distribution_clear (&tally->lengths);
  g_free (tally->value);
  g_free (tally);
}

gpointer
zoe_tallies_new (gpointer stats)
{
  ZoeTallies *tallies = g_new0 (ZoeTallies, 1);
  const ZoeStats *own = tallies->stats = stats;

  tallies->all = g_ptr_array_new_with_free_func (free_tally);
  tallies->by_key = g_hash_table_new (hash_tally, is_same_tally);
  if (own->cpu_frames.count > 0)
    tallies->cells = zoe_cell_log_new (own->capture, &own->cpu_frames, &own->gpu_frames);
  return tallies;
}

void
zoe_tallies_free (gpointer worker)
{
  ZoeTallies *tallies = worker;

  g_hash_table_unref (tallies->by_key);
  g_ptr_array_unref (tallies->all);
  for (gsize i = 0; i < G_N_ELEMENTS (tallies->by_site); i++)
    g_free (tallies->by_site[i]);
  g_clear_pointer (&tallies->cells, zoe_cell_log_free);
  g_free (tallies);
}

static ZoeTally *
find_tally (ZoeTallies *tallies, guint32 site, ZoeTrackKind kind, char *value)
{
  ZoeTally key = { .lengths = ZOE_DISTRIBUTION_EMPTY,
                   .index = tallies->all->len,
                   .name_id = tallies->stats->capture->sites[site].name_id,
                   .kind = kind,
                   .value = value };
  ZoeTally *tally = g_hash_table_lookup (tallies->by_key, &key);

  if (tally == NULL) {
    key.value = g_strdup (value);
    tally = g_memdup2 (&key, sizeof key);
    g_hash_table_add (tallies->by_key, tally);
    g_ptr_array_add (tallies->all, tally);
  }
  return tally;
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
  const ZoeCall *call = &batch->calls[index];
  ZoeTally **known = &tallies->by_site[batch->track->kind][call->site], *tally = *known;

  if (call->flags & ZOE_CALL_HAS_DETAILS && tallies->stats->split != NULL) {
    g_autofree char *value =
        zoe_details_dup_argument (tallies->stats->capture, batch->details[index], tallies->stats->split);
    tally = find_tally (tallies, call->site, batch->track->kind, value);
  } else if (tally == NULL) {
    tally = *known = find_tally (tallies, call->site, batch->track->kind, NULL);
  }

  gint64 total = add_times (tally, call, tallies->calls_seen, zoe_call_get_time (call));
  if (tallies->cells != NULL)
    zoe_cell_log_add (tallies->cells, tally->index, &tally->latest_cell, batch, index, total);
  if (zoe_call_is_whole (call))
    add_length (tally, batch, call, zoe_batch_get_whole_length (batch, index));
}

gboolean
zoe_tallies_add (gpointer worker, const ZoeBatch *batch, GError **error)
{
  ZoeTallies *tallies = worker;
  ZoeTrackKind kind = batch->track->kind;

  if (tallies->by_site[kind] == NULL)
    tallies->by_site[kind] = g_new0 (ZoeTally *, tallies->stats->capture->n_sites);

  ZoeTally *const *by_site = tallies->by_site[kind];
  const gboolean has_series = tallies->cells != NULL;
  const guint64 seen = tallies->calls_seen;
  const ZoeCall *calls = batch->calls;
  for (const guint32 *index = batch->in_order, *end = index + batch->count; index < end; index++) {
    const ZoeCall *call = &calls[*index];
    ZoeTally *tally = by_site[call->site];

    if (G_LIKELY (zoe_call_is_plain (call) && tally != NULL && !has_series)) {
      gint64 length = call->length;

      add_times (tally, call, seen, length);
      add_length (tally, batch, call, length);
    } else if (call->flags & ZOE_CALL_COUNTS) {
      add_any_call (tallies, batch, *index);
    }
  }
  tallies->calls_seen += batch->count;

  if (tallies->stats->split == NULL || tallies->all->len <= MOST_VALUES)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "Splitting by “%s” would give more than %d rows",
               tallies->stats->split, MOST_VALUES);
  return FALSE;
}

void
zoe_tallies_merge (ZoeTallies *tallies, ZoeTallies *other)
{
  g_autofree guint32 *rows = g_new (guint32, other->all->len);

  for (guint i = 0; i < other->all->len; i++) {
    const ZoeTally *part = other->all->pdata[i];
    ZoeTally *tally = find_tally (tallies, part->name_id, part->kind, part->value);

    rows[i] = tally->index;
    zoe_sum_add (&tally->total, part->total);
    zoe_sum_add (&tally->self, part->self);
    zoe_distribution_merge (&tally->lengths, &part->lengths);
    for (guint o = 0; o < part->n_outliers; o++)
      offer_outlier (tally, part->outliers[o]);
  }
  if (tallies->cells != NULL)
    zoe_cell_log_take (tallies->cells, other->cells, rows);
}
