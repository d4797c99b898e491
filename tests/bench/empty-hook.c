/* A Python extension whose profile hook does nothing: what the interpreter charges any tracer. */
#include <Python.h>

static int
ignore (PyObject *unused, PyFrameObject *frame, int event, PyObject *argument)
{
  return 0;
}

static PyObject *
install (PyObject *module, PyObject *unused)
{
  PyEval_SetProfile (ignore, NULL);
  Py_RETURN_NONE;
}

static PyModuleDef definition = {
  .m_base = PyModuleDef_HEAD_INIT,
  .m_name = "empty_hook",
  .m_methods = (PyMethodDef[]){ { "install", install, METH_NOARGS }, { NULL } },
};

PyMODINIT_FUNC PyInit_empty_hook (void);

PyMODINIT_FUNC
PyInit_empty_hook (void)
{
  return PyModuleDef_Init (&definition);
}
