/* The collector's threads. The service thread does all the work, with descriptors of its own. The keeper
 * sleeps, holding the program's: it writes the service thread's messages to standard error, and if the
 * program ends by pthread_exit() it is the last thread, on which exit() can still flush the program's files.
 */
#pragma once

#define ZOE_BACKGROUND_THREADS 2

/* Runs `serve` on the service thread, with every signal blocked. Returns 0 or an errno. */
int zoe_background_start (void (*serve) (void));

/* Waits for `serve` to return. */
void zoe_background_join (void);

/* The service thread's messages go only to the file that is standard error now, and not to whatever the
 * program may open under that number later. */
void zoe_background_note_stderr (void);

/* Writes a line to standard error, from any thread. */
void zoe_say (const char *format, ...) __attribute__ ((format (printf, 1, 2)));
