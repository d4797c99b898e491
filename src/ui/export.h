/* Writes a document to a file, on a thread. */
#pragma once

#include "ui/document.h"

typedef enum {
  ZOE_EXPORT_CAPTURE,
  ZOE_EXPORT_REPORT_JSON,
  ZOE_EXPORT_REPORT_TEXT,
  ZOE_EXPORT_CHROME_TRACE,
} ZoeExportFormat;

/* `range` limits a report, and may be NULL. The other formats hold everything. */
void zoe_export_async (ZoeDocument *document, ZoeExportFormat format, const ZoeSpan *range, const char *path,
                       GAsyncReadyCallback callback, gpointer user_data);
gboolean zoe_export_finish (ZoeDocument *document, GAsyncResult *result, GError **error);
