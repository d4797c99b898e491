/* The baseline for a command on a small capture: it only loads the same libraries. */
#include "io/session.h"

#include <pango/pangocairo.h>

static const volatile GCallback used[] = { (GCallback) zoe_session_new,
                                           (GCallback) pango_cairo_create_layout };

int
main (void)
{
  return used[0] == NULL;
}
