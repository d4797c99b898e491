/* Stands for a program's own C code, which the scenarios load with ctypes. */
#include <pthread.h>
#include <zoetrope.h>

typedef void (*Callback) (void);

void call_in_zone (Callback callback);
int call_on_new_thread (Callback callback);

void
call_in_zone (Callback callback)
{
  ZOE_ZONE ("Native");
  callback ();
}

/* Each call gets a Python thread state of its own. */
static void *
call_twice (void *callback)
{
  zoe_set_thread_name ("Native thread");
  call_in_zone (*(Callback *) callback);
  call_in_zone (*(Callback *) callback);
  return NULL;
}

int
call_on_new_thread (Callback callback)
{
  pthread_t thread;
  int failure = pthread_create (&thread, NULL, call_twice, &callback);

  return failure != 0 ? failure : pthread_join (thread, NULL);
}
