/* zoetrope._cuda: the calls of libzoetrope-cuda, on a capsule that frees the track when it goes. */
#include <Python.h>
#include <zoetrope-cuda.h>

#define CAPSULE "zoetrope._cuda.track"

static void
free_track (PyObject *capsule)
{
  zoe_cuda_free (PyCapsule_GetPointer (capsule, CAPSULE));
}

/* None stands for a track that has been closed. */
static int
to_track (PyObject *object, void *track)
{
  return object == Py_None || (*(void **) track = PyCapsule_GetPointer (object, CAPSULE)) != NULL;
}

static PyObject *
new_track (PyObject *module, PyObject *arguments)
{
  const char *name;
  PyObject *handle;

  if (!PyArg_ParseTuple (arguments, "sO!", &name, &PyLong_Type, &handle))
    return NULL;

  void *stream = PyLong_AsVoidPtr (handle);
  if (PyErr_Occurred ())
    return NULL;

  ZoeCuda *track = zoe_cuda_new (name, stream);
  if (track == NULL)
    return PyErr_Format (PyExc_RuntimeError,
                         "CUDA does not know stream %R: the driver is not loaded, or no context is current",
                         handle);

  PyObject *capsule = PyCapsule_New (track, CAPSULE, free_track);
  if (capsule == NULL)
    zoe_cuda_free (track);
  return capsule;
}

static PyObject *
begin (PyObject *module, PyObject *arguments)
{
  ZoeCuda *track = NULL;
  const char *name;

  if (!PyArg_ParseTuple (arguments, "O&s", to_track, &track, &name))
    return NULL;
  zoe_cuda_begin (track, name);
  Py_RETURN_NONE;
}

static PyObject *
set_frame (PyObject *module, PyObject *arguments)
{
  ZoeCuda *track = NULL;
  long long index;

  if (!PyArg_ParseTuple (arguments, "O&L", to_track, &track, &index))
    return NULL;
  zoe_cuda_set_frame (track, index);
  Py_RETURN_NONE;
}

static PyObject *
call_with_track (void (*function) (ZoeCuda *track), PyObject *capsule)
{
  ZoeCuda *track = NULL;

  if (!to_track (capsule, (void *) &track))
    return NULL;
  function (track);
  Py_RETURN_NONE;
}

static PyObject *
end (PyObject *module, PyObject *capsule)
{
  return call_with_track (zoe_cuda_end, capsule);
}

static PyObject *
collect (PyObject *module, PyObject *capsule)
{
  return call_with_track (zoe_cuda_collect, capsule);
}

static PyMethodDef methods[] = {
  { "new", new_track, METH_VARARGS },       { "begin", begin, METH_VARARGS }, { "end", end, METH_O },
  { "set_frame", set_frame, METH_VARARGS }, { "collect", collect, METH_O },   { NULL },
};

PyMODINIT_FUNC PyInit__cuda (void);

PyMODINIT_FUNC
PyInit__cuda (void)
{
  static PyModuleDef definition = { PyModuleDef_HEAD_INIT, "zoetrope._cuda", .m_methods = methods };
  return PyModule_Create (&definition);
}
