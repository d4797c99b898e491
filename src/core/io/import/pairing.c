#include "io/import/pairing.h"

#include "store/sort.h"

#define FEW_MARKS 16

/* NULL if it has none. */
static ZoeNamed *
name_of (const ZoePairing *pairing, const ZoeSlice *mark)
{
  ZoeNamed *name = zoe_place_at (pairing->trace, mark->place)->name;
  return name->sizes[0] > 0 ? name : NULL;
}

static void
join (const ZoePairing *pairing, ZoeSlice *begin, ZoeSlice *end)
{
  begin->end = end->start;
  begin->kind = ZOE_SLICE_WHOLE;
  end->kind = ZOE_SLICE_SPENT;
  pairing->last[begin->order] = end->order;
  if (end->details != 0)
    pairing->merge_arguments (pairing->data, begin, end);
}

/* Pairs with a stack, in the file's order. Without `is_for_real` it only says whether that makes sense. */
static gboolean
pair_as_written (const ZoePairing *pairing, ZoeSlice **open, gboolean is_for_real)
{
  gint64 last_stray_end = G_MININT64;
  guint depth = 0;

  for (guint i = 0; i < pairing->marks->len; i++) {
    ZoeSlice *mark = pairing->marks->pdata[i];

    if (mark->kind == ZOE_SLICE_BEGIN) {
      open[depth++] = mark;
    } else if (depth == 0) {
      last_stray_end = MAX (last_stray_end, mark->start);
    } else if (is_for_real) {
      join (pairing, open[--depth], mark);
    } else {
      const ZoeSlice *begin = open[--depth];
      const ZoeNamed *name = name_of (pairing, mark);

      if (mark->start < begin->start || (name != NULL && name != name_of (pairing, begin)))
        return FALSE;
    }
  }
  while (depth > 0)
    if (open[--depth]->start <= last_stray_end)
      return FALSE;
  return TRUE;
}

/* Slices that have been closed stay in these until they come to the top. */
typedef struct {
  const ZoePairing *pairing;
  GPtrArray *all;
  GHashTable *by_name; /* of GPtrArray */
} OpenSlices;

static void
open_slice (OpenSlices *open, ZoeSlice *begin)
{
  ZoeNamed *name = name_of (open->pairing, begin);
  GPtrArray *namesakes = g_hash_table_lookup (open->by_name, name);

  if (namesakes == NULL)
    g_hash_table_insert (open->by_name, name, namesakes = g_ptr_array_new ());
  g_ptr_array_add (namesakes, begin);
  g_ptr_array_add (open->all, begin);
}

static gboolean
close_innermost (const OpenSlices *open, ZoeSlice *end, const ZoeNamed *name)
{
  GPtrArray *stack = name != NULL ? g_hash_table_lookup (open->by_name, name) : open->all;

  while (stack != NULL && stack->len > 0) {
    ZoeSlice *begin = g_ptr_array_steal_index_fast (stack, stack->len - 1);

    if (begin->kind == ZOE_SLICE_BEGIN) {
      join (open->pairing, begin, end);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
is_earlier (gconstpointer a, gconstpointer b)
{
  return (*(const ZoeSlice *const *) a)->start < (*(const ZoeSlice *const *) b)->start;
}

static void
pair_by_time (const ZoePairing *pairing, gboolean may_guess)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GHashTable) by_name =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  ZoeSlice **marks = (ZoeSlice **) pairing->marks->pdata;
  OpenSlices open = { pairing, all, by_name };
  guint count = pairing->marks->len, ends = 0;

  for (guint i = 0; i < count; i++)
    ends += marks[i]->kind == ZOE_SLICE_END;
  zoe_sort (marks, count, sizeof *marks, is_earlier);

  for (guint first = 0, next = 0; first < count; first = next) {
    for (; next < count && marks[next]->start == marks[first]->start; next++) {
      if (marks[next]->kind == ZOE_SLICE_BEGIN)
        open_slice (&open, marks[next]);
      else
        close_innermost (&open, marks[next], name_of (pairing, marks[next]));
    }
    for (guint i = first; i < next; i++)
      if (marks[i]->kind == ZOE_SLICE_END &&
          !close_innermost (&open, marks[i], name_of (pairing, marks[i])) && may_guess &&
          ends <= count - ends && close_innermost (&open, marks[i], NULL))
        zoe_note_repair (pairing->trace, ZOE_REPAIR_WRONG_END, marks[i]->line);
  }
}

void
zoe_pair (const ZoePairing *pairing, gboolean may_guess)
{
  g_autofree ZoeSlice **many =
      pairing->marks->len > FEW_MARKS ? g_new (ZoeSlice *, pairing->marks->len) : NULL;
  ZoeSlice *few[FEW_MARKS], **open = many != NULL ? many : few;

  if (pair_as_written (pairing, open, FALSE))
    pair_as_written (pairing, open, TRUE);
  else
    pair_by_time (pairing, may_guess);
  g_ptr_array_set_size (pairing->marks, 0);
}

gboolean
zoe_settle_slice (ZoeStaging *trace, ZoeSlice *slice)
{
  if (G_LIKELY (slice->kind == ZOE_SLICE_WHOLE))
    return TRUE;
  if (slice->kind == ZOE_SLICE_END)
    zoe_note_repair (trace, ZOE_REPAIR_STRAY_END, slice->line);
  if (slice->kind != ZOE_SLICE_BEGIN && slice->kind != ZOE_SLICE_UNFINISHED)
    return FALSE;

  zoe_note_repair (trace, ZOE_REPAIR_UNFINISHED, slice->line);
  slice->kind = ZOE_SLICE_UNFINISHED;
  slice->end = trace->span.end;
  return TRUE;
}
