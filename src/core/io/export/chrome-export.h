#pragma once

#include "io/export/export.h"

static inline gboolean
zoe_chrome_export (const ZoeCapture *capture, const char *path, GCancellable *cancellable, GError **error)
{
  return zoe_export (capture, ZOE_FILE_TRACE, path, &(ZoeExportOptions){ .cancellable = cancellable }, error);
}
