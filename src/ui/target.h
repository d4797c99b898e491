/* A running program to connect to, or one that is yet to start. */
#pragma once

#include "io/session.h"

typedef struct _ZoeTarget ZoeTarget;

/* A patient one tries again for as long as nothing answers. */
ZoeTarget *zoe_target_new_for_address (const char *address, gboolean is_patient);

/* The next program to start listening on this machine. */
ZoeTarget *zoe_target_new_for_next_program (void);

/* The program that presents this token on this machine. */
ZoeTarget *zoe_target_new_for_token (const char *token, const char *name);

/* The next run of a program that was connected to. */
ZoeTarget *zoe_target_new_for_restart (ZoeTarget *earlier);
void zoe_target_free (ZoeTarget *self);

/* It blocks. After a success, another call reconnects to the same run. */
gboolean zoe_target_connect (ZoeTarget *self, ZoeSession *session, GCancellable *cancellable, GError **error);

/* What to call it until it has said its name; never with a token. NULL for whichever program comes. */
const char *zoe_target_get_name (ZoeTarget *self);

/* The address that it was given, or NULL. */
const char *zoe_target_get_address (ZoeTarget *self);
gboolean zoe_target_is_patient (ZoeTarget *self);

/* Once connected: whether it is not among the programs on this machine. */
gboolean zoe_target_is_remote (ZoeTarget *self);

/* Whether the error means only that nothing is there yet. */
gboolean zoe_target_is_absent (const GError *error);
