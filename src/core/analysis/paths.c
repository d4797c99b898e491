#include "analysis/paths.h"

#define MOST_NAMES 64

struct _ZoePaths {
  GStringChunk *names;
  GArray *paths;
  GHashTable *known; /* of ZoePath, whose depth is the path's number */
};

static guint
hash_path (gconstpointer path)
{
  return g_direct_hash (((const ZoePath *) path)->name) + ((const ZoePath *) path)->parent * 2654435761U;
}

static gboolean
are_same (gconstpointer a, gconstpointer b)
{
  const ZoePath *left = a, *right = b;
  return left->name == right->name && left->parent == right->parent;
}

ZoePaths *
zoe_paths_new (void)
{
  ZoePaths *paths = g_new (ZoePaths, 1);

  *paths = (ZoePaths){ g_string_chunk_new (4096), g_array_new (FALSE, FALSE, sizeof (ZoePath)),
                       g_hash_table_new_full (hash_path, are_same, g_free, NULL) };
  return paths;
}

void
zoe_paths_free (ZoePaths *paths)
{
  g_hash_table_unref (paths->known);
  g_array_unref (paths->paths);
  g_string_chunk_free (paths->names);
  g_free (paths);
}

/* A root's `parent` only tells its kind, and is no path's number. */
static guint
add_path (ZoePaths *paths, guint parent, const char *name)
{
  ZoePath key = { g_string_chunk_insert_const (paths->names, name), parent, .depth = paths->paths->len };
  const ZoePath *known = g_hash_table_lookup (paths->known, &key);
  if (known != NULL)
    return known->depth;

  const ZoePath *above = parent < paths->paths->len ? zoe_paths_get (paths, parent) : NULL;
  ZoePath path = above != NULL ? (ZoePath){ key.name, parent, above->root, above->depth + 1 }
                               : (ZoePath){ key.name, key.depth, key.depth };
  g_hash_table_add (paths->known, g_memdup2 (&key, sizeof key));
  g_array_append_val (paths->paths, path);
  return key.depth;
}

guint
zoe_paths_add_root (ZoePaths *paths, const char *thread, ZoeTrackKind kind)
{
  gsize length = strlen (thread);

  while (length > 0 && g_ascii_isdigit (thread[length - 1]))
    length--;
  while (length > 0 && thread[length] != '\0' && strchr (" #_-:/", thread[length - 1]) != NULL)
    length--;

  g_autofree char *pool = length > 0 ? g_strndup (thread, length) : g_strdup (thread);
  return add_path (paths, G_MAXUINT - kind, pool);
}

guint
zoe_paths_add_child (ZoePaths *paths, guint parent, const char *name)
{
  return add_path (paths, parent, name);
}

guint
zoe_paths_count (const ZoePaths *paths)
{
  return paths->paths->len;
}

const ZoePath *
zoe_paths_get (const ZoePaths *paths, guint path)
{
  return &g_array_index (paths->paths, ZoePath, path);
}

GStrv
zoe_paths_list_names (const ZoePaths *paths, guint path)
{
  const ZoePath *at = zoe_paths_get (paths, path);
  guint count = MIN (at->depth, MOST_NAMES);
  GStrv names = g_new0 (char *, count + 1);

  for (; count > 0; at = zoe_paths_get (paths, at->parent))
    names[--count] = g_strdup (at->name);
  return names;
}
