/* Arrays that may run to hundreds of megabytes. In small pages, faults and misses in the TLB would cost more
 * than the work on them, so these ask for huge ones. They are freed with g_free(). */
#pragma once

#include <glib.h>

/* Items, which is about how many are dealt with while memory answers. */
#define ZOE_LOOK_AHEAD 16

#define ZOE_CACHE_LINE ((gsize) 64)

/* For a block from g_malloc() that has not been written to, or NULL. Returns it. */
gpointer zoe_large_advise (gpointer block);

#define zoe_large_new(type, count) ((type *) zoe_large_advise (g_new (type, (count))))
#define zoe_large_new0(type, count) ((type *) zoe_large_advise (g_new0 (type, (count))))

gpointer zoe_large_grow (gpointer items, gsize *capacity, gsize count, gsize item_size);

/* Makes room for `count` items, which may move them. */
#define zoe_large_reserve(items, capacity, count)                                                            \
  (G_UNLIKELY ((count) > (capacity))                                                                         \
       ? (void) ((items) = zoe_large_grow ((items), &(capacity), (count), sizeof *(items)))                  \
       : (void) 0)

/* GCC drops a call of a function that does no more than prefetch, unless it has inlined it first. */
__attribute__ ((always_inline)) static inline void
zoe_prefetch (gconstpointer start, gsize size)
{
  for (gsize at = 0; at < size; at += ZOE_CACHE_LINE)
    __builtin_prefetch ((const char *) start + at);
  if (size > 0)
    __builtin_prefetch ((const char *) start + size - 1);
}
