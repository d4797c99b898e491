#include "report/cells.h"

ZoeCellLog *
zoe_cell_log_new (const ZoeCapture *capture, const ZoeFrameList *cpu_frames, const ZoeFrameList *gpu_frames)
{
  ZoeCellLog log = { capture, cpu_frames, gpu_frames };
  return g_memdup2 (&log, sizeof log);
}

void
zoe_cell_log_free (ZoeCellLog *log)
{
  g_free (log->entries);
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
zoe_cell_log_add (ZoeCellLog *log, guint32 row, ZoeLatestCell *latest, const ZoeBatch *batch, guint32 index,
                  gint64 total)
{
  const ZoeCall *call = &batch->calls[index];

  /* A zone that is open has its cell from the segment in which it ends. */
  if ((call->flags & ZOE_CALL_OPEN && call->self == 0) ||
      !find_frame (log, batch->track->kind == ZOE_TRACK_GPU ? log->gpu_frames : log->cpu_frames,
                   call->charged))
    return;

  ZoeCellEntry entry = { { log->list->indices[log->at], zoe_call_is_whole (call), total, call->self }, row };
  if ((call->flags & (ZOE_CALL_HAS_DETAILS | ZOE_CALL_OPEN)) == ZOE_CALL_HAS_DETAILS) {
    ZoeDetail detail;
    for (ZoeBytes details = batch->details[index]; zoe_detail_get (&details, &detail);) {
      entry.cell.allocations += detail.kind == ZOE_DETAIL_ALLOCATIONS ? detail.natural : 0;
      entry.cell.allocated_bytes += detail.kind == ZOE_DETAIL_ALLOCATED_BYTES ? detail.natural : 0;
    }
  }

  if (latest->frame == entry.cell.frame + 1) {
    add_cell (&log->entries[latest->entry].cell, &entry.cell);
    return;
  }
  zoe_large_reserve (log->entries, log->capacity, log->count + 1);
  *latest = (ZoeLatestCell){ entry.cell.frame + 1, log->count };
  log->entries[log->count++] = entry;
}

void
zoe_cell_log_take (ZoeCellLog *log, ZoeCellLog *other, const guint32 *rows)
{
  g_autofree ZoeCellEntry *entries = g_steal_pointer (&other->entries);

  for (guint32 i = 0; i < other->count; i++)
    entries[i].row = rows[entries[i].row];
  if (log->entries == NULL) {
    log->entries = g_steal_pointer (&entries);
    log->capacity = other->capacity;
  } else if (entries != NULL) {
    zoe_large_reserve (log->entries, log->capacity, log->count + other->count);
    memcpy (log->entries + log->count, entries, other->count * sizeof *entries);
  }
  log->count += other->count;
  other->capacity = other->count = 0;
}

/* An entry's place in the order of frames, and then among the cells of its row. */
typedef struct {
  guint32 entry;
  guint32 row;
  guint32 frame;
  guint32 cell;
} Move;

/* A counting sort. */
static Move *
order_by_frame (const ZoeCellEntry *entries, guint32 count)
{
  Move *moves = zoe_large_new0 (Move, count + ZOE_LOOK_AHEAD);
  guint32 least = G_MAXUINT32, most = 0;

  for (guint32 i = 0; i < count; i++) {
    least = MIN (least, entries[i].cell.frame);
    most = MAX (most, entries[i].cell.frame);
  }

  gsize frames = count > 0 ? (gsize) (most - least) + 1 : 0;
  g_autofree guint32 *starts = zoe_large_new0 (guint32, frames + 1);
  for (guint32 i = 0; i < count; i++)
    starts[entries[i].cell.frame - least + 1]++;
  for (gsize i = 0; i < frames; i++)
    starts[i + 1] += starts[i];
  for (guint32 i = 0; i < count; i++)
    moves[starts[entries[i].cell.frame - least]++] = (Move){ i, entries[i].row, entries[i].cell.frame };
  return moves;
}

/* Every place is worked out before a cell is touched, so that each can be fetched ahead. */
ZoeSeries *
zoe_cell_log_finish (ZoeCellLog *log, guint32 n_rows)
{
  g_autofree Move *moves = order_by_frame (log->entries, log->count);
  g_autofree ZoeLatestCell *rows = zoe_large_new0 (ZoeLatestCell, n_rows + 1);
  gsize n_cells = 0;

  for (Move *move = moves; move < moves + log->count; move++) {
    ZoeLatestCell *row = &rows[move->row];
    gboolean is_new = row->frame != move->frame + 1;

    *row = (ZoeLatestCell){ move->frame + 1, row->entry + is_new };
    move->cell = row->entry - 1;
    n_cells += is_new;
  }

  ZoeSeries *series =
      zoe_large_advise (g_malloc0 (n_rows * sizeof (ZoeSeries) + (n_cells + 1) * sizeof (ZoeFrameCell)));
  ZoeFrameCell *cells = (ZoeFrameCell *) (series + n_rows);
  for (guint32 row = 0, first = 0; row < n_rows; first += series[row++].n_cells) {
    series[row] = (ZoeSeries){ cells + first, rows[row].entry };
    rows[row].entry = first;
  }
  for (Move *move = moves; move < moves + log->count; move++)
    move->cell += rows[move->row].entry;
  for (const Move *move = moves; move < moves + log->count; move++) {
    zoe_prefetch (&cells[move[ZOE_LOOK_AHEAD].cell], sizeof *cells);
    zoe_prefetch (&log->entries[move[ZOE_LOOK_AHEAD].entry], sizeof *cells);
    cells[move->cell].frame = move->frame;
    add_cell (&cells[move->cell], &log->entries[move->entry].cell);
  }
  return series;
}
