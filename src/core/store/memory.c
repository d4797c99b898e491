#include "store/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#define WORTH_A_CALL (12 << 10)

void
zoe_memory_prepare (gpointer start, gsize size)
{
  if (size < WORTH_A_CALL)
    return;

  /* Before Linux 5.14 it fails, and the pages come as they are touched. */
  gsize before = (guintptr) start % (gsize) getpagesize ();
  madvise ((char *) start - before, before + size, MADV_POPULATE_WRITE);
}
