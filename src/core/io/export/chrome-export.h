#pragma once

#include "store/capture.h"

#include <gio/gio.h>

/* Streams the capture to `path` as a Chrome trace, replacing it atomically. It blocks. */
gboolean zoe_chrome_export (const ZoeCapture *capture, const char *path, GCancellable *cancellable,
                            GError **error);
