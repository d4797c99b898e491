/* Tracing on Python 3.11, where each thread has a profile hook of its own. */
#include "tracer.h"

#if PY_VERSION_HEX < 0x030C0000

#include <sched.h>

static PyObjectArenaAllocator next_allocator;

static int
on_event (PyObject *unused, PyFrameObject *frame, int event, PyObject *argument)
{
  if (event == PyTrace_RETURN) {
    zoe_py_stack_end (frame);
  } else if (event == PyTrace_CALL && zoe_py_is_tracing) {
    zoe_py_trace_call (frame->f_frame->f_code, frame);
  } else if (event == PyTrace_CALL && zoe_py_stack.calls > 0) {
    /* Otherwise its return would search the whole stack. */
    zoe_py_stack_begin_call (NULL, frame);
  }

  if (!zoe_py_is_tracing && zoe_py_stack.calls == 0)
    PyThreadState_Get ()->c_profilefunc = NULL;
  return 0;
}

/* PyEval_SetProfile() serves only the calling thread, and runs audit hooks, which an allocator must not. */
static void
hook_thread (PyThreadState *thread)
{
  if (thread->c_profilefunc != NULL)
    return;

  /* Leaving makes the interpreter look at the hook again. */
  PyThreadState_EnterTracing (thread);
  thread->c_profilefunc = on_event;
  PyThreadState_LeaveTracing (thread);
}

/* Nothing announces a new thread, and threading.setprofile() misses those made by _thread or by C code. But
 * each takes its stack of frames from this allocator, with the GIL held, just before its first call. */
static void *
allocate_arena (void *context, size_t size)
{
  PyThreadState *thread = _PyThreadState_UncheckedGet ();

  if (zoe_py_is_tracing && thread != NULL && thread->datastack_chunk == NULL &&
      thread->interp == PyInterpreterState_Main ())
    hook_thread (thread);
  return next_allocator.alloc (context, size);
}

/* Another profiler is about to take this thread's hook, and with it the returns that we wait for. */
static int
on_audit (const char *event, PyObject *arguments, void *unused)
{
  if (strcmp (event, "sys.setprofile") == 0)
    zoe_py_stack_end_calls ();
  return 0;
}

static bool
watch_interpreter (void)
{
  if (next_allocator.alloc != NULL)
    return true;
  if (PySys_AddAuditHook (on_audit, NULL) < 0)
    return false;

  PyObject_GetArenaAllocator (&next_allocator);
  PyObjectArenaAllocator ours = next_allocator;
  ours.alloc = allocate_arena;
  PyObject_SetArenaAllocator (&ours);
  return true;
}

/* C code adds a thread without the GIL, and puts it at the head of the list before linking the rest. */
static PyThreadState *
first_thread (void)
{
  PyThreadState *thread = PyInterpreterState_ThreadHead (PyInterpreterState_Main ());

  while (!__atomic_load_n (&thread->_initialized, __ATOMIC_ACQUIRE))
    sched_yield ();
  return thread;
}

bool
zoe_py_install_hook (void)
{
  Py_tracefunc present = PyThreadState_Get ()->c_profilefunc;

  if (present != NULL && present != on_event) {
    PyErr_SetString (PyExc_RuntimeError, "another profiler is active on this thread");
    return false;
  }
  if (!watch_interpreter ())
    return false;
  for (PyThreadState *thread = first_thread (); thread != NULL; thread = PyThreadState_Next (thread))
    hook_thread (thread);
  return true;
}

#endif
