#include "analysis/paths.h"

#include "report/child-index.h"

#define MOST_NAMES 64

struct _ZoePaths {
  GStringChunk *texts;
  GHashTable *names; /* from those to their numbers */
  GArray *paths;
  ZoeChildIndex known;
};

ZoePaths *
zoe_paths_new (void)
{
  ZoePaths *paths = g_new (ZoePaths, 1);

  *paths = (ZoePaths){ g_string_chunk_new (4096), g_hash_table_new (g_str_hash, g_str_equal),
                       g_array_new (FALSE, FALSE, sizeof (ZoePath)) };
  zoe_child_index_init (&paths->known);
  return paths;
}

void
zoe_paths_free (ZoePaths *paths)
{
  zoe_child_index_clear (&paths->known);
  g_array_unref (paths->paths);
  g_hash_table_unref (paths->names);
  g_string_chunk_free (paths->texts);
  g_free (paths);
}

/* A root's `parent` only tells its kind, and is no path's number. */
static guint
add_path (ZoePaths *paths, guint parent, const char *name)
{
  gpointer text, number;

  if (!g_hash_table_lookup_extended (paths->names, name, &text, &number)) {
    number = GUINT_TO_POINTER (g_hash_table_size (paths->names));
    g_hash_table_insert (paths->names, text = g_string_chunk_insert (paths->texts, name), number);
  }

  guint index = zoe_child_index_get (&paths->known, parent, GPOINTER_TO_UINT (number));
  if (index == paths->paths->len) {
    const ZoePath *above = parent < index ? zoe_paths_get (paths, parent) : NULL;
    ZoePath path = above != NULL ? (ZoePath){ text, parent, above->root, above->depth + 1 }
                                 : (ZoePath){ text, index, index };

    g_array_append_val (paths->paths, path);
  }
  return index;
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
