#include "store/large.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((gsize) 2 << 20)
#define ALWAYS_MAPPED ((gsize) 32 << 20) /* by malloc(), which then grows a block without copying it */

gpointer
zoe_large_advise (gpointer block)
{
  gsize size = malloc_usable_size (block);

  if (size >= HUGE_PAGE) {
    gsize before = (guintptr) block % (gsize) getpagesize ();
    madvise ((char *) block - before, before + size, MADV_HUGEPAGE);
  }
  return block;
}

gpointer
zoe_large_grow (gpointer items, gsize *capacity, gsize count, gsize item_size)
{
  gsize size = *capacity * item_size;

  *capacity = MAX (count, 2 * *capacity);
  if (size >= ALWAYS_MAPPED || *capacity * item_size < HUGE_PAGE)
    return zoe_large_advise (g_realloc_n (items, *capacity, item_size));

  /* realloc() would copy it into small pages. */
  g_autofree gpointer old = items;
  items = zoe_large_advise (g_malloc_n (*capacity, item_size));
  return size > 0 ? memcpy (items, old, size) : items;
}
