#include "report/paths.h"

#define FIRST_BITS 8

void
zoe_paths_init (ZoePaths *paths)
{
  *paths = (ZoePaths){ g_new0 (ZoePathSlot, 1 << FIRST_BITS), FIRST_BITS };
}

void
zoe_paths_clear (ZoePaths *paths)
{
  g_free (paths->slots);
}

guint32
zoe_paths_insert (ZoePaths *paths, guint64 key)
{
  gsize size = (gsize) 1 << paths->bits;

  if (paths->count > size / 3) {
    g_autofree ZoePathSlot *old = paths->slots;

    paths->slots = g_new0 (ZoePathSlot, 2 * size);
    paths->bits++;
    for (gsize i = 0; i < size; i++)
      if (old[i].is_used)
        *zoe_paths_find_slot (paths, old[i].key) = old[i];
  }
  *zoe_paths_find_slot (paths, key) = (ZoePathSlot){ key, paths->count, TRUE };
  return paths->count++;
}
