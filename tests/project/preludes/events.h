#include <pthread.h>
#include <ucontext.h>
#include <zoetrope.h>

#define cull_scene() 3
#define take_job() ((void) 0)

static const char *path;
static size_t size, count;
static void *job;
static bool is_wanted;
static ucontext_t scheduler;

static struct {
  ZoeFiber *fiber;
  ucontext_t context;
} * task;

static struct {
  uint64_t id;
  const char *name;
} * node;

#ifdef __cplusplus
#include <mutex>
#else
static pthread_mutex_t mutex;
#endif
