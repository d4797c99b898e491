#include "report/locks.h"

#include "report/notices.h"
#include "report/scan.h"
#include "report/table.h"

typedef struct _Sum Sum;
struct _Sum {
  ZoeLockRow row; /* its texts are compared by address */
  const Sum *lock;
};

typedef struct {
  const ZoeCapture *capture;
  const ZoeScope *scope;
  GStringChunk *texts;
  GHashTable *threads; /* from a track's key to its name or its group's */
  GHashTable *sums;
} Survey;

static guint
hash_sum (gconstpointer data)
{
  const ZoeLockRow *row = data;
  return (g_direct_hash (row->lock) * 8191 + g_direct_hash (row->waiter)) * 8191 +
         g_direct_hash (row->holder);
}

static gboolean
is_same_sum (gconstpointer a, gconstpointer b)
{
  const ZoeLockRow *left = a, *right = b;
  return left->lock == right->lock && left->waiter == right->waiter && left->holder == right->holder;
}

static Sum *
add_wait (Survey *survey, ZoeLockRow key, const ZoeCall *call)
{
  Sum *sum = g_hash_table_lookup (survey->sums, &key);

  if (sum == NULL) {
    sum = g_memdup2 (&(Sum){ key }, sizeof (Sum));
    sum->row.longest = (ZoeSpan){ call->start, call->start };
    g_hash_table_add (survey->sums, sum);
  }
  sum->row.waits += zoe_call_is_whole (call);
  zoe_sum_add (&sum->row.total, call->length);
  if (call->length > sum->row.longest.end - sum->row.longest.start)
    sum->row.longest = (ZoeSpan){ call->start, call->start + call->length };
  return sum;
}

static gboolean
add_waits (gpointer data, const ZoeBatch *batch, GError **error)
{
  Survey *survey = data;

  for (guint32 n = 0; n < batch->count; n++) {
    guint32 i = batch->in_order[n];
    const ZoeCall *call = &batch->calls[i];
    const ZoeSiteInfo *site = &survey->capture->sites[call->site];
    if (site->waits != ZOE_WAITS_FOR_LOCK ||
        (call->flags & (ZOE_CALL_COUNTS | ZOE_CALL_OPEN)) != ZOE_CALL_COUNTS ||
        !zoe_scope_has_name (survey->scope, site->name))
      continue;

    ZoeLockRow key = { g_string_chunk_insert_const (survey->texts, site->name) };
    Sum *lock = add_wait (survey, key, call);
    ZoeDetail holder;

    key.waiter = g_hash_table_lookup (survey->threads, &batch->track->key);
    if (call->flags & ZOE_CALL_HAS_DETAILS &&
        zoe_details_find (batch->details[i], ZOE_DETAIL_HOLDER, &holder))
      key.holder = g_hash_table_lookup (survey->threads, &holder.natural);
    add_wait (survey, key, call)->lock = lock->lock = lock;
  }
  return TRUE;
}

static int
compare_sums (gconstpointer a, gconstpointer b)
{
  const Sum *left = a, *right = b;

  if (left->lock != right->lock) {
    left = left->lock;
    right = right->lock;
  } else if (left == left->lock || right == right->lock) {
    return (right == right->lock) - (left == left->lock);
  }
  if (left->row.total != right->row.total)
    return left->row.total < right->row.total ? 1 : -1;
  if (left->row.lock != right->row.lock)
    return strcmp (left->row.lock, right->row.lock);
  return left->row.waiter != right->row.waiter ? g_strcmp0 (left->row.waiter, right->row.waiter)
                                               : g_strcmp0 (left->row.holder, right->row.holder);
}

ZoeLocks *
zoe_locks_new (const ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) notices = zoe_notices_new (capture);
  g_autoptr (GHashTable) threads = g_hash_table_new (zoe_track_key_hash, g_int64_equal);
  g_autoptr (GHashTable) sums = g_hash_table_new_full (hash_sum, is_same_sum, g_free, NULL);
  g_autoptr (ZoeLocks) locks = g_new (ZoeLocks, 1);

  *locks = (ZoeLocks){ .notices = zoe_notices_finish (notices), g_string_chunk_new (4096) };
  Survey survey = { capture, zoe_scope_or_all (scope), locks->texts, threads, sums };
  for (gsize i = 0; i < capture->n_tracks; i++) {
    ZoeTrack *track = capture->tracks[i];
    g_autofree char *group = zoe_scope_dup_group (survey.scope, capture, track);

    g_hash_table_insert (threads, &track->key,
                         g_string_chunk_insert_const (locks->texts, group != NULL ? group : track->name));
  }

  ZoeScan scan = { capture, survey.scope, .is_serial = TRUE, &survey, .add = add_waits };
  g_autoptr (GPtrArray) workers = zoe_scan_run (&scan, cancellable, error);
  if (workers == NULL)
    return NULL;

  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (sums), compare_sums);
  locks->rows = g_new (ZoeLockRow, g_hash_table_size (sums));
  for (const GList *link = sorted; link != NULL; link = link->next)
    locks->rows[locks->n_rows++] = ((const Sum *) link->data)->row;
  return g_steal_pointer (&locks);
}

void
zoe_locks_free (ZoeLocks *locks)
{
  g_free (locks->rows);
  g_strfreev (locks->notices);
  g_string_chunk_free (locks->texts);
  g_free (locks);
}

char *
zoe_locks_print (const ZoeLocks *locks, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = {
    { "name" },           { NULL, "Lock" },        { "waiter", "Waiter" }, { "holder", "Holder" },
    { "waits", "Waits" }, { "total_ns", "Total" }, { "mean_ns", "Mean" },  { "max_ns", "Max" },
  };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));

  for (gsize i = 0; i < locks->n_rows; i++) {
    const ZoeLockRow *row = &locks->rows[i];

    zoe_table_add_text (table, row->lock);
    zoe_table_add_text (table, row->waiter == NULL ? row->lock : NULL);
    zoe_table_add_text (table, row->waiter);
    zoe_table_add_text (table, row->holder);
    zoe_table_add_integer (table, (gint64) row->waits);
    zoe_table_add_time (table, row->total);
    zoe_table_add_mean_time (table, (double) row->total / (double) MAX (row->waits, 1));
    zoe_table_add_time (table, row->longest.end - row->longest.start);
  }
  return zoe_table_finish (table, "locks", locks->notices);
}
