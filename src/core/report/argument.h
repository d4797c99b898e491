#pragma once

#include "store/capture.h"

/* The value of a zone's argument as text, or NULL if it has none of that name. */
char *zoe_details_dup_argument (const ZoeCapture *capture, ZoeBytes details, const char *name);
