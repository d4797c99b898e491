/* The timeline as a file: the frame bars, the ruler and every track. It needs no display. */
#pragma once

#include "store/capture.h"

#include <gio/gio.h>

typedef enum {
  ZOE_PICTURE_PNG,
  ZOE_PICTURE_SVG,
  ZOE_PICTURE_PDF,
} ZoePictureFormat;

/* All zeros are the defaults. */
typedef struct {
  ZoePictureFormat format;
  const ZoeSpan *range; /* NULL for the whole capture */
  gint64 budget;        /* of a frame, in nanoseconds; 0 for 60 Hz */
  gboolean is_dark;
  guint width;  /* in pixels; 0 for 1920 */
  guint height; /* 0 to fit every track. Tracks that do not fit another are cut off */
} ZoePictureOptions;

/* Replaces `path` atomically. It blocks, and reads zones that are out of memory. Any thread may call it. */
gboolean zoe_picture_save (const ZoeCapture *capture, const ZoePictureOptions *options, const char *path,
                           GCancellable *cancellable, GError **error);
