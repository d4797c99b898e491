/* Plain lists, which are what an overlay draws from. */
#pragma once

#include "report/frame-report.h"

typedef struct {
  const char *name; /* these two live as long as the capture */
  const ZoeTrack *track;
  gint64 start;
  gint64 end;
  guint32 depth;
  guint32 flags; /* ZoeZoneFlags */
} ZoeFrameZone;

/* Of ZoeFrameZone: the zones of threads and GPU queues that belong to capture->frames[frame], track by track,
 * parents first. */
GArray *zoe_frame_list_zones (const ZoeCapture *capture, gsize frame, GError **error);

typedef struct {
  const ZoeReportRow *row; /* it lives as long as the report */
  guint depth;             /* 0 for "GPU" and "CPU" */
} ZoeFlatRow;

/* Of ZoeFlatRow: the GPU's section if it has frames, and then the CPU's, parents first. */
GArray *zoe_frame_report_flatten (const ZoeFrameReport *report);
