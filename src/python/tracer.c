#include "tracer.h"

bool zoe_py_is_tracing;
Py_ssize_t zoe_py_call_site_slot;
ZoeSite zoe_py_hidden_site;

static void
release_site (void *site)
{
  if (site != &zoe_py_hidden_site)
    PyMem_Free (site);
}

ZoeSite *
zoe_py_add_call_site (PyCodeObject *code)
{
  ZoeSite *site = zoe_py_site_new (code->co_qualname, code, code->co_firstlineno);

  if (site != NULL && PyUnstable_Code_SetExtra ((PyObject *) code, zoe_py_call_site_slot, site) == 0)
    return site;
  PyMem_Free (site);
  PyErr_Clear ();
  return &zoe_py_hidden_site;
}

static PyObject *
start_tracing (PyObject *module, PyObject *unused)
{
  if (!zoe_py_install_hook ())
    return NULL;
  zoe_py_is_tracing = true;
  Py_RETURN_NONE;
}

static PyObject *
stop_tracing (PyObject *module, PyObject *unused)
{
  zoe_py_is_tracing = false;
  Py_RETURN_NONE;
}

static PyObject *
is_tracing (PyObject *module, PyObject *unused)
{
  return PyBool_FromLong (zoe_py_is_tracing);
}

static PyObject *
hide (PyObject *module, PyObject *function)
{
  PyObject *code = PyFunction_GetCode (function);

  if (code == NULL)
    return NULL;
  if (PyUnstable_Code_SetExtra (code, zoe_py_call_site_slot, &zoe_py_hidden_site) < 0)
    return PyErr_NoMemory ();
  return Py_NewRef (function);
}

static PyMethodDef functions[] = {
  { "start_tracing", start_tracing, METH_NOARGS,
    "start_tracing($module, /)\n--\n\nGive every Python call from now on a zone, on all threads." },
  { "stop_tracing", stop_tracing, METH_NOARGS,
    "stop_tracing($module, /)\n--\n\nTrace no new calls. Those under way end when they return." },
  { "is_tracing", is_tracing, METH_NOARGS, "is_tracing($module, /)\n--\n\nWhether new calls are traced." },
  { "hide", hide, METH_O, "hide($module, function, /)\n--\n\nKeep a function's own calls out of traces." },
  { NULL },
};

bool
zoe_py_tracer_init (PyObject *module)
{
  zoe_py_call_site_slot = zoe_py_claim_code_slot (release_site);
  return zoe_py_call_site_slot >= 0 && PyModule_AddFunctions (module, functions) == 0;
}
