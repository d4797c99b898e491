/* Gathers rows' figures frame by frame, during a scan. */
#pragma once

#include "report/scan.h"
#include "report/series.h"
#include "store/large.h"

typedef struct {
  ZoeFrameCell cell;
  guint32 row;
} ZoeCellEntry;

/* Kept with each row, and all zeros at first. */
typedef struct {
  guint32 frame; /* plus one */
  guint32 entry;
} ZoeLatestCell;

/* A worker's own. */
typedef struct {
  const ZoeCapture *capture;
  const ZoeFrameList *cpu_frames;
  const ZoeFrameList *gpu_frames;
  ZoeCellEntry *entries;
  gsize capacity;
  guint32 count;
  const ZoeFrameList *list; /* these three are where the last call was */
  gsize at;
  ZoeSpan span;
} ZoeCellLog;

ZoeCellLog *zoe_cell_log_new (const ZoeCapture *capture, const ZoeFrameList *cpu_frames,
                              const ZoeFrameList *gpu_frames);
void zoe_cell_log_free (ZoeCellLog *log);

/* For a call that counts. */
void zoe_cell_log_add (ZoeCellLog *log, guint32 row, ZoeLatestCell *latest, const ZoeBatch *batch,
                       guint32 index, gint64 total);

/* Renumbers the rows of `other` by `rows`, and moves its entries to `log`. */
void zoe_cell_log_take (ZoeCellLog *log, ZoeCellLog *other, const guint32 *rows);

/* Returns the series of each row, in one allocation with their cells. */
ZoeSeries *zoe_cell_log_finish (ZoeCellLog *log, guint32 n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCellLog, zoe_cell_log_free)
