#include "report/tally.h"

#include "report/append.h"
#include "report/identity.h"

#define SIGNATURE_BITS 4

gpointer
zoe_tallies_new (gpointer stats)
{
  ZoeTallies *tallies = g_new (ZoeTallies, 1);
  const ZoeStats *own = stats;

  *tallies = (ZoeTallies){ own,
                           g_new0 (ZoeTally, 1),
                           1,
                           1,
                           .by_value = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           .links = g_array_new (FALSE, FALSE, sizeof (ZoeTallyLink)) };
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
  g_array_unref (tallies->links);
  for (gsize i = 0; i < G_N_ELEMENTS (tallies->by_site); i++)
    g_free (tallies->by_site[i]);
  g_clear_pointer (&tallies->cells, zoe_cell_log_free);
  g_free (tallies);
}

guint32 *
zoe_tallies_need_sites (ZoeTallies *tallies, ZoeTrackKind kind)
{
  if (tallies->by_site[kind] == NULL)
    tallies->by_site[kind] = zoe_large_new0 (guint32, tallies->stats->capture->n_sites);
  return tallies->by_site[kind];
}

static guint32
add_tally (ZoeTallies *tallies, guint32 name_id, ZoeTrackKind kind, const char *value)
{
  guint64 signature = 0;

  for (guint64 i = 0, hash = zoe_id_mix (0, tallies->count); i < SIGNATURE_BITS; i++, hash /= 64)
    signature |= (guint64) 1 << hash % 64;
  zoe_large_reserve (tallies->all, tallies->capacity, tallies->count + 1);
  tallies->all[tallies->count] = (ZoeTally){ .signature = signature,
                                             .lengths = ZOE_DISTRIBUTION_EMPTY,
                                             .name_id = name_id,
                                             .kind = kind,
                                             .value = value };
  return tallies->count++;
}

guint32
zoe_tallies_find (ZoeTallies *tallies, guint32 name_id, ZoeTrackKind kind, const char *value)
{
  if (value == NULL) {
    guint32 *known = &zoe_tallies_need_sites (tallies, kind)[name_id];
    return *known != 0 ? *known : (*known = add_tally (tallies, name_id, kind, NULL));
  }

  g_autoptr (GString) key = g_string_new (NULL);
  zoe_append_integer (key, (gint64) name_id * ZOE_TRACK_SHARED + kind);
  zoe_append_text (g_string_append_c (key, '='), value);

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

void
zoe_tally_offer_outlier (ZoeTally *tally, ZoeOutlier outlier)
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

void
zoe_tallies_merge (ZoeTallies *tallies, ZoeTallies *other)
{
  g_autofree guint32 *rows = g_new0 (guint32, other->count + ZOE_LOOK_AHEAD);

  for (guint32 i = 1; i < other->count; i++)
    rows[i] = zoe_tallies_find (tallies, other->all[i].name_id, other->all[i].kind, other->all[i].value);
  for (guint32 i = 1; i < other->count; i++) {
    const ZoeTally *part = &other->all[i];
    ZoeTally *tally = &tallies->all[rows[i]];

    zoe_prefetch (&tallies->all[rows[i + ZOE_LOOK_AHEAD / 4]], sizeof *tally);
    zoe_sum_add (&tally->total, part->total);
    zoe_sum_add (&tally->self, part->self);
    zoe_distribution_merge (&tally->lengths, &part->lengths);
    for (guint o = 0; o < part->n_outliers; o++)
      zoe_tally_offer_outlier (tally, part->outliers[o]);
  }
  if (tallies->cells != NULL)
    zoe_cell_log_take (tallies->cells, other->cells, rows);
}
