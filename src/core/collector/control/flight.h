/* Makes the arena a mapped file, at the address that it already has. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Once the run has begun. Says why on standard error when it fails, and the arena is then as it was. */
bool zoe_flight_open (const char *pattern, bool is_parents);

/* The rest do nothing unless the arena is a file. */

/* With the sites' lock. Returns whether they may grow to that size. */
bool zoe_flight_reserve_sites (uint32_t size);

/* Around a fork, with the sites' lock. */
void zoe_flight_begin_fork (void);
void zoe_flight_end_fork (bool is_child);

/* In a child that still shares its parent's file, makes the arena private. It is for what may run in a child
 * before the fork handlers do, or without them. */
void zoe_flight_leave_parent (void);
