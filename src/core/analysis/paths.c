#include "analysis/paths.h"

#include "store/large.h"

ZoePaths *
zoe_paths_new (void)
{
  ZoePaths *paths = g_new (ZoePaths, 1);

  *paths = (ZoePaths){ .labels = g_hash_table_new (g_str_hash, g_str_equal), g_string_chunk_new (4096) };
  zoe_child_index_init (&paths->known);
  return paths;
}

void
zoe_paths_seal (ZoePaths *paths)
{
  zoe_child_index_clear (&paths->known);
  paths->known = (ZoeChildIndex){ 0 };
  g_clear_pointer (&paths->labels, g_hash_table_unref);
}

void
zoe_paths_free (ZoePaths *paths)
{
  zoe_paths_seal (paths);
  g_string_chunk_free (paths->texts);
  g_free (paths->all);
  g_free (paths);
}

typedef struct {
  const char *text;
  guint32 label;
} Name;

static Name
intern (ZoePaths *paths, const char *name)
{
  gpointer text, label;

  if (!g_hash_table_lookup_extended (paths->labels, name, &text, &label)) {
    label = GUINT_TO_POINTER (g_hash_table_size (paths->labels));
    g_hash_table_insert (paths->labels, text = g_string_chunk_insert (paths->texts, name), label);
  }
  return (Name){ text, GPOINTER_TO_UINT (label) };
}

static void
append (ZoePaths *paths, ZoePath path)
{
  zoe_large_reserve (paths->all, paths->capacity, paths->count + 1);
  paths->all[paths->count++] = path;
}

/* In the index, a root's parent only tells its kind, and is no path's number. */
static guint32
add_pool (ZoePaths *paths, const char *pool, ZoeTrackKind kind)
{
  Name name = intern (paths, pool);
  guint32 index = zoe_child_index_get (&paths->known, G_MAXUINT32 - kind, name.label);

  if (index == paths->count)
    append (paths, (ZoePath){ name.text, kind, index, index });
  return index;
}

guint32
zoe_paths_add_root (ZoePaths *paths, const char *thread, ZoeTrackKind kind)
{
  gsize length = strlen (thread);

  while (length > 0 && g_ascii_isdigit (thread[length - 1]))
    length--;
  while (length > 0 && thread[length] != '\0' && strchr (" #_-:/", thread[length - 1]) != NULL)
    length--;

  g_autofree char *pool = length > 0 ? g_strndup (thread, length) : g_strdup (thread);
  return add_pool (paths, pool, kind);
}

guint32
zoe_paths_add_child (ZoePaths *paths, guint32 parent, guint32 label, const char *name)
{
  guint32 index = zoe_child_index_get (&paths->known, parent, label);

  if (index == paths->count)
    append (paths, (ZoePath){ name, label, parent, paths->all[parent].root, paths->all[parent].depth + 1 });
  return index;
}

/* For each label of `other`, its name here. */
static Name *
intern_labels (ZoePaths *paths, const ZoePaths *other)
{
  const ZoePath *end = other->all + other->count;
  guint32 most = 0;

  for (const ZoePath *path = other->all; path != end; path++)
    most = MAX (most, path->label);

  Name *names = zoe_large_new0 (Name, most + 1);
  for (const ZoePath *path = other->all; path != end; path++)
    if (path->depth > 0 && names[path->label].text == NULL)
      names[path->label] = intern (paths, path->name);
  return names;
}

guint32 *
zoe_paths_merge (ZoePaths *paths, const ZoePaths *other)
{
  g_autofree Name *names = intern_labels (paths, other);
  guint32 *places = zoe_large_new0 (guint32, other->count + 1);

  for (guint32 i = 0, next = 0; i < other->count; next = places[i++] + 1) {
    const ZoePath *path = &other->all[i];
    const Name *name = &names[path->label];

    /* Runs of one program have their paths in much the same order. */
    if (path->depth == 0)
      places[i] = add_pool (paths, path->name, path->label);
    else if (next < paths->count && paths->all[next].parent == places[path->parent] &&
             paths->all[next].name == name->text)
      places[i] = next;
    else
      places[i] = zoe_paths_add_child (paths, places[path->parent], name->label, name->text);
  }
  return places;
}

gsize
zoe_paths_list_names (const ZoePaths *paths, guint32 path, char **names)
{
  const ZoePath *at = zoe_paths_get (paths, path);
  gsize count = MIN (at->depth, ZOE_PATH_MOST_NAMES);

  names[count] = NULL;
  for (gsize i = count; i > 0; at = zoe_paths_get (paths, at->parent))
    names[--i] = (char *) at->name;
  return count + 1;
}
