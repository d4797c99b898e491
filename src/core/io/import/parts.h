/* Which files are parts of one rotated recording, to be shown as one process. Other files that hold the same
 * process, as a capture and its copy do, are each shown under an id of their own. */
#pragma once

#include "io/codec.h"
#include "io/import/source.h"

typedef struct _ZoeParts ZoeParts;

/* The same paths, with the parts of each recording together and in order. Free only the array. */
const char **zoe_parts_sort (const char *const *paths);

ZoeParts *zoe_parts_new (void);
void zoe_parts_free (ZoeParts *parts);

/* Before a capture's chunks. Gives the id of the process that it continues after a hole, or else 0. */
guint32 zoe_parts_start_file (ZoeParts *parts, const ZoeSource *source);

/* Gives the chunk the id of its process. FALSE for one to leave out, since it only marks a seam. */
gboolean zoe_parts_adapt (ZoeParts *parts, ZoeChunk *chunk);
