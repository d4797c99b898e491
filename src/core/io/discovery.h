/* The user's own programs that are listening on this machine. */
#pragma once

#include <glib.h>

typedef struct {
  char *name; /* valid UTF-8 */
  guint pid;
  char *host;
  guint16 port;
  char *token;
} ZoeProgram;

/* Of ZoeProgram, by name and then pid. It reads a folder, so a window calls it from a thread. */
GPtrArray *zoe_discover_programs (void);

/* The folder to watch for changes. It may not exist yet. */
char *zoe_discovery_folder (void);

/* TOKEN@HOST:PORT. It holds the secret, so it is for connecting and not for showing. */
char *zoe_program_address (const ZoeProgram *program);
