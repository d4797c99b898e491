/* The frame-averaged report: what each zone costs a frame, as a tree for the GPU and one for the CPU. */
#pragma once

#include "report/scope.h"

typedef struct {
  guint depth;      /* 0 shows the outermost zones alone; thread and queue rows do not count */
  double min_ms;    /* hides a shorter row with its subtree */
  gboolean by_time; /* siblings longest first, and not in the order in which they first ran */
  ZoeScope scope;   /* only frames that lie wholly in its range count; with none, the range is one frame */
} ZoeReportOptions;

#define ZOE_REPORT_MOST_DEPTH 1000
#define ZOE_REPORT_DEFAULTS                                                                                  \
  ((ZoeReportOptions){ .depth = 8, .scope = { .range = { G_MININT64, G_MAXINT64 } } })

typedef struct _ZoeReportRow ZoeReportRow;
struct _ZoeReportRow {
  const char *name;
  gboolean is_track; /* a thread or a queue, and not a zone */
  guint id;          /* the track's id or the zone's name id: with its ancestors', the same in every report */
  double ms;         /* these two are means for each frame of the section */
  double calls;
  double percent;
  ZoeReportRow *children;
  guint n_children;
};

typedef struct {
  guint64 frames;
  ZoeReportRow total; /* named "GPU" or "CPU"; its children are the section's rows */
} ZoeReportSection;

typedef struct {
  ZoeReportSection gpu;
  ZoeReportSection cpu;
  gboolean is_one_frame; /* there was no whole frame, so the figures are totals */
  GStrv notices;         /* the capture's, and whatever else would make the report misleading */
  ZoeCapture *capture;
  GPtrArray *names;  /* of GBytes: owns them */
  GPtrArray *blocks; /* owns the rows */
} ZoeFrameReport;

/* It may read zones back from disk, so a window calls it from a thread. Its cost follows the range. */
ZoeFrameReport *zoe_frame_report_new (ZoeCapture *capture, const ZoeReportOptions *options,
                                      GCancellable *cancellable, GError **error);
void zoe_frame_report_free (ZoeFrameReport *report);

char *zoe_frame_report_to_text (const ZoeFrameReport *report);
char *zoe_frame_report_to_json (const ZoeFrameReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeFrameReport, zoe_frame_report_free)
