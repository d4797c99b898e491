/* One executable with the collector inside it, where the optimiser can see both sides. */
#include <pthread.h>
#include <stdlib.h>
#include <zoetrope.h>

#define THREADS 3
#define ZONES 100000

__attribute__ ((constructor)) static void
construct (void)
{
  zoe_set_thread_name ("Main");
  ZOE_ZONE ("Constructor");
}

__attribute__ ((destructor)) static void
destroy (void)
{
  ZOE_ZONE ("Destructor");
}

static void
say_goodbye (void)
{
  ZOE_ZONE ("At exit");
}

static void *
work (void *unused)
{
  for (int i = 0; i < ZONES; i++) {
    ZOE_ZONE ("Work");
    zoe_set_gpu_enabled (i & 1);
  }
  return NULL;
}

int
main (void)
{
  ZOE_FUNCTION ();
  pthread_t threads[THREADS];

  zoe_set_enabled (false);
  work (NULL);
  zoe_set_enabled (true);

  zoe_begin ("Threads");
  for (int i = 0; i < THREADS; i++)
    if (pthread_create (&threads[i], NULL, work, NULL) != 0)
      return 1;
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  zoe_end ("Threads");
  return atexit (say_goodbye);
}
