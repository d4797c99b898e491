#include "store/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#define WORTH_A_CALL (12 << 10)
#define WORTH_A_MAPPING (96 << 10)
#define LEAST_REUSED (64 << 10)
#define MOST_REUSED (512 << 10) /* each spare has this room, of which only what was used is in memory */
#define MOST_SPARES 64

static GMutex spares_lock;
static gpointer spares[MOST_SPARES];
static guint n_spares;

void
zoe_memory_prepare (gpointer start, gsize size)
{
  if (size < WORTH_A_CALL)
    return;

  /* Before Linux 5.14 it fails, and the pages come as they are touched. */
  gsize before = (guintptr) start % (gsize) getpagesize ();
  madvise ((char *) start - before, before + size, MADV_POPULATE_WRITE);
}

gpointer
zoe_memory_new_lasting (gsize size)
{
  if (size < WORTH_A_MAPPING)
    return zoe_memory_new_prepared (size);

  gpointer start =
      mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  if (start == MAP_FAILED)
    g_error ("Cannot allocate %" G_GSIZE_FORMAT " bytes", size);
  return start;
}

void
zoe_memory_free_lasting (gpointer start, gsize size)
{
  if (size < WORTH_A_MAPPING)
    g_free (start);
  else
    munmap (start, size);
}

static void
return_spare (gpointer start)
{
  g_mutex_lock (&spares_lock);
  if (n_spares < MOST_SPARES)
    spares[n_spares++] = g_steal_pointer (&start);
  g_mutex_unlock (&spares_lock);
  g_free (start);
}

GBytes *
zoe_memory_new_passing (gsize size, guint8 **start)
{
  if (size < LEAST_REUSED || size > MOST_REUSED)
    return g_bytes_new_take (*start = g_malloc (size), size);

  g_mutex_lock (&spares_lock);
  *start = n_spares > 0 ? spares[--n_spares] : g_malloc (MOST_REUSED);
  g_mutex_unlock (&spares_lock);
  return g_bytes_new_with_free_func (*start, size, return_spare, *start);
}

void
zoe_memory_free_spares (void)
{
  g_mutex_lock (&spares_lock);
  while (n_spares > 0)
    g_free (spares[--n_spares]);
  g_mutex_unlock (&spares_lock);
}
