/* This reads threading's own table. current_thread() would register a dummy for a thread that is still
 * starting, and running any Python code here could swallow a KeyboardInterrupt. */
#include "thread-name.h"

#include "site.h"

/* A new thread makes about a dozen calls before it is in the table. */
ZOE_PY_THREAD_LOCAL uint8_t zoe_py_naming_tries_left = 64;

static PyObject *threads_by_id;
static bool is_embedded;

bool
zoe_py_thread_names_init (void)
{
  PyObject *threading = PyImport_ImportModule ("threading");
  if (threading == NULL)
    return false;

  PyObject *command_line = PySys_GetObject ("orig_argv");
  is_embedded = command_line == NULL || PyObject_IsTrue (command_line) != 1;
  threads_by_id = PyObject_GetAttrString (threading, "_active");
  Py_DECREF (threading);
  return threads_by_id != NULL;
}

bool
zoe_py_name_thread (PyObject *name)
{
  PyObject *bytes = zoe_py_encode_name (name);
  if (bytes == NULL)
    return false;

  zoe_py_naming_tries_left = 0;
  zoe_set_thread_name (PyBytes_AS_STRING (bytes));
  Py_DECREF (bytes);
  return true;
}

/* A thread that C code made keeps the name that C code gave it. */
static bool
is_foreign (PyObject *thread)
{
  const char *type = Py_TYPE (thread)->tp_name;
  return strcmp (type, "_DummyThread") == 0 || (is_embedded && strcmp (type, "_MainThread") == 0);
}

void
zoe_py_try_naming_thread (void)
{
  PyObject *id = PyLong_FromUnsignedLong (PyThread_get_thread_ident ());
  PyObject *thread = id != NULL ? PyDict_GetItem (threads_by_id, id) : NULL;

  zoe_py_naming_tries_left = thread != NULL ? 0 : zoe_py_naming_tries_left - 1;

  PyObject *name = thread != NULL && !is_foreign (thread) ? PyObject_GetAttrString (thread, "_name") : NULL;
  if (name != NULL)
    zoe_py_name_thread (name);
  Py_XDECREF (name);
  Py_XDECREF (id);
  PyErr_Clear ();
}
