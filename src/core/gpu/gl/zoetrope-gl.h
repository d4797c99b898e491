/* Zoetrope: time the GPU's work in an OpenGL or OpenGL ES context. Link with
 * `pkg-config --libs zoetrope-gl`.
 *
 * Make every call with that context current. None waits for the GPU, and all accept a NULL ZoeGl. */
#ifndef ZOETROPE_GL_H
#define ZOETROPE_GL_H

#include <zoetrope.h>

typedef struct ZoeGl ZoeGl;

#ifndef ZOE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* A track for the current context. NULL if that has no timestamp queries. */
ZOE_API ZoeGl *zoe_gl_new (const char *name);

/* Renames the track, until its first zone. */
ZOE_API void zoe_gl_set_name (ZoeGl *gl, const char *name);

/* Collects once more. Zones that are still running are counted as lost, so call glFinish() first. */
ZOE_API void zoe_gl_free (ZoeGl *gl);

/* Times the GL commands in the rest of the scope. The name is a string literal. */
#define ZOE_GL_ZONE(gl, name) ZOE_GL_SCOPE_ (gl, "" name, __COUNTER__)

/* The same, with a name known only at run time. */
ZOE_API void zoe_gl_begin (ZoeGl *gl, const char *name);
ZOE_API void zoe_gl_begin_named (ZoeGl *gl, ZoeName name);
ZOE_API void zoe_gl_end (ZoeGl *gl);

/* Takes the results that are ready. Call it once a frame, after the swap. */
ZOE_API void zoe_gl_collect (ZoeGl *gl);

/* Charges the zones that follow to an earlier frame, by its zoe_get_frame_index(). -1 is the one under way.
 */
ZOE_API void zoe_gl_set_frame (ZoeGl *gl, int64_t index);

/* Reading GL_GPU_DISJOINT_EXT clears it, so a program that reads it too makes both of these calls: the first
 * tells of what the library saw and cleared, and the second passes in what the program saw. */
ZOE_API bool zoe_gl_take_disjoint (ZoeGl *gl);
ZOE_API void zoe_gl_report_disjoint (ZoeGl *gl);

/* What follows serves the macro. */

ZOE_API void zoe_gl_begin_site (ZoeGl *gl, ZoeSite *site);

ZOE_INLINE ZoeGl *
zoe_gl_scope_begin (ZoeGl *gl, ZoeSite *site)
{
  if (!__atomic_load_n (&zoe_recording_gpu, __ATOMIC_ACQUIRE))
    gl = 0;
  if (gl)
    zoe_gl_begin_site (gl, site);
  return gl;
}

ZOE_INLINE void
zoe_gl_scope_end (ZoeGl *const *gl)
{
  if (*gl)
    zoe_gl_end (*gl);
}

#define ZOE_GL_SCOPE_(gl, name, n)                                                                           \
  ZOE_SITE_ (ZOE_JOIN (zoe_site_, n), name, 0, ZOE_NULL_, 0, ZOE_NULL_);                                     \
  ZoeGl *const ZOE_JOIN (zoe_scope_, n) __attribute__ ((cleanup (zoe_gl_scope_end), unused)) =               \
      zoe_gl_scope_begin (gl, &ZOE_JOIN (zoe_site_, n))

#ifdef __cplusplus
}
#endif

#else /* ZOE_DISABLE */

#define zoe_gl_new(name) (ZOE_IGNORE_ (name), (ZoeGl *) 0)
#define zoe_gl_set_name(gl, name) (ZOE_IGNORE_ (gl), ZOE_IGNORE_ (name))
#define zoe_gl_free(gl) ZOE_IGNORE_ (gl)
#define ZOE_GL_ZONE(gl, name) (ZOE_IGNORE_ (gl), ZOE_IGNORE_ ("" name))
#define zoe_gl_begin(gl, name) (ZOE_IGNORE_ (gl), ZOE_IGNORE_ (name))
#define zoe_gl_begin_named(gl, name) (ZOE_IGNORE_ (gl), ZOE_IGNORE_ (name))
#define zoe_gl_set_frame(gl, index) (ZOE_IGNORE_ (gl), ZOE_IGNORE_ (index))
#define zoe_gl_take_disjoint(gl) ZOE_RESULT_ (bool, false, ZOE_IGNORE_ (gl))
#define zoe_gl_report_disjoint(gl) ZOE_IGNORE_ (gl)
#define zoe_gl_end(gl) ZOE_IGNORE_ (gl)
#define zoe_gl_collect(gl) ZOE_IGNORE_ (gl)

#endif /* ZOE_DISABLE */

#if defined(ZOE_TRACY) && !defined(ZOE_DISABLE)
#include <zoetrope-gl-to-tracy.h>
#endif

#endif /* ZOETROPE_GL_H */
