#include "site.h"

PyObject *
zoe_py_encode_name (PyObject *name)
{
  if (!PyUnicode_Check (name))
    return PyErr_Format (PyExc_TypeError, "a name must be a str, not %s", Py_TYPE (name)->tp_name);
  return PyUnicode_AsEncodedString (name, "utf-8", "backslashreplace");
}

static ZoeSite *
copy_site (const char *name, const char *file, int line)
{
  size_t name_size = strlen (name) + 1, file_size = strlen (file) + 1;
  ZoeSite *site = PyMem_Malloc (sizeof *site + name_size + file_size);

  if (site == NULL) {
    PyErr_NoMemory ();
    return NULL;
  }

  char *text = (char *) (site + 1);
  *site = (ZoeSite){
    .name = memcpy (text, name, name_size),
    .file = memcpy (text + name_size, file, file_size),
    .line = line > 0 ? (uint32_t) line : 0,
    .gate = ZOE_FIRST_GATE_,
  };
  return site;
}

ZoeSite *
zoe_py_site_new (PyObject *name, const PyCodeObject *code, int line)
{
  PyObject *name_bytes = zoe_py_encode_name (name);
  if (name_bytes == NULL)
    return NULL;

  PyObject *file_bytes = code != NULL ? zoe_py_encode_name (code->co_filename) : PyBytes_FromString ("");
  ZoeSite *site = NULL;

  if (file_bytes != NULL)
    site = copy_site (PyBytes_AS_STRING (name_bytes), PyBytes_AS_STRING (file_bytes), line);
  Py_XDECREF (file_bytes);
  Py_DECREF (name_bytes);
  return site;
}

Py_ssize_t
zoe_py_claim_code_slot (freefunc release)
{
  Py_ssize_t slot = PyUnstable_Eval_RequestCodeExtraIndex (release);

  if (slot < 0)
    PyErr_SetString (PyExc_ImportError, "other extensions have taken every slot of code objects");
  return slot;
}
