/* Brings the collector in with dlopen(), as a program with an instrumented plug-in does. */
#include <dlfcn.h>
#include <stdio.h>

int
main (int argc, char **argv)
{
  for (int i = 0; i < 3; i++) {
    void *library = dlopen (argv[1], RTLD_LAZY);
    if (library == NULL) {
      puts (dlerror ());
      return 1;
    }

    void (*marker) (const char *) = (void (*) (const char *)) dlsym (library, "zoe_marker");
    marker ("Loaded");
    dlclose (library);
  }
  return 0;
}
