/* Opens sinks, and remembers them for forked children. It is for one caller at a time. A request may be NULL
 * except to open, and `is_forked` says that this is a child that is only now starting. */
#pragma once

#include "collector/service.h"

/* To a flight file, if that is what is asked for or the parent had one. Returns false if that fails. */
bool zoe_sinks_move_arena (const ZoeSinkRequest *request, bool is_forked);

/* Returns as zoe_service_add_sink() does. */
int zoe_sinks_open (const ZoeSinkRequest *request, bool is_forked);

/* Opens a child's like of each of its parent's, but for the kind that it has asked for itself. Returns
 * whether any opened. */
bool zoe_sinks_inherit (const ZoeSinkRequest *request);
