/* Works out for how much of each frame the thread that marked it was waiting. */
#pragma once

#include "store/capture.h"

typedef struct _ZoeWaitLog ZoeWaitLog;

ZoeWaitLog *zoe_wait_log_new (void);
void zoe_wait_log_free (ZoeWaitLog *log);

/* Waits may overlap, and come in any order. `thread` is a track's key. */
void zoe_wait_log_add (ZoeWaitLog *log, guint64 thread, ZoeSpan wait);

/* Times those of these frames that it has not yet, and forgets the waits before them. */
void zoe_wait_log_time_frames (ZoeWaitLog *log, const ZoeFrame *frames, gsize count);
/* The first frames have been dropped. */
void zoe_wait_log_forget (ZoeWaitLog *log, gsize count);
void zoe_wait_log_share (const ZoeWaitLog *log, ZoeCapture *capture);
