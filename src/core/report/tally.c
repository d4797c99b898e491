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

G_GNUC_NO_INLINE static ZoeTally *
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

static inline void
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

static inline void
count_call (ZoeTally *tally, const ZoeBatch *batch, guint32 index, guint64 first, ZoeCellLog *cells)
{
  const ZoeCall *call = &batch->calls[index];
  gint64 total = first + index >= tally->inside_until ? zoe_call_get_time (call) : 0;

  tally->inside_until = MAX (tally->inside_until, first + call->after);
  zoe_sum_add (&tally->total, total);
  zoe_sum_add (&tally->self, call->self);
  if (cells != NULL)
    zoe_cell_log_add (cells, tally->index, &tally->latest_cell, batch, index, total);
  if (G_UNLIKELY (!zoe_call_is_whole (call)))
    return;

  gint64 length = zoe_batch_get_whole_length (batch, index);
  zoe_distribution_add (&tally->lengths, length);
  if (G_UNLIKELY (length >= tally->outlier_floor))
    offer_outlier (tally,
                   (ZoeOutlier){ length, { call->start, call->start + call->length }, batch->track->id });
}

G_GNUC_NO_INLINE static ZoeTally *
find_split_tally (ZoeTallies *tallies, const ZoeBatch *batch, guint32 index)
{
  g_autofree char *value =
      zoe_details_dup_argument (tallies->stats->capture, batch->details[index], tallies->stats->split);
  return find_tally (tallies, batch->calls[index].site, batch->track->kind, value);
}

gboolean
zoe_tallies_add (gpointer worker, const ZoeBatch *batch, GError **error)
{
  ZoeTallies *tallies = worker;
  ZoeTrackKind kind = batch->track->kind;
  guint32 splits = tallies->stats->split != NULL ? ZOE_CALL_HAS_DETAILS : 0;

  if (tallies->by_site[kind] == NULL)
    tallies->by_site[kind] = g_new0 (ZoeTally *, tallies->stats->capture->n_sites);

  ZoeTally **by_site = tallies->by_site[kind];
  ZoeCellLog *cells = tallies->cells;
  const ZoeCall *calls = batch->calls;
  guint64 first = tallies->calls_seen;
  for (guint32 i = 0, count = batch->count; i < count; i++) {
    ZoeTally *tally = by_site[calls[i].site];

    if (G_UNLIKELY (!(calls[i].flags & ZOE_CALL_COUNTS)))
      continue;
    if (G_UNLIKELY (calls[i].flags & splits))
      tally = find_split_tally (tallies, batch, i);
    else if (G_UNLIKELY (tally == NULL))
      tally = by_site[calls[i].site] = find_tally (tallies, calls[i].site, kind, NULL);
    count_call (tally, batch, i, first, cells);
  }
  tallies->calls_seen += batch->count;

  if (splits == 0 || tallies->all->len <= MOST_VALUES)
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
