/* Works out each frame's GPU time, once every queue has accounted for the zones issued in it. */
#pragma once

#include "store/capture.h"

typedef struct _ZoeGpuLog ZoeGpuLog;

ZoeGpuLog *zoe_gpu_log_new (void);
void zoe_gpu_log_free (ZoeGpuLog *log);

/* Until it is told otherwise, a queue has always existed and has accounted for nothing. */
guint zoe_gpu_log_add_queue (ZoeGpuLog *log);
void zoe_gpu_log_open_queue (ZoeGpuLog *log, guint queue, gint64 time);
void zoe_gpu_log_close_queue (ZoeGpuLog *log, guint queue, gint64 time);

/* All that it issued before `time` is known. `alignment` is as in ZoeCapture. */
void zoe_gpu_log_settle_queue (ZoeGpuLog *log, guint queue, gint64 time, gint64 alignment);

/* An outermost zone. */
void zoe_gpu_log_add_work (ZoeGpuLog *log, gint64 issued, ZoeSpan ran);
void zoe_gpu_log_add_loss (ZoeGpuLog *log, ZoeSpan issued);

/* Results that were sent before `time` may be missing. */
void zoe_gpu_log_add_gap (ZoeGpuLog *log, gint64 time);

/* Times those of these frames that it can and has not yet. */
void zoe_gpu_log_time_frames (ZoeGpuLog *log, const ZoeFrame *frames, gsize count);
/* The first frames have been dropped. */
void zoe_gpu_log_forget (ZoeGpuLog *log, gsize count);
void zoe_gpu_log_share (const ZoeGpuLog *log, ZoeCapture *capture);
