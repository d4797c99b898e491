/* Uses all of <zoetrope-gl.h>, as C or as C++. It prints how many of its arguments were evaluated. */
#include <stdio.h>
#include <zoetrope-gl.h>

static int evaluated;

static const char *
get_name (void)
{
  evaluated++;
  return "Name";
}

int
main (void)
{
  ZoeGl *gl = zoe_gl_new (get_name ());
  {
    ZOE_GL_ZONE (gl, "Outer");
    ZOE_GL_ZONE (gl, "In the same scope");
    zoe_gl_begin (gl, get_name ());
    zoe_gl_end (gl);
  }
  zoe_gl_collect (gl);
  zoe_gl_free (gl);
  return printf ("%d\n", evaluated) < 0;
}
