/* A running program to connect to, or one that is yet to start. */
#pragma once

#include "io/session.h"

typedef struct _ZoeSource ZoeSource;

/* A patient one tries again for as long as nothing answers. */
ZoeSource *zoe_source_new_for_address (const char *address, gboolean is_patient);

/* The next program to start listening on this machine. */
ZoeSource *zoe_source_new_for_next_program (void);

/* The program that presents this token on this machine. */
ZoeSource *zoe_source_new_for_token (const char *token, const char *name);

/* The next run of a program that was connected to. */
ZoeSource *zoe_source_new_for_restart (ZoeSource *earlier);
void zoe_source_free (ZoeSource *self);

/* It blocks. After a success, another call reconnects to the same run. */
gboolean zoe_source_connect (ZoeSource *self, ZoeSession *session, GCancellable *cancellable, GError **error);

/* What to call it until it has said its name; never with a token. NULL for whichever program comes. */
const char *zoe_source_get_name (ZoeSource *self);

/* The address that it was given, or NULL. */
const char *zoe_source_get_address (ZoeSource *self);
gboolean zoe_source_is_patient (ZoeSource *self);

/* Once connected: whether it is not among the programs on this machine. */
gboolean zoe_source_is_remote (ZoeSource *self);

/* Whether the error means only that nothing is there yet. */
gboolean zoe_source_is_absent (const GError *error);
