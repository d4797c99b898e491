/* Whether a zone records is decided at its begin. The scope macros keep that in a local. For zoe_begin() it
 * is kept here, on a stack for each thread, even while nothing records. */
#pragma once

#include "collector/zoetrope.h"

/* The name's tag is 0 for a zone that does not record. */
void zoe_decisions_push (ZoeName name);

/* How many zones an end of that name closes: 0 if it matches none. */
uint32_t zoe_decisions_count_through (uint32_t hash);
uint32_t zoe_decisions_count (void);

/* These return a tag that was pushed. The innermost zone is 0 levels out. */
uint32_t zoe_decisions_peek (uint32_t levels_out);
uint32_t zoe_decisions_pop (void);
