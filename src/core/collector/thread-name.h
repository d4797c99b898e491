/* What the calling thread is called: the name that the program gave, or the system's, or "Thread N". */
#pragma once

/* Keeps a copy. */
void zoe_thread_name_give (const char *name);

/* One of the first two, or NULL. */
const char *zoe_thread_name_find (void);

/* For a thread whose track has ended: any later zone goes on a new one, with a new N. */
void zoe_thread_name_drop_index (void);
