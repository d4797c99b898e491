/* The files that live captures are spooled to. One that outlives its app holds a capture to recover. */
#pragma once

#include <glib.h>

typedef struct {
  char *path;
  int lock; /* a descriptor. For as long as it is open, the file is in use */
} ZoeSpool;

/* Makes an empty file. */
ZoeSpool *zoe_spool_new (GError **error);

/* Deletes it. Whoever has it open can go on reading. */
void zoe_spool_free (ZoeSpool *spool);

/* Those that nobody is using. */
GStrv zoe_spool_list_abandoned (void);
gboolean zoe_spool_is_at (const char *path);
