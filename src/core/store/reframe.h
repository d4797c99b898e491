/* The same capture with other frames, so that every view and report can go by them. */
#pragma once

#include "store/capture.h"

#include <gio/gio.h>

/* `name` is that of a frame set; or else of a zone, each of which is then a frame; or else of a marker, which
 * then ends one frame and starts the next. Where several threads have it, the one with the most decides. Any
 * other name fails with G_IO_ERROR_NOT_FOUND. It goes through every zone, and may read from disk. */
ZoeCapture *zoe_capture_reframe (ZoeCapture *capture, const char *name, GCancellable *cancellable,
                                 GError **error);
