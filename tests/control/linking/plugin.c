/* A library with zones. BUILD names them, so that two builds can be told apart. */
#include <zoetrope.h>

void RUN (void);

__attribute__ ((constructor)) static void
on_load (void)
{
  ZOE_ZONE ("Load " BUILD);
}

__attribute__ ((destructor)) static void
on_unload (void)
{
  ZOE_ZONE ("Unload " BUILD);
}

void
RUN (void)
{
  ZOE_ZONE ("Run " BUILD);
#ifdef NAMES_AT_RUN_TIME
  zoe_begin ("Named " BUILD);
  zoe_end ("Named " BUILD);
#endif
}
