/* Fibers that change thread at every yield, inside zones of each kind. It is linked with the collector's
 * sources at -O2 with LTO, where a compiler is most free to keep the address of a thread's variables. */
#include <pthread.h>
#include <semaphore.h>
#include <ucontext.h>
#include <zoetrope.h>

#define FIBERS 8
#define JOBS 200
#define STEPS 5
#define RUNS (JOBS * STEPS + 1)

typedef struct {
  ucontext_t context;
  ucontext_t scheduler;
  ZoeFiber *fiber;
  char stack[64 << 10];
} Task;

static Task tasks[FIBERS];
static sem_t ready[2];

static void
work (int index)
{
  Task *task = &tasks[index];

  for (int job = 0; job < JOBS; job++) {
    ZOE_ZONE ("Job");

    for (int step = 0; step < STEPS; step++) {
      zoe_begin ("Step");
      {
        ZOE_ZONE_IN ("Scheduling", "Yield");
        swapcontext (&task->context, &task->scheduler);
        ZOE_ARGS (ZOE_INT ("step", step));
      }
      zoe_end ("Step");
    }
  }
}

/* Each thread takes every other run of each task. */
static void *
schedule (void *turn)
{
  int side = (int) ((sem_t *) turn - ready);

  for (int run = side; run < RUNS; run += 2) {
    for (Task *task = tasks; task < tasks + FIBERS; task++) {
      sem_wait (turn);
      zoe_begin ("Run");
      zoe_fiber_enter (task->fiber);
      swapcontext (&task->scheduler, &task->context);
      zoe_fiber_leave ();
      zoe_end ("Run");
      sem_post (&ready[1 - side]);
    }
  }
  return NULL;
}

static void
start_task (int index)
{
  Task *task = &tasks[index];

  task->fiber = zoe_fiber_new ("Fiber");
  getcontext (&task->context);
  task->context.uc_stack = (stack_t){ .ss_sp = task->stack, .ss_size = sizeof task->stack };
  task->context.uc_link = &task->scheduler;
  makecontext (&task->context, (void (*) (void)) work, 1, index);
}

int
main (void)
{
  pthread_t other;

  sem_init (&ready[0], 0, FIBERS);
  sem_init (&ready[1], 0, 0);
  for (int i = 0; i < FIBERS; i++)
    start_task (i);
  if (pthread_create (&other, NULL, schedule, &ready[1]) != 0)
    return 1;
  schedule (&ready[0]);
  return pthread_join (other, NULL);
}
