/* zoetrope._native, and its functions that control the collector. */
#include "events.h"
#include "tracer.h"
#include "zone.h"

static PyObject *
set_thread_name (PyObject *module, PyObject *name)
{
  return zoe_py_name_thread (name) ? Py_NewRef (Py_None) : NULL;
}

static PyObject *
now (PyObject *module, PyObject *unused)
{
  return PyLong_FromLongLong (zoe_now ());
}

static PyObject *
is_recording (PyObject *module, PyObject *unused)
{
  return PyBool_FromLong (zoe_zones_record ());
}

static PyObject *
listen_at (PyObject *address, const char *token)
{
  const char *text;
  if (!PyArg_Parse (address, "s:listen", &text))
    return NULL;

  PyThreadState *thread = PyEval_SaveThread ();
  int port = zoe_listen (text, token);
  PyEval_RestoreThread (thread);
  return port != 0 ? PyLong_FromLong (port) : PyErr_Format (PyExc_OSError, "cannot listen on %R", address);
}

static PyObject *
start_listening (PyObject *module, PyObject *arguments, PyObject *keywords)
{
  PyObject *given;
  const char *token = NULL;

  if (!PyArg_ParseTupleAndKeywords (arguments, keywords, "O|z:listen", (char *[]){ "address", "token", NULL },
                                    &given, &token))
    return NULL;

  PyObject *address = PyLong_Check (given) ? PyNumber_ToBase (given, 10) : Py_NewRef (given);
  PyObject *port = address != NULL ? listen_at (address, token) : NULL;
  Py_XDECREF (address);
  return port;
}

static PyObject *
output (PyObject *module, PyObject *path)
{
  PyObject *bytes;
  if (!PyUnicode_FSConverter (path, &bytes))
    return NULL;

  const char *text = PyBytes_AS_STRING (bytes);
  PyThreadState *thread = PyEval_SaveThread ();
  bool is_open = zoe_output (text);
  PyEval_RestoreThread (thread);
  Py_DECREF (bytes);
  return is_open ? Py_NewRef (Py_None) : PyErr_Format (PyExc_OSError, "cannot record to %R", path);
}

static PyObject *
flush (PyObject *module, PyObject *unused)
{
  PyThreadState *thread = PyEval_SaveThread ();
  zoe_flush ();
  PyEval_RestoreThread (thread);
  Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
  { "set_thread_name", set_thread_name, METH_O,
    "set_thread_name($module, name, /)\n--\n\nName this thread's track, in place of Python's name." },
  { "now", now, METH_NOARGS, "now($module, /)\n--\n\nReturn the time on a capture's axis, in nanoseconds." },
  { "is_recording", is_recording, METH_NOARGS, "is_recording($module, /)\n--\n\nWhether events are kept." },
  { "listen", (PyCFunction) (void (*) (void)) start_listening, METH_VARARGS | METH_KEYWORDS,
    "listen($module, /, address, token=None)\n--\n\n"
    "Start recording, and accept viewers at a port or at 'HOST:PORT'. Return the port." },
  { "output", output, METH_O, "output($module, path, /)\n--\n\nStart recording to a file." },
  { "flush", flush, METH_NOARGS,
    "flush($module, /)\n--\n\nWait until all that was recorded is in the file, and on its way to viewers." },
  { NULL },
};

static int
fill_module (PyObject *module)
{
  /* Slots of code objects are numbered by each interpreter, and ours are kept in globals. */
  if (PyInterpreterState_Get () != PyInterpreterState_Main ()) {
    PyErr_SetString (PyExc_ImportError, "zoetrope works only in the main interpreter");
    return -1;
  }
  return zoe_py_thread_names_init () && zoe_py_zones_init (module) && zoe_py_events_init (module) &&
                 zoe_py_tracer_init (module)
             ? 0
             : -1;
}

static PyModuleDef definition = {
  .m_base = PyModuleDef_HEAD_INIT,
  .m_name = "zoetrope._native",
  .m_methods = functions,
  .m_slots = (PyModuleDef_Slot[]){ { Py_mod_exec, fill_module }, { 0 } },
};

PyMODINIT_FUNC PyInit__native (void);

PyMODINIT_FUNC
PyInit__native (void)
{
  return PyModuleDef_Init (&definition);
}
