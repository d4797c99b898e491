/* The fiber that each thread is running. */
#pragma once

/* For a thread that has just got its slot, perhaps in the middle of a fiber. */
void zoe_fibers_record_entry (void);

/* In a forked child, whose service thread has seen no fiber run. */
void zoe_fibers_leave_parent (void);
