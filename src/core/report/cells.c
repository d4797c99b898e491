#include "report/cells.h"

typedef struct {
  ZoeFrameCell cell;
  guint32 row;
} Entry;

ZoeCellLog *
zoe_cell_log_new (const ZoeCapture *capture, const ZoeFrameList *cpu_frames, const ZoeFrameList *gpu_frames)
{
  ZoeCellLog log = { capture, cpu_frames, gpu_frames, g_array_new (FALSE, FALSE, sizeof (Entry)) };
  return g_memdup2 (&log, sizeof log);
}

void
zoe_cell_log_free (ZoeCellLog *log)
{
  g_array_unref (log->entries);
  g_free (log);
}

static gboolean
try_frame (ZoeCellLog *log, const ZoeFrameList *list, gsize at, gint64 time)
{
  const ZoeFrame *frame = &log->capture->frames[list->indices[at]];

  log->list = list;
  log->at = at;
  log->span = (ZoeSpan){ frame->start, frame->end };
  return time >= frame->start && time < frame->end;
}

static gboolean
find_frame (ZoeCellLog *log, const ZoeFrameList *list, gint64 time)
{
  if (G_LIKELY (list == log->list && time >= log->span.start && time < log->span.end))
    return TRUE;
  if (log->at + 1 < list->count && try_frame (log, list, log->at + 1, time))
    return TRUE;

  for (gsize low = 0, high = list->count; low < high;) {
    if (try_frame (log, list, (low + high) / 2, time))
      return TRUE;
    if (time < log->span.start)
      high = log->at;
    else
      low = log->at + 1;
  }
  return FALSE;
}

static void
add_cell (ZoeFrameCell *sum, const ZoeFrameCell *cell)
{
  sum->calls += cell->calls;
  zoe_sum_add (&sum->total, cell->total);
  zoe_sum_add (&sum->self, cell->self);
  sum->allocations += cell->allocations;
  sum->allocated_bytes += cell->allocated_bytes;
}

void
zoe_cell_log_add (ZoeCellLog *log, guint32 row, guint32 *latest, const ZoeBatch *batch, guint32 index,
                  gint64 total)
{
  const ZoeCall *call = &batch->calls[index];

  if (!find_frame (log, batch->track->kind == ZOE_TRACK_GPU ? log->gpu_frames : log->cpu_frames,
                   call->charged))
    return;

  Entry entry = { { log->list->indices[log->at], zoe_call_is_whole (call), total, call->self }, row };
  if ((call->flags & (ZOE_CALL_HAS_DETAILS | ZOE_CALL_OPEN)) == ZOE_CALL_HAS_DETAILS) {
    ZoeDetail detail;
    for (ZoeBytes details = batch->details[index]; zoe_detail_get (&details, &detail);) {
      entry.cell.allocations += detail.kind == ZOE_DETAIL_ALLOCATIONS ? detail.natural : 0;
      entry.cell.allocated_bytes += detail.kind == ZOE_DETAIL_ALLOCATED_BYTES ? detail.natural : 0;
    }
  }

  if (*latest > 0 && g_array_index (log->entries, Entry, *latest - 1).cell.frame == entry.cell.frame)
    add_cell (&g_array_index (log->entries, Entry, *latest - 1).cell, &entry.cell);
  else
    *latest = g_array_append_val (log->entries, entry)->len;
}

void
zoe_cell_log_take (ZoeCellLog *log, ZoeCellLog *other, const guint32 *rows)
{
  for (guint i = 0; i < other->entries->len; i++)
    g_array_index (other->entries, Entry, i).row = rows[g_array_index (other->entries, Entry, i).row];
  g_array_append_vals (log->entries, other->entries->data, other->entries->len);
  g_array_unref (other->entries);
  other->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
}

/* A counting sort. Returns the entries' indices. */
static guint32 *
order_by_frame (const Entry *entries, guint count)
{
  guint32 least = G_MAXUINT32, most = 0, *order = g_new0 (guint32, count);

  for (guint i = 0; i < count; i++) {
    least = MIN (least, entries[i].cell.frame);
    most = MAX (most, entries[i].cell.frame);
  }

  gsize frames = count > 0 ? (gsize) (most - least) + 1 : 0;
  g_autofree guint32 *starts = g_new0 (guint32, frames + 1);
  for (guint i = 0; i < count; i++)
    starts[entries[i].cell.frame - least + 1]++;
  for (gsize i = 0; i < frames; i++)
    starts[i + 1] += starts[i];
  for (guint i = 0; i < count; i++)
    order[starts[entries[i].cell.frame - least]++] = i;
  return order;
}

ZoeSeries *
zoe_cell_log_finish (ZoeCellLog *log, guint32 n_rows)
{
  const Entry *entries = (const Entry *) log->entries->data;
  guint count = log->entries->len;
  g_autofree guint32 *order = order_by_frame (entries, count);
  ZoeSeries *series = g_malloc0 (n_rows * sizeof (ZoeSeries) + count * sizeof (ZoeFrameCell) + 1);
  ZoeFrameCell *room = (ZoeFrameCell *) (series + n_rows);

  for (guint i = 0; i < count; i++)
    series[entries[i].row].n_cells++;
  for (guint32 row = 0; row < n_rows; row++) {
    gsize most = series[row].n_cells;
    series[row] = (ZoeSeries){ room, 0 };
    room += most;
  }
  for (guint i = 0; i < count; i++) {
    const Entry *entry = &entries[order[i]];
    ZoeSeries *own = &series[entry->row];
    ZoeFrameCell *cells = (ZoeFrameCell *) own->cells;

    if (own->n_cells > 0 && cells[own->n_cells - 1].frame == entry->cell.frame)
      add_cell (&cells[own->n_cells - 1], &entry->cell);
    else
      cells[own->n_cells++] = entry->cell;
  }
  return series;
}
