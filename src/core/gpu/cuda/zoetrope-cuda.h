/* Zoetrope: time the work of a CUDA stream. Link with `pkg-config --libs zoetrope-cuda`.
 *
 * One thread at a time uses a ZoeCuda. No call waits for the stream's work or disturbs a graph capture, and
 * all accept a NULL ZoeCuda. */
#ifndef ZOETROPE_CUDA_H
#define ZOETROPE_CUDA_H

#include <zoetrope.h>

typedef struct ZoeCuda ZoeCuda;

struct CUstream_st; /* what both CUstream and cudaStream_t point to */

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* A track for a stream. NULL if the driver does not know it; a default stream needs a current context. */
ZOE_API ZoeCuda *zoe_cuda_new (const char *name, struct CUstream_st *stream);

/* Collects once more. Zones that are still running are counted as lost, so synchronize the stream first. */
ZOE_API void zoe_cuda_free (ZoeCuda *cuda);

/* Times the work that the rest of the scope puts on the stream. The name is a string literal. */
#define ZOE_CUDA_ZONE(cuda, name) ZOE_CUDA_SCOPE_ (cuda, "" name, __COUNTER__)

/* The same, with a name known only at run time. */
ZOE_API void zoe_cuda_begin (ZoeCuda *cuda, const char *name);
ZOE_API void zoe_cuda_begin_named (ZoeCuda *cuda, ZoeName name);
ZOE_API void zoe_cuda_end (ZoeCuda *cuda);

/* Takes the results that are ready. Call it once a frame. */
ZOE_API void zoe_cuda_collect (ZoeCuda *cuda);

/* Charges the zones that follow to an earlier frame, by its zoe_get_frame_index(). -1 is the one under way.
 */
ZOE_API void zoe_cuda_set_frame (ZoeCuda *cuda, int64_t index);

/* What follows serves the macro. */

/* Returns `cuda` if the zone needs zoe_cuda_end(), and otherwise NULL. */
ZOE_API ZoeCuda *zoe_cuda_begin_site (ZoeCuda *cuda, ZoeSite *site);

ZOE_INLINE void
zoe_cuda_scope_end (ZoeCuda *const *cuda)
{
  if (*cuda)
    zoe_cuda_end (*cuda);
}

#define ZOE_CUDA_SCOPE_(cuda, name, n)                                                                       \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_, n), name, 0, ZOE_NULL_, 0, ZOE_NULL_);                                     \
  ZoeCuda *const ZOE_JOIN (zoe_scope_, n) __attribute__ ((cleanup (zoe_cuda_scope_end), unused)) =           \
      zoe_cuda_begin_site (cuda, &ZOE_JOIN (zoe_site_, n))

#ifdef __cplusplus
}
#endif

#else /* ZOE_DISABLE */

#define zoe_cuda_new(name, stream) (ZOE_IGNORE_ (name), ZOE_IGNORE_ (stream), (ZoeCuda *) 0)
#define zoe_cuda_free(cuda) ZOE_IGNORE_ (cuda)
#define ZOE_CUDA_ZONE(cuda, name) (ZOE_IGNORE_ (cuda), ZOE_IGNORE_ ("" name))
#define zoe_cuda_begin(cuda, name) (ZOE_IGNORE_ (cuda), ZOE_IGNORE_ (name))
#define zoe_cuda_begin_named(cuda, name) (ZOE_IGNORE_ (cuda), ZOE_IGNORE_ (name))
#define zoe_cuda_end(cuda) ZOE_IGNORE_ (cuda)
#define zoe_cuda_collect(cuda) ZOE_IGNORE_ (cuda)
#define zoe_cuda_set_frame(cuda, index) (ZOE_IGNORE_ (cuda), ZOE_IGNORE_ (index))

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_CUDA_H */
