/* The sink that loses nothing: the service thread waits for it. No other thread uses it. */
#pragma once

#include <stdbool.h>

/* `%p` in the path is the pid. Says why on standard error when it fails. */
bool zoe_file_sink_open (const char *pattern, bool is_parents);
void zoe_file_sink_pump (void);

/* After a pass. Returns whether it has started a new part, which wants the open zones restated. */
bool zoe_file_sink_rotate (void);
void zoe_file_sink_finish (void);
void zoe_file_sink_abandon (void);
