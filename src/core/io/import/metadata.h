/* What a trace says of its processes, its threads and itself. */
#pragma once

#include "io/import/staging.h"

/* An `M` event. */
void zoe_stage_metadata (ZoeStaging *trace, const ZoeRawEvent *event);

/* A member of the file's own object. */
void zoe_stage_file_member (ZoeStaging *trace, ZoeString key, ZoeValue value);
