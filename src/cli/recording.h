/* A capture file that is being filled from any number of connections, up to its limits. */
#pragma once

#include "cli/record-summary.h"
#include "io/connection.h"

typedef struct _Recording Recording;

/* A limit of 0 is none. The seconds count from the first chunk, and need the main context to be running. */
Recording *recording_new (const char *path, double seconds, guint64 frames, GError **error);
void recording_free (Recording *recording);

/* It is cancelled at a limit and on a write error. Cancelling it stops the recording. */
GCancellable *recording_get_stop (Recording *recording);
gboolean recording_reached_limit (Recording *recording);

/* From any thread. Returns TRUE when the program ends or the recording stops, and FALSE if the connection
 * is lost first. */
gboolean recording_drain (Recording *recording, ZoeConnection *connection, GError **error);

/* The rest is for when nothing is draining any more. */
gboolean recording_is_empty (Recording *recording);
gboolean recording_finish (Recording *recording, GError **error);

/* NULL unless the capture was finished. */
const Summary *recording_get_summary (Recording *recording);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Recording, recording_free)
