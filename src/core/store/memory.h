/* Memory with fewer page faults, which would otherwise take a fifth of the time that loading does. */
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

/* For what is kept long. A large block lies apart from the heap, so it leaves the heap's warm pages to what
 * comes and goes, and is the system's again once it is freed. */
gpointer zoe_memory_new_lasting (gsize size);
void zoe_memory_free_lasting (gpointer start, gsize size);

/* For what is soon freed, on any thread, and then wanted again. malloc() would give its pages back each time.
 * The caller fills it at `start`. */
GBytes *zoe_memory_new_passing (gsize size, guint8 **start);
void zoe_memory_free_spares (void);
