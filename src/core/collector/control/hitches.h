/* The sink that saves the frames around each slow one. Only the service thread uses it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ZOE_HITCH_MS 100 /* the defaults of the environment */
#define ZOE_HITCH_FILES 10

/* It takes the place of any earlier request. Says why on standard error when it fails. */
bool zoe_hitches_watch (const char *pattern, double milliseconds, uint32_t most_files);

/* Often enough to keep ahead of eviction. */
void zoe_hitches_pump (void);

/* After a pass. Returns whether it has started a file, which wants the open zones restated. */
bool zoe_hitches_save (bool is_last);
void zoe_hitches_abandon (void);
