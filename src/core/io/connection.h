/* A stream of chunks from a running program. */
#pragma once

#include "io/chunk-reader.h"
#include "wire/fact.h"

typedef struct _ZoeConnection ZoeConnection;

/* Connects over TCP and shows the token. `position` starts as zeros; the connection keeps it up to date, so
 * that a later one resumes from it. */
ZoeConnection *zoe_connection_open (const char *address, ZoeHello *position, GCancellable *cancellable,
                                    GError **error);

/* For a program that has connected to us as its output file. */
ZoeConnection *zoe_connection_adopt (GSocket *socket, const char *name, GCancellable *cancellable,
                                     GError **error);

void zoe_connection_free (ZoeConnection *connection);

/* The last chunk is a ZOE_CHUNK_END. A stream that stops before it fails with ZOE_ERROR_CUT. */
gboolean zoe_connection_next (ZoeConnection *connection, ZoeChunk *chunk, GCancellable *cancellable,
                              GError **error);

/* Asks the program to set a switch or a category. It never blocks, and may run beside a read. */
gboolean zoe_connection_send_switch (ZoeConnection *connection, ZoeFactKind kind, const char *name,
                                     gboolean on, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeConnection, zoe_connection_free)
