#include "api.h"

static const Api *const apis[] = {
  &api_gl,
  &api_cuda,
#ifdef HAS_VULKAN
  &api_vulkan,
#endif
};

const Api *
api_open (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (apis); i++) {
    if (!g_str_equal (name, apis[i]->name))
      continue;

    const char *device = apis[i]->open ();
    if (device == NULL) {
      g_printerr ("No %s device with timestamps was found\n", name);
      return NULL;
    }
    g_print ("%s on %s\n", name, device);
    return apis[i];
  }
  g_printerr ("This build has no API named %s\n", name);
  return NULL;
}
