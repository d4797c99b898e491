/* plugin-host PATH ROUNDS PLUGIN...
 *
 * In each round it puts each plug-in at PATH in turn, as a rebuild would, then loads, runs and unloads it.
 * Built plainly it knows nothing of the collector, which the first plug-in brings in. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zoetrope.h>

static int
reload (const char *path, const char *build)
{
  unlink (path);
  void *plugin = symlink (build, path) == 0 ? dlopen (path, RTLD_LAZY | RTLD_LOCAL) : NULL;
  if (plugin == NULL) {
    puts (dlerror ());
    return 0;
  }

  ((void (*) (void)) dlsym (plugin, "run")) ();
  return dlclose (plugin) == 0;
}

/* The thread ends after the last unload, which is when a hook left in a plug-in would crash. */
static void *
reload_all (void *data)
{
  char **arguments = data;
  ZOE_ZONE ("Host");

  for (long rounds = strtol (arguments[2], NULL, 10); rounds > 0; rounds--)
    for (char **build = arguments + 3; *build != NULL; build++)
      if (!reload (arguments[1], *build))
        return NULL;
  return data;
}

int
main (int argc, char **argv)
{
  pthread_t thread;
  void *result = NULL;

  if (pthread_create (&thread, NULL, reload_all, argv) == 0)
    pthread_join (thread, &result);
  return result == NULL;
}
