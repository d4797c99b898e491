/* Memory that is about to be filled. */
#pragma once

#include <glib.h>

/* Asks for all its pages at once, which takes a third less time than a fault for each. */
void zoe_memory_prepare (gpointer start, gsize size);

static inline gpointer
zoe_memory_new_prepared (gsize size)
{
  gpointer start = g_malloc (size);

  zoe_memory_prepare (start, size);
  return start;
}
