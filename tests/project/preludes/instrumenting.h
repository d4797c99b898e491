#include <zoetrope.h>

#define running() (zoe_get_frame_index () < 3)
#define step_bodies() ((void) 0)

static struct {
  const char *title;
  ZoeName zone_name;
} * system;
