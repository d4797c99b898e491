/* The calling thread's slot: taken at its first event, and given back when it ends. */
#pragma once

#include "collector/arena.h"

/* As zoe_slot_put(). Returns false if the thread can have no slot. */
bool zoe_thread_put (uint64_t head, const void *words, size_t count);

/* NULL if it has none yet, and for the second if it can have none. */
ZoeSlot *zoe_thread_peek_slot (void);
ZoeSlot *zoe_thread_take_slot (void);

/* Returns the thread's track, and sees that the capture has it even if it has no zones. */
uint32_t zoe_thread_introduce (void);

/* A begin or an end at a time that the program gives. */
void zoe_thread_put_zone_at (uint32_t tag, int64_t ns);

/* Ends a zone as unfinished. */
void zoe_thread_abandon_zone (uint32_t end_tag);

/* In a forked child, on the thread that forked. */
void zoe_thread_leave_parent (void);

/* Between these the thread records nothing. A child's first fork handlers would write to its parent's file.
 */
void zoe_thread_park (void);
void zoe_thread_unpark (void);
