/* Writes a capture, or a range of it, in another format. These calls block, and any thread may make them. */
#pragma once

#include "store/capture.h"

#include <gio/gio.h>

typedef enum {
  ZOE_FILE_UNKNOWN,
  ZOE_FILE_TRACE,
  ZOE_FILE_TRACE_GZIP,
  ZOE_FILE_CAPTURE,
  ZOE_FILE_CSV,
  ZOE_FILE_FOLDED, /* from here on zoe_export() cannot write them: `report` and `render` do */
  ZOE_FILE_PNG,
  ZOE_FILE_SVG,
  ZOE_FILE_PDF,
} ZoeFileFormat;

/* By the ending, in either letter case. The error lists the endings. */
ZoeFileFormat zoe_file_format_from_name (const char *path, GError **error);

/* Starts as zeros. */
typedef struct {
  gint millionths;
} ZoeExportProgress;

/* From 0 to 1. Any thread may ask while the export runs. */
static inline double
zoe_export_progress_get (const ZoeExportProgress *progress)
{
  return g_atomic_int_get (&progress->millionths) / 1e6;
}

/* Each may be 0, and the options themselves may be NULL. */
typedef struct {
  const ZoeSpan *range; /* without its end. Zones that reach into it are kept whole */
  ZoeExportProgress *progress;
  GCancellable *cancellable;
  gboolean is_live; /* it is incomplete only because more is to come, so a .zoe of it is whole */
} ZoeExportOptions;

/* Replaces `path` atomically. Ask zoe_session_check_output() first. For a whole capture, zoe_session_save()
 * is faster than ZOE_FILE_CAPTURE. */
gboolean zoe_export (const ZoeCapture *capture, ZoeFileFormat format, const char *path,
                     const ZoeExportOptions *options, GError **error);

/* The Chrome trace, terminated. Free it with g_free(). `length` may be NULL. */
char *zoe_export_trace_text (const ZoeCapture *capture, const ZoeExportOptions *options, gsize *length,
                             GError **error);
