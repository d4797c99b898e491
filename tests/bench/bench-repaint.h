/* The cost of repainting a 1920×1080 timeline, and the baseline that it is measured against. */
#pragma once

#include "store/capture.h"

/* The 99th percentile of full repaints at random zooms and positions. The capture needs about 45 rows to
 * fill the screen. */
double bench_repaint_p99_ms (ZoeCapture *capture);

/* The median time of one cairo_paint() of the same surface. */
double bench_plain_paint_ms (void);
