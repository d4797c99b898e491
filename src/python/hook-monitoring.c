/* Tracing from Python 3.12 on, where sys.monitoring reports the calls of all threads. */
#include "tracer.h"

#if PY_VERSION_HEX >= 0x030C0000

#define NO_TOOL (-1)

/* Ids 3 and 4 are set aside for no kind of tool, so cProfile and debuggers still get theirs. */
#define FIRST_TOOL 3
#define LAST_TOOL 4

static int tool = NO_TOOL;

static bool
succeeded (PyObject *result)
{
  Py_XDECREF (result);
  return result != NULL;
}

static PyObject *
unhook_if_idle (void)
{
  if (zoe_py_is_tracing || zoe_py_open_calls > 0)
    Py_RETURN_NONE;

  /* It is gone late in the interpreter's shutdown. */
  PyObject *monitoring = PySys_GetObject ("monitoring");
  if (monitoring == NULL || !succeeded (PyObject_CallMethod (monitoring, "set_events", "ii", tool, 0)))
    PyErr_Clear ();
  Py_RETURN_NONE;
}

static PyObject *
on_enter (PyObject *unused, PyObject *const *arguments, Py_ssize_t count)
{
  if (count == 0 || !PyCode_Check (arguments[0]))
    return PyErr_Format (PyExc_TypeError, "expected a code object");

  /* An untraced call needs an entry too, or its return could end a traced call of the same code. */
  if (zoe_py_is_tracing)
    zoe_py_trace_call ((PyCodeObject *) arguments[0], arguments[0]);
  else if (zoe_py_stack.calls > 0)
    zoe_py_stack_begin_call (NULL, arguments[0]);
  return unhook_if_idle ();
}

static PyObject *
on_leave (PyObject *unused, PyObject *const *arguments, Py_ssize_t count)
{
  if (count > 0)
    zoe_py_stack_end (arguments[0]);
  return unhook_if_idle ();
}

static PyMethodDef enter = { "on_enter", (PyCFunction) (void (*) (void)) on_enter, METH_FASTCALL };
static PyMethodDef leave = { "on_leave", (PyCFunction) (void (*) (void)) on_leave, METH_FASTCALL };

static const struct {
  const char *name;
  PyMethodDef *callback;
} events[] = {
  { "PY_START", &enter },  { "PY_RESUME", &enter }, { "PY_THROW", &enter },
  { "PY_RETURN", &leave }, { "PY_YIELD", &leave },  { "PY_UNWIND", &leave },
};

static bool
claim_tool (PyObject *monitoring)
{
  for (int id = FIRST_TOOL; id <= LAST_TOOL && tool == NO_TOOL; id++) {
    if (succeeded (PyObject_CallMethod (monitoring, "use_tool_id", "is", id, "zoetrope")))
      tool = id;
    PyErr_Clear ();
  }
  if (tool == NO_TOOL)
    PyErr_SetString (PyExc_RuntimeError, "other tools hold the spare ids of sys.monitoring");
  return tool != NO_TOOL;
}

/* Returns the event's bit, or -1 with an exception. */
static long
register_callback (PyObject *monitoring, const char *name, PyMethodDef *callback)
{
  PyObject *bits = PyObject_GetAttrString (monitoring, "events");
  PyObject *bit = bits != NULL ? PyObject_GetAttrString (bits, name) : NULL;
  long value = -1;

  if (bit != NULL && succeeded (PyObject_CallMethod (monitoring, "register_callback", "iON", tool, bit,
                                                     PyCFunction_New (callback, NULL))))
    value = PyLong_AsLong (bit);
  Py_XDECREF (bit);
  Py_XDECREF (bits);
  return value;
}

bool
zoe_py_install_hook (void)
{
  PyObject *monitoring = PySys_GetObject ("monitoring");
  long wanted = 0;

  if (monitoring == NULL) {
    PyErr_SetString (PyExc_RuntimeError, "lost sys.monitoring");
    return false;
  }
  if (!claim_tool (monitoring))
    return false;
  for (size_t i = 0; i < sizeof events / sizeof *events && wanted >= 0; i++)
    wanted |= register_callback (monitoring, events[i].name, events[i].callback);
  return wanted >= 0 && succeeded (PyObject_CallMethod (monitoring, "set_events", "il", tool, wanted));
}

#endif
