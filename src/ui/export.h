/* Writes a document to a file, on a thread. */
#pragma once

#include "io/export/export.h"
#include "ui/document.h"

typedef enum {
  ZOE_EXPORT_CAPTURE,
  ZOE_EXPORT_REPORT_JSON,
  ZOE_EXPORT_REPORT_TEXT,
  ZOE_EXPORT_CHROME_TRACE, /* gzipped if the name ends in .gz */
  ZOE_EXPORT_CSV,
  ZOE_EXPORT_STACKS,
  ZOE_EXPORT_PICTURE, /* PNG, SVG or PDF, by the name */
} ZoeExportFormat;

/* The caller keeps it, unchanged, until the export has finished. */
typedef struct {
  ZoeExportFormat format;
  char *path;
  ZoeCapture *capture; /* as it is shown, which may be by other frames than the document's */
  gboolean has_range;
  ZoeSpan range;
  gint64 budget; /* these two are for a picture */
  gboolean is_dark;

  ZoeExportProgress progress; /* stays at 0 for the formats that cannot tell */
  ZoeRevision revision;       /* these two are set when it starts */
  gboolean is_live;
} ZoeExport;

/* Whether it is all of the document, so that nothing is lost by closing that. */
gboolean zoe_export_is_whole (const ZoeExport *export);

void zoe_export_async (ZoeDocument *document, ZoeExport *export, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer user_data);
gboolean zoe_export_finish (ZoeDocument *document, GAsyncResult *result, GError **error);
