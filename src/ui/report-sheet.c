#include "ui/report-sheet.h"

#include "render/viewport.h"
#include "report/identity.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_ABSENCES 60 /* updates */
#define FIELD(member) ZOE_FIELD (Row, member)

typedef struct {
  const char *name;
  guint64 id;
  guint depth;
  guint absences;
  gboolean is_track;
  double ms;
  double calls;
  double percent;
} Row;

static guint64
identify (gconstpointer row)
{
  return ((const Row *) row)->id;
}

static const char *
get_zone (gconstpointer data)
{
  const Row *row = data;
  return !row->is_track && row->calls > 0 ? row->name : NULL;
}

static double
count_calls (const ZoeSheet *sheet, gconstpointer data)
{
  const Row *row = data;
  return row->calls > 0 ? row->calls : NAN;
}

static const ZoeSheetColumn columns[] = {
  { N_ ("Zone"), ZOE_UNIT_TEXT, FIELD (name) },
  { N_ ("ms"), ZOE_UNIT_THOUSANDTHS, FIELD (ms) },
  { N_ ("Calls"), ZOE_UNIT_HUNDREDTHS, .figure = count_calls },
  { N_ ("Share"), ZOE_UNIT_PERCENT, FIELD (percent) },
  { NULL, ZOE_UNIT_BAR, FIELD (percent), .width = 56 },
};

const ZoeSheetKind zoe_report_sheet_kind = {
  "profiler", columns, G_N_ELEMENTS (columns), sizeof (Row), FIELD (depth), .identify = identify, get_zone,
};

typedef struct {
  GArray *rows;
  GStringChunk *names; /* of those that linger, which outlive their reports */
  const ZoeSheet *older;
  ZoeRowsFlags flags;
} Merger;

/* One of the two may be missing. */
typedef struct {
  guint64 id;
  const ZoeReportRow *row;
  guint old;
} Pair;

static const Row *
get_old_row (const Merger *merger, guint index)
{
  return zoe_sheet_get_row (merger->older, index);
}

static int
compare_old_places (gconstpointer a, gconstpointer b)
{
  return ZOE_COMPARE (((const Pair *) a)->old, ((const Pair *) b)->old);
}

/* Finds each child's older self, and adds those that linger. */
static void
match_children (const Merger *merger, guint old_parent, GArray *pairs)
{
  const ZoeSheetLink *links = merger->older->links;
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GArray) absent = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint i = 0; i < pairs->len; i++)
    g_hash_table_add (by_id, &g_array_index (pairs, Pair, i));
  for (guint old = old_parent + 1; old < links[old_parent].after; old = links[old].after) {
    const Row *row = get_old_row (merger, old);
    Pair *pair = g_hash_table_lookup (by_id, &row->id);

    if (pair)
      pair->old = old;
    else if (merger->flags & ZOE_ROWS_LINGER && row->absences < MOST_ABSENCES)
      g_array_append_vals (absent, &(Pair){ row->id, NULL, old }, 1);
  }

  g_array_append_vals (pairs, absent->data, absent->len);
  if (!(merger->flags & ZOE_ROWS_REORDER))
    g_array_sort (pairs, compare_old_places);
}

static void
add_subtree (const Merger *merger, Pair pair, guint depth)
{
  const ZoeReportRow *row = pair.row;
  guint n_children = row ? row->n_children : 0;
  Row added;

  g_assert (merger->older || (row && pair.old == ZOE_NO_ROW));
  if (row) {
    added = (Row){ row->name, pair.id, depth, 0, row->is_track, row->ms, row->calls, row->percent };
  } else {
    const Row *old = get_old_row (merger, pair.old);
    added = (Row){ g_string_chunk_insert (merger->names, old->name), pair.id, depth, old->absences + 1 };
  }
  g_array_append_val (merger->rows, added);
  if (n_children == 0 && pair.old == ZOE_NO_ROW)
    return;

  g_autoptr (GArray) children = g_array_sized_new (FALSE, FALSE, sizeof (Pair), n_children);
  for (guint i = 0; i < n_children; i++) {
    const ZoeReportRow *child = &row->children[i];
    guint64 id = zoe_id_mix (pair.id, (guint64) child->id * 2 + (child->is_track ? 1 : 0));
    g_array_append_vals (children, &(Pair){ id, child, ZOE_NO_ROW }, 1);
  }
  if (pair.old != ZOE_NO_ROW && zoe_sheet_has_children (merger->older, pair.old))
    match_children (merger, pair.old, children);
  for (guint i = 0; i < children->len; i++)
    add_subtree (merger, g_array_index (children, Pair, i), depth + 1);
}

ZoeSheet *
zoe_report_sheet_new (ZoeCapture *capture, const ZoeReportSection *section, const ZoeSheet *older,
                      ZoeRowsFlags flags)
{
  Merger merger = { g_array_new (FALSE, FALSE, sizeof (Row)), g_string_chunk_new (1024), older, flags };

  add_subtree (&merger, (Pair){ 1, &section->total, older ? 0 : ZOE_NO_ROW }, 0);

  ZoeSheet *sheet = zoe_sheet_new (&zoe_report_sheet_kind, capture, merger.rows->data, merger.rows->len);
  zoe_sheet_keep (sheet, merger.rows, (GDestroyNotify) g_array_unref);
  zoe_sheet_keep (sheet, merger.names, (GDestroyNotify) g_string_chunk_free);
  return sheet;
}
