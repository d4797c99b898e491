#include "light-method.h"

#include <stddef.h>

typedef struct {
  PyObject base;
  vectorcallfunc call;
  void (*run) (PyObject *self);
  PyTypeObject *type;
  PyObject *self; /* NULL for the one in the type */
} Method;

static PyTypeObject method_type;

static PyObject *
call (PyObject *callable, PyObject *const *arguments, size_t count, PyObject *keys)
{
  const Method *method = (Method *) callable;

  if (method->self == NULL && (PyVectorcall_NARGS (count) == 0 || !Py_IS_TYPE (arguments[0], method->type)))
    return PyErr_Format (PyExc_TypeError, "this method needs a %s", method->type->tp_name);
  method->run (method->self != NULL ? method->self : arguments[0]);
  Py_RETURN_NONE;
}

static PyObject *
method_new (PyTypeObject *type, void (*run) (PyObject *self), PyObject *self)
{
  Method *method = PyObject_New (Method, &method_type);

  if (method != NULL) {
    method->call = call;
    method->run = run;
    method->type = type;
    method->self = Py_XNewRef (self);
  }
  return (PyObject *) method;
}

static PyObject *
bind (PyObject *descriptor, PyObject *self, PyObject *type)
{
  const Method *method = (Method *) descriptor;

  if (self == NULL || method->self != NULL || !Py_IS_TYPE (self, method->type))
    return Py_NewRef (descriptor);
  return method_new (method->type, method->run, self);
}

static void
dealloc (PyObject *method)
{
  Py_XDECREF (((Method *) method)->self);
  PyObject_Free (method);
}

static PyTypeObject method_type = {
  .ob_base = { PyObject_HEAD_INIT (NULL) 0 },
  .tp_name = "zoetrope.method",
  .tp_basicsize = sizeof (Method),
  .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL,
  .tp_vectorcall_offset = offsetof (Method, call),
  .tp_call = PyVectorcall_Call,
  .tp_descr_get = bind,
  .tp_dealloc = dealloc,
};

bool
zoe_py_add_light_method (PyTypeObject *type, const char *name, void (*run) (PyObject *self))
{
  PyObject *method = PyType_Ready (&method_type) == 0 ? method_new (type, run, NULL) : NULL;
  bool is_added = method != NULL && PyDict_SetItemString (type->tp_dict, name, method) == 0;

  Py_XDECREF (method);
  PyType_Modified (type);
  return is_added;
}
