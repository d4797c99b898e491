#include "events.h"

#include "site.h"
#include "stack.h"

#define LEVEL_STEP 10 /* between those of the logging module */

/* For "O&": any str, as bytes that the caller releases with finish(). */
static int
to_text (PyObject *object, PyObject **bytes)
{
  if (object == NULL) {
    Py_CLEAR (*bytes);
    return 1;
  }
  *bytes = zoe_py_encode_name (object);
  return *bytes != NULL ? Py_CLEANUP_SUPPORTED : 0;
}

static PyObject *
finish (PyObject *bytes)
{
  Py_DECREF (bytes);
  Py_RETURN_NONE;
}

static PyObject *
frame (PyObject *module, PyObject *unused)
{
  zoe_py_ensure_thread_name ();
  zoe_frame ();
  Py_RETURN_NONE;
}

static PyObject *
marker (PyObject *module, PyObject *name)
{
  PyObject *bytes = zoe_py_encode_name (name);
  if (bytes == NULL)
    return NULL;

  zoe_py_ensure_thread_name ();
  zoe_marker (PyBytes_AS_STRING (bytes));
  return finish (bytes);
}

static PyObject *
message (PyObject *module, PyObject *arguments, PyObject *keywords)
{
  PyObject *text;
  int level = ZOE_LOG_INFO * LEVEL_STEP;

  if (!PyArg_ParseTupleAndKeywords (arguments, keywords, "O&|i:message", (char *[]){ "", "level", NULL },
                                    to_text, &text, &level))
    return NULL;

  zoe_py_ensure_thread_name ();
  zoe_message_sized ((ZoeLogLevel) (level / LEVEL_STEP), PyBytes_AS_STRING (text),
                     (size_t) PyBytes_GET_SIZE (text));
  return finish (text);
}

static PyObject *
sample_counter (PyObject *arguments, const char *format, void (*record) (const char *name, double value))
{
  PyObject *name;
  double value;

  if (!PyArg_ParseTuple (arguments, format, to_text, &name, &value))
    return NULL;

  zoe_py_ensure_thread_name ();
  record (PyBytes_AS_STRING (name), value);
  return finish (name);
}

static PyObject *
counter_set (PyObject *module, PyObject *arguments)
{
  return sample_counter (arguments, "O&d:counter_set", zoe_counter_set);
}

static PyObject *
counter_add (PyObject *module, PyObject *arguments)
{
  return sample_counter (arguments, "O&d:counter_add", zoe_counter_add);
}

static PyObject *
set_fact (PyObject *arguments, const char *format, void (*set) (const char *key, const char *value))
{
  PyObject *key, *value;

  if (!PyArg_ParseTuple (arguments, format, to_text, &key, to_text, &value))
    return NULL;

  set (PyBytes_AS_STRING (key), PyBytes_AS_STRING (value));
  Py_DECREF (key);
  return finish (value);
}

static PyObject *
counter_set_unit (PyObject *module, PyObject *arguments)
{
  return set_fact (arguments, "O&O&:counter_set_unit", zoe_counter_set_unit);
}

static PyObject *
set_info (PyObject *module, PyObject *arguments)
{
  return set_fact (arguments, "O&O&:set_info", zoe_set_info);
}

static PyObject *
put_async (PyObject *arguments, const char *format, void (*record) (const char *name, uint64_t id))
{
  PyObject *name;
  unsigned long long id;

  if (!PyArg_ParseTuple (arguments, format, to_text, &name, &id))
    return NULL;

  zoe_py_ensure_thread_name ();
  record (PyBytes_AS_STRING (name), id);
  return finish (name);
}

static PyObject *
async_begin (PyObject *module, PyObject *arguments)
{
  return put_async (arguments, "O&K:async_begin", zoe_async_begin);
}

static PyObject *
async_end (PyObject *module, PyObject *arguments)
{
  return put_async (arguments, "O&K:async_end", zoe_async_end);
}

static PyObject *
set_category_enabled (PyObject *module, PyObject *arguments)
{
  PyObject *category;
  int enabled;

  if (!PyArg_ParseTuple (arguments, "O&p:set_category_enabled", to_text, &category, &enabled))
    return NULL;

  zoe_set_category_enabled (PyBytes_AS_STRING (category), enabled);
  return finish (category);
}

static PyObject *
get_category_enabled (PyObject *module, PyObject *category)
{
  PyObject *bytes = zoe_py_encode_name (category);
  if (bytes == NULL)
    return NULL;

  bool enabled = zoe_get_category_enabled (PyBytes_AS_STRING (bytes));
  Py_DECREF (bytes);
  return PyBool_FromLong (enabled);
}

/* False for one too large for 64 bits. */
static bool
put_integer (ZoeZoneHandle zone, ZoeName key, PyObject *value)
{
  int overflow;
  long long integer = PyLong_AsLongLongAndOverflow (value, &overflow);
  unsigned long long natural = overflow != 0 ? PyLong_AsUnsignedLongLong (value) : 0;

  if (PyErr_Occurred () != NULL) {
    PyErr_Clear ();
    return false;
  }
  if (overflow == 0)
    zoe_argument_int (zone, key, integer);
  else
    zoe_argument_uint (zone, key, natural);
  return true;
}

/* Returns false with an exception. */
static bool
put_argument (ZoeZoneHandle zone, ZoeName key, PyObject *value)
{
  if (PyBool_Check (value)) {
    zoe_argument_bool (zone, key, value == Py_True);
  } else if (PyFloat_Check (value)) {
    zoe_argument_double (zone, key, PyFloat_AS_DOUBLE (value));
  } else if (!PyLong_Check (value) || !put_integer (zone, key, value)) {
    PyObject *text = PyObject_Str (value), *bytes = text != NULL ? zoe_py_encode_name (text) : NULL;

    Py_XDECREF (text);
    if (bytes == NULL)
      return false;
    zoe_argument_text_sized (zone, key, PyBytes_AS_STRING (bytes), (size_t) PyBytes_GET_SIZE (bytes));
    Py_DECREF (bytes);
  }
  return true;
}

static PyObject *
give_arguments (PyObject *module, PyObject *const *values, Py_ssize_t unnamed, PyObject *keys)
{
  ZoeZoneHandle zone = zoe_py_stack_find_innermost ();

  if (unnamed > 0)
    return PyErr_Format (PyExc_TypeError, "arguments() takes only keyword arguments");

  for (Py_ssize_t i = 0; zoe_zone_records (zone) && keys != NULL && i < PyTuple_GET_SIZE (keys); i++) {
    PyObject *key = zoe_py_encode_name (PyTuple_GET_ITEM (keys, i));
    bool is_put = key != NULL && put_argument (zone, zoe_name (PyBytes_AS_STRING (key)), values[i]);

    Py_XDECREF (key);
    if (!is_put)
      return NULL;
  }
  Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
  { "frame", frame, METH_NOARGS,
    "frame($module, /)\n--\n\nEnd a frame and start the next. The first call starts frame 0." },
  { "marker", marker, METH_O, "marker($module, name, /)\n--\n\nMark this moment on the thread's track." },
  { "counter_set", counter_set, METH_VARARGS,
    "counter_set($module, name, value, /)\n--\n\nRecord a counter's value." },
  { "counter_add", counter_add, METH_VARARGS,
    "counter_add($module, name, delta, /)\n--\n\nRecord a change in a counter." },
  { "counter_set_unit", counter_set_unit, METH_VARARGS,
    "counter_set_unit($module, name, unit, /)\n--\n\nSay what a counter counts." },
  { "message", (PyCFunction) (void (*) (void)) message, METH_VARARGS | METH_KEYWORDS,
    "message($module, text, /, level=20)\n--\n\nRecord a line of a log, at a level of the logging module." },
  { "arguments", (PyCFunction) (void (*) (void)) give_arguments, METH_FASTCALL | METH_KEYWORDS,
    "arguments($module, /, **values)\n--\n\nGive values to the innermost zone." },
  { "async_begin", async_begin, METH_VARARGS,
    "async_begin($module, name, id, /)\n--\n\nBegin a span that may end in another task or thread." },
  { "async_end", async_end, METH_VARARGS, "async_end($module, name, id, /)\n--\n\nEnd such a span." },
  { "set_info", set_info, METH_VARARGS,
    "set_info($module, key, value, /)\n--\n\nNote something about the capture, such as its scene." },
  { "set_category_enabled", set_category_enabled, METH_VARARGS,
    "set_category_enabled($module, category, enabled, /)\n--\n\nSwitch a category's zones, or with '*' "
    "all." },
  { "get_category_enabled", get_category_enabled, METH_O,
    "get_category_enabled($module, category, /)\n--\n\nWhether a category is on." },
  { NULL },
};

bool
zoe_py_events_init (PyObject *module)
{
  return PyModule_AddFunctions (module, functions) == 0;
}
