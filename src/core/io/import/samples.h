/* Stack samples, which become a flame chart on a track beside their thread. */
#pragma once

#include "io/import/staging.h"

/* An item of `samples`, or a `P` event of any kind. */
void zoe_stage_sample (ZoeStaging *trace, const ZoeRawEvent *event);

/* A member of `stackFrames`. */
void zoe_stage_stack_frame (ZoeStaging *trace, ZoeString id, ZoeValue frame);

/* Adds their tracks to the trace's threads, already nested. */
void zoe_settle_samples (ZoeStaging *trace);
void zoe_clear_samples (ZoeStaging *trace);
