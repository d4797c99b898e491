#include "io/import/nesting.h"

#include "store/sort.h"

/* A slice that nests on none of these is a tree by itself, so that time stays linear. The store gives each
 * tree its final lane. */
#define LANES_TRIED 32

typedef struct {
  guint32 innermost;
  guint32 depth;
} Lane;

typedef struct {
  ZoeStaging *trace;
  ZoeSlice *slices;
  const guint32 *last;
  Lane lanes[LANES_TRIED];
  guint n_lanes;
  gint64 parents_last; /* how many more were written after their child than before it */
  gboolean has_twins;
} Nesting;

static gboolean
is_outer (gconstpointer a, gconstpointer b)
{
  const ZoeSlice *left = a, *right = b;
  return left->start < right->start || (left->start == right->start && left->end > right->end);
}

static guint32
last_of (const guint32 *last, const ZoeSlice *slice)
{
  return last != NULL && last[slice->order] != 0 ? last[slice->order] : slice->order;
}

static gboolean
are_twins (const ZoeSlice *a, const ZoeSlice *b)
{
  return a->start == b->start && a->end == b->end && a->start < a->end && a->kind == ZOE_SLICE_WHOLE &&
         b->kind == ZOE_SLICE_WHOLE;
}

static void
count_vote (Nesting *nesting, const ZoeSlice *parent, const ZoeSlice *child)
{
  if (are_twins (parent, child))
    nesting->has_twins = TRUE;
  else if (parent->kind == ZOE_SLICE_WHOLE)
    nesting->parents_last +=
        (parent->order > last_of (nesting->last, child)) - (last_of (nesting->last, parent) < child->order);
}

static void
place_slice (Nesting *nesting, guint index)
{
  ZoeSlice *slices = nesting->slices, *slice = &slices[index];
  ZoeRepairKind reason = ZOE_REPAIR_OVERLAP;
  guint number = 0;

  for (; number < LANES_TRIED; number++) {
    Lane *lane = &nesting->lanes[number];

    if (number == nesting->n_lanes)
      nesting->lanes[nesting->n_lanes++] = (Lane){ ZOE_NO_SLICE, 0 };
    for (; lane->depth > 0 && slices[lane->innermost].end <= slice->start; lane->depth--)
      lane->innermost = slices[lane->innermost].parent;
    if (lane->depth == 0)
      break;

    const ZoeSlice *parent = &slices[lane->innermost];
    if (G_UNLIKELY (slice->kind == ZOE_SLICE_UNFINISHED))
      slice->end = MIN (slice->end, parent->end);
    if (slice->end <= parent->end && lane->depth < ZOE_MAX_DEPTH) {
      count_vote (nesting, parent, slice);
      break;
    }
    if (slice->end <= parent->end)
      reason = ZOE_REPAIR_TOO_DEEP;
  }

  if (G_UNLIKELY (number > 0))
    zoe_note_repair (nesting->trace, reason, slice->line);
  slice->lane = number;
  if (number == LANES_TRIED) {
    slice->parent = ZOE_NO_SLICE;
    nesting->n_lanes = LANES_TRIED + 1;
    return;
  }
  slice->parent = nesting->lanes[number].innermost;
  nesting->lanes[number] = (Lane){ index, nesting->lanes[number].depth + 1 };
}

static int
compare_last_first (gconstpointer a, gconstpointer b, gpointer last)
{
  guint32 left = last_of (last, a), right = last_of (last, b);
  return (left < right) - (left > right);
}

/* Twins change places, and each place keeps its parent and its lane. */
static void
put_last_written_first (ZoeSlice *slices, guint count, const guint32 *last)
{
  for (guint first = 0, end = 1; first < count; first = end++) {
    while (end < count && are_twins (&slices[first], &slices[end]))
      end++;
    if (end - first == 1)
      continue;

    g_autofree ZoeSlice *twins = g_memdup2 (slices + first, (end - first) * sizeof *twins);
    g_qsort_with_data (twins, (gint) (end - first), sizeof *twins, compare_last_first, (gpointer) last);
    for (guint i = first; i < end; i++) {
      twins[i - first].parent = slices[i].parent;
      twins[i - first].lane = slices[i].lane;
      slices[i] = twins[i - first];
    }
  }
}

guint
zoe_nest (ZoeStaging *trace, ZoeSlice *slices, guint count, const guint32 *last)
{
  Nesting nesting = { trace, slices, last };

  zoe_sort (slices, count, sizeof *slices, is_outer);
  for (guint i = 0; i < count; i++)
    place_slice (&nesting, i);
  if (nesting.has_twins && nesting.parents_last > 0)
    put_last_written_first (slices, count, last);
  return nesting.n_lanes;
}

void
zoe_sort_instants (ZoeList *instants)
{
  zoe_sort (zoe_items (instants), zoe_count (instants), sizeof (ZoeSlice), zoe_starts_before);
}
