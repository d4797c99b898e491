/* Zoetrope: a GPU track from your own timestamps, for any API. Link with `pkg-config --libs zoetrope-gpu`.
 *
 * One thread at a time uses a ZoeGpu, and all calls accept NULL. */
#ifndef ZOETROPE_GPU_H
#define ZOETROPE_GPU_H

#include <zoetrope.h>

/* Stamps are numbered below this, so the numbers can index your own queries. */
#define ZOE_GPU_STAMP_COUNT 16384

typedef struct ZoeGpu ZoeGpu;

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* A track for a counter that wraps after `bits`. NULL unless those are 16 to 64 and a tick has a length. */
ZOE_API ZoeGpu *zoe_gpu_new (const char *name, unsigned bits, double ns_per_tick);

/* Collects once more. Zones that still lack a result are counted as lost. */
ZOE_API void zoe_gpu_free (ZoeGpu *gpu);

/* Call these as you record the commands. Each returns the number of a stamp to write there, or -1 for none.
 */
ZOE_API int zoe_gpu_begin (ZoeGpu *gpu, const char *name);
ZOE_API int zoe_gpu_begin_named (ZoeGpu *gpu, ZoeName name);
ZOE_API int zoe_gpu_end (ZoeGpu *gpu);

/* Gives a stamp's result, in any order. 0 says that there will be none. */
ZOE_API void zoe_gpu_set_stamp (ZoeGpu *gpu, int stamp, uint64_t ticks);

/* The counter read `ticks` at zoe_now() `ns`, to within `error_ns`. Give one about once a second, or zones
 * are placed by an estimate. */
ZOE_API void zoe_gpu_calibrate (ZoeGpu *gpu, uint64_t ticks, int64_t ns, int64_t error_ns);

/* The counter was disturbed: every zone that has not been collected is lost. */
ZOE_API void zoe_gpu_report_disjoint (ZoeGpu *gpu);

/* Sends the zones that have their results. Call it once a frame. */
ZOE_API void zoe_gpu_collect (ZoeGpu *gpu);

/* Charges the zones that follow to an earlier frame, by its zoe_get_frame_index(). -1 is the one under way.
 */
ZOE_API void zoe_gpu_set_frame (ZoeGpu *gpu, int64_t index);

#ifdef __cplusplus
}
#endif

#else /* ZOE_DISABLE */

#define zoe_gpu_new(name, bits, ns_per_tick) (ZOE_IGNORE_3_ (name, bits, ns_per_tick), (ZoeGpu *) 0)
#define zoe_gpu_free(gpu) ZOE_IGNORE_ (gpu)
#define zoe_gpu_begin(gpu, name) ZOE_RESULT_ (int, -1, ZOE_IGNORE_2_ (gpu, name))
#define zoe_gpu_begin_named(gpu, name) ZOE_RESULT_ (int, -1, ZOE_IGNORE_2_ (gpu, name))
#define zoe_gpu_end(gpu) ZOE_RESULT_ (int, -1, ZOE_IGNORE_ (gpu))
#define zoe_gpu_set_stamp(gpu, stamp, ticks) ZOE_IGNORE_3_ (gpu, stamp, ticks)
#define zoe_gpu_calibrate(gpu, ticks, ns, error_ns) (ZOE_IGNORE_ (gpu), ZOE_IGNORE_3_ (ticks, ns, error_ns))
#define zoe_gpu_report_disjoint(gpu) ZOE_IGNORE_ (gpu)
#define zoe_gpu_collect(gpu) ZOE_IGNORE_ (gpu)
#define zoe_gpu_set_frame(gpu, index) ZOE_IGNORE_2_ (gpu, index)

#endif /* ZOE_DISABLE */
#endif /* ZOETROPE_GPU_H */
