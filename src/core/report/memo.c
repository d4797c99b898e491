#include "report/memo.h"

#include "store/segment.h"

struct _ZoeMemo {
  GHashTable *runs; /* by their first segment */
};

static void
free_run (gpointer data)
{
  ZoeMemoRun *run = data;

  for (guint i = 0; i < run->count; i++)
    zoe_node_unref (&run->segments[i]->node);
  run->free_worker (run->worker);
  g_free (run);
}

ZoeMemo *
zoe_memo_new (void)
{
  return g_memdup2 (&(ZoeMemo){ g_hash_table_new_full (NULL, NULL, NULL, free_run) }, sizeof (ZoeMemo));
}

void
zoe_memo_free (ZoeMemo *memo)
{
  g_hash_table_unref (memo->runs);
  g_free (memo);
}

ZoeMemoRun *
zoe_memo_find (ZoeMemo *memo, const ZoeSegment *first)
{
  return g_hash_table_lookup (memo->runs, first);
}

/* The references keep other segments from taking these addresses. */
ZoeMemoRun *
zoe_memo_add (ZoeMemo *memo, const ZoeMemoRun *run)
{
  ZoeMemoRun *kept = g_memdup2 (run, sizeof *run);

  for (guint i = 0; i < run->count; i++)
    zoe_node_ref (&run->segments[i]->node);
  g_hash_table_insert (memo->runs, run->segments[0], kept);
  return kept;
}

static gboolean
take_if_unused (gpointer first, gpointer data, gpointer unused)
{
  ZoeMemoRun *run = data;
  gboolean was_used = run->is_used;

  run->is_used = FALSE;
  return !was_used;
}

void
zoe_memo_sweep (ZoeMemo *memo)
{
  g_hash_table_foreach_remove (memo->runs, take_if_unused, NULL);
}
