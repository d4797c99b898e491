/* Zone paths, in which the workers of a pool count as one thread. */
#pragma once

#include "report/child-index.h"
#include "store/capture.h"

#define ZOE_PATH_MOST_NAMES 64

typedef struct {
  const char *name; /* a root's is its thread's or pool's */
  guint32 label;    /* a root's is the kind of its track */
  guint32 parent;   /* an earlier path; a root is its own */
  guint32 root;
  guint32 depth;
} ZoePath;

typedef struct {
  ZoePath *all; /* these move when one is added */
  guint32 count;
  gsize capacity;
  ZoeChildIndex known;
  GHashTable *labels; /* by name, for roots and what is merged */
  GStringChunk *texts;
} ZoePaths;

ZoePaths *zoe_paths_new (void);
void zoe_paths_free (ZoePaths *paths);

/* Paths are numbered from 0. `thread` is a thread's name or group: "Worker 3" and "Worker 12" are one. */
guint32 zoe_paths_add_root (ZoePaths *paths, const char *thread, ZoeTrackKind kind);

/* The label is the name's id in a capture. The name is borrowed. */
guint32 zoe_paths_add_child (ZoePaths *paths, guint32 parent, guint32 label, const char *name);

/* Frees what only adding needs. */
void zoe_paths_seal (ZoePaths *paths);

/* Adds the paths of a capture by their names, which it copies, to those of others that were added likewise.
 * Returns the new number of each. */
guint32 *zoe_paths_merge (ZoePaths *paths, const ZoePaths *other);

static inline const ZoePath *
zoe_paths_get (const ZoePaths *paths, guint32 path)
{
  return &paths->all[path];
}

/* Fills in the names from the outermost zone down, without the root's, and then NULL. Of a very deep path,
 * only the last ZOE_PATH_MOST_NAMES are given. Returns how many that took, with the NULL. */
gsize zoe_paths_list_names (const ZoePaths *paths, guint32 path, char **names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoePaths, zoe_paths_free)
