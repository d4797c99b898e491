/* libzoetrope-malloc.so: preloaded, it charges the malloc family to the zone that is open. The work is left
 * to the allocator that the program would have had. Sizes are those of whole blocks, since a free knows no
 * other. */
#include "collector/platform.h"
#include "collector/zoetrope.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

static struct {
  void *(*malloc) (size_t);
  void *(*calloc) (size_t, size_t);
  void *(*realloc) (void *, size_t);
  void *(*memalign) (size_t, size_t);
  void *(*aligned_alloc) (size_t, size_t);
  void *(*valloc) (size_t);
  void *(*pvalloc) (size_t);
  int (*posix_memalign) (void **, size_t, size_t);
  void (*free) (void *);
} next;

/* An allocator may build one of its calls on another, and only the outer one counts. */
static ZOE_THREAD_LOCAL volatile bool is_inside;

#define FIND(name) (next.name = (__typeof__ (next.name)) dlsym (RTLD_NEXT, #name))

/* The first call comes before there is a second thread, since creating one allocates. Some versions of
 * dlsym() allocate too, and get by when that fails. */
static bool
find_allocator (void)
{
  static volatile bool is_finding;

  if (is_finding)
    return false;

  is_finding = true;
  FIND (malloc);
  FIND (calloc);
  FIND (realloc);
  FIND (memalign);
  FIND (aligned_alloc);
  FIND (valloc);
  FIND (pvalloc);
  FIND (posix_memalign);
  FIND (free);
  is_finding = false;
  return true;
}

static bool
is_ready (void)
{
  return __builtin_expect (next.free != NULL, 1) || find_allocator ();
}

/* Returns whether this call counts. */
static bool
enter (void)
{
  if (!zoe_zones_record () || is_inside)
    return false;
  is_inside = true;
  return true;
}

static void *
leave (bool counts, void *allocated)
{
  if (counts && allocated != NULL)
    zoe_allocated (malloc_usable_size (allocated));
  if (counts)
    is_inside = false;
  return allocated;
}

#define DEFINE_ALLOCATOR(name, parameters, arguments)                                                        \
  ZOE_API void *name parameters                                                                              \
  {                                                                                                          \
    if (!is_ready ())                                                                                        \
      return NULL;                                                                                           \
    bool counts = enter ();                                                                                  \
    return leave (counts, next.name arguments);                                                              \
  }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved ones */
/* clang-format off */
DEFINE_ALLOCATOR (malloc, (size_t size), (size))
DEFINE_ALLOCATOR (calloc, (size_t count, size_t size), (count, size))
DEFINE_ALLOCATOR (memalign, (size_t alignment, size_t size), (alignment, size))
DEFINE_ALLOCATOR (aligned_alloc, (size_t alignment, size_t size), (alignment, size))
DEFINE_ALLOCATOR (valloc, (size_t size), (size))
DEFINE_ALLOCATOR (pvalloc, (size_t size), (size))
/* clang-format on */

ZOE_API int
posix_memalign (void **block, size_t alignment, size_t size)
{
  if (!is_ready ())
    return ENOMEM;

  bool counts = enter ();
  int failure = next.posix_memalign (block, alignment, size);
  leave (counts, failure == 0 ? *block : NULL);
  return failure;
}

/* It is a free and an allocation, unless it fails. */
ZOE_API void *
realloc (void *block, size_t size)
{
  if (!is_ready ())
    return NULL;

  bool counts = enter ();
  size_t old_size = counts && block != NULL ? malloc_usable_size (block) : 0;
  void *moved = next.realloc (block, size);

  if (old_size > 0 && (moved != NULL || size == 0))
    zoe_freed (old_size);
  return leave (counts, moved);
}

ZOE_API void
free (void *block)
{
  if (block == NULL || !is_ready ())
    return;

  bool counts = enter ();
  if (counts)
    zoe_freed (malloc_usable_size (block));
  next.free (block);
  leave (counts, NULL);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

__attribute__ ((constructor)) static void
on_load (void)
{
  zoe_set_info ("allocations", "malloc");
}
