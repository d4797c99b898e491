/* Zone paths, in which the workers of a pool count as one thread. */
#pragma once

#include "store/capture.h"

typedef struct {
  const char *name; /* a root's is its thread's or pool's */
  guint parent;     /* an earlier path; a root is its own */
  guint root;
  guint depth;
} ZoePath;

/* It keeps its own copies of names, so it can span captures. */
typedef struct _ZoePaths ZoePaths;

ZoePaths *zoe_paths_new (void);
void zoe_paths_free (ZoePaths *paths);

/* Paths are numbered from 0. `thread` is a thread's name or group: "Worker 3" and "Worker 12" are one. */
guint zoe_paths_add_root (ZoePaths *paths, const char *thread, ZoeTrackKind kind);
guint zoe_paths_add_child (ZoePaths *paths, guint parent, const char *name);

guint zoe_paths_count (const ZoePaths *paths);

/* It lasts until the next is added. */
const ZoePath *zoe_paths_get (const ZoePaths *paths, guint path);

/* The names from the outermost zone down, without the root's. Of a very deep path, only the last are kept. */
GStrv zoe_paths_list_names (const ZoePaths *paths, guint path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoePaths, zoe_paths_free)
