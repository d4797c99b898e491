/* What a capture holds, and what was dropped or repaired. */
#pragma once

#include "store/capture.h"

char *zoe_info_to_text (const ZoeCapture *capture);
char *zoe_info_to_json (const ZoeCapture *capture);
