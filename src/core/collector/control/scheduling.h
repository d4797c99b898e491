/* The priority and the CPUs that the program wants for the collector's threads. */
#pragma once

/* Each of those threads calls this as it starts, and the service thread the next as it ends. */
void zoe_scheduling_enlist (void);
void zoe_scheduling_dismiss_all (void);

/* Applies what was asked for before the threads started, and says what the system refuses. */
void zoe_scheduling_apply (void);

/* In a forked child, whose threads are yet to start. */
void zoe_scheduling_leave_parent (void);
