/* The frames and the extent of a capture file, found well before its zones have loaded. */
#pragma once

#include "io/chunk-file.h"
#include "store/capture.h"

/* Reads little but the chunks' headers. It may miss frames after damage, and has none if it is cancelled or
 * the monotonic clock passes the deadline. */
ZoeCapture *zoe_preview_read (ZoeChunkFile *file, gint64 deadline, GCancellable *cancellable);

/* Takes over a snapshot of the part that has loaded, and gives one that has the preview's frames and extent.
 */
ZoeCapture *zoe_preview_apply (ZoeCapture *preview, ZoeCapture *loaded);
