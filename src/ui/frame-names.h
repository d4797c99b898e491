/* What a capture has that could serve as its frame. */
#pragma once

#include "ui/query.h"

typedef enum {
  ZOE_FRAME_NAME_SET,
  ZOE_FRAME_NAME_ZONE,
  ZOE_FRAME_NAME_MARKER,
} ZoeFrameNameKind;

typedef struct {
  const char *name; /* the capture's */
  ZoeFrameNameKind kind;
  guint64 count;
} ZoeFrameName;

/* Gives a GArray of ZoeFrameName, likeliest first: frame sets, zones that repeat by their total time,
 * markers, and then the other zones. */
gpointer zoe_frame_names_list (const ZoeQuestion *question, GCancellable *cancellable, GError **error);
