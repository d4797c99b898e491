/* What a recording held, counted from its chunks as they pass, with no zone decoded. */
#pragma once

#include "io/codec.h"

typedef struct _Summary Summary;

Summary *summary_new (void);
void summary_free (Summary *summary);
void summary_add (Summary *summary, const ZoeChunk *chunk);

/* On standard error. `path` is where it was saved, or NULL. */
void summary_say (const Summary *summary, const char *path);
