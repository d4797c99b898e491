/* Says what a file is, when it is neither a capture nor a trace. */
#pragma once

#include "io/import/source.h"

/* Fails unless the source starts as JSON of a trace would. */
gboolean zoe_check_looks_like_json (const ZoeSource *source, GError **error);

/* Sets ZOE_ERROR_NOT_ZOETROPE, and returns FALSE. */
gboolean zoe_refuse (const ZoeSource *source, const char *reason, GError **error);
