#include "analysis/portion.h"

#include "report/scan.h"
#include "store/large.h"
#include "store/spans.h"

typedef struct {
  gint64 time;
  gboolean is_used;
} Slot;

struct _ZoePortionSum {
  ZoePortion first; /* it needs no copy if nothing joins it */
  gboolean is_spread;
  gint64 total;
  Slot *slots;    /* these three have room for every frame */
  gint64 *frames; /* whose slots are used */
  ZoeFrameCell *cells;
  gsize n_used;
  GPtrArray *kept;
};

ZoePortionSum *
zoe_portion_sum_new (gsize n_frames)
{
  ZoePortionSum sum = { .slots = zoe_large_new0 (Slot, n_frames + 1),
                        zoe_large_new (gint64, n_frames + 1),
                        zoe_large_new (ZoeFrameCell, n_frames + 1),
                        .kept = g_ptr_array_new_with_free_func (g_free) };
  return g_memdup2 (&sum, sizeof sum);
}

void
zoe_portion_sum_free (ZoePortionSum *sum)
{
  g_free (sum->slots);
  g_free (sum->frames);
  g_free (sum->cells);
  g_ptr_array_unref (sum->kept);
  g_free (sum);
}

static void
spread (ZoePortionSum *sum, const ZoePortion *portion, int sign)
{
  zoe_sum_add (&sum->total, sign * portion->total);
  for (gsize i = 0; i < portion->series.n_cells; i++) {
    const ZoeFrameCell *cell = &portion->series.cells[i];
    Slot *slot = &sum->slots[cell->frame];

    if (!slot->is_used)
      sum->frames[sum->n_used++] = cell->frame;
    slot->is_used = TRUE;
    zoe_sum_add (&slot->time, sign * cell->total);
  }
  sum->is_spread = TRUE;
}

void
zoe_portion_sum_add (ZoePortionSum *sum, const ZoePortion *portion, int sign)
{
  if (portion->is_set && !sum->first.is_set && sign > 0)
    sum->first = *portion;
  else if (portion->is_set)
    spread (sum, portion, sign);
}

ZoePortion
zoe_portion_sum_take (ZoePortionSum *sum)
{
  ZoePortion result = sum->first;

  if (sum->is_spread) {
    spread (sum, &sum->first, 1);
    zoe_sort_times (sum->frames, sum->n_used);
    for (gsize i = 0; i < sum->n_used; i++) {
      sum->cells[i] = (ZoeFrameCell){ (guint32) sum->frames[i], .total = sum->slots[sum->frames[i]].time };
      sum->slots[sum->frames[i]] = (Slot){ 0 };
    }
    result = (ZoePortion){ TRUE, sum->total, { sum->cells, sum->n_used } };
  }
  *sum = (ZoePortionSum){ .slots = sum->slots, sum->frames, sum->cells, .kept = sum->kept };
  return result;
}

ZoePortion
zoe_portion_sum_keep (ZoePortionSum *sum)
{
  ZoePortion result = zoe_portion_sum_take (sum);

  if (result.series.cells == sum->cells) {
    result.series.cells = g_memdup2 (sum->cells, result.series.n_cells * sizeof *sum->cells);
    g_ptr_array_add (sum->kept, (gpointer) result.series.cells);
  }
  return result;
}
