/* What is asked about running code at every zone. Python 3.11 will not change again, so there the answers
 * come straight from its structures, which saves several calls and the making of a frame object. */
#pragma once

#include <Python.h>

#if PY_VERSION_HEX < 0x030C0000
#include <internal/pycore_frame.h>

#define PyUnstable_Eval_RequestCodeExtraIndex _PyEval_RequestCodeExtraIndex
#define PyUnstable_Code_SetExtra _PyCode_SetExtra
#endif

/* The code that called this C function, borrowed, and the offset of the call in it. NULL if there is none. */
static inline PyCodeObject *
zoe_py_get_caller (int *offset)
{
#if PY_VERSION_HEX < 0x030C0000
  _PyInterpreterFrame *frame = PyThreadState_Get ()->cframe->current_frame;
  if (frame == NULL || _PyFrame_IsIncomplete (frame))
    return NULL;

  *offset = _PyInterpreterFrame_LASTI (frame) * (int) sizeof (_Py_CODEUNIT);
  return frame->f_code;
#else
  PyFrameObject *frame = PyEval_GetFrame ();
  if (frame == NULL || (*offset = PyFrame_GetLasti (frame)) < 0)
    return NULL;

  PyCodeObject *code = PyFrame_GetCode (frame);
  Py_DECREF (code);
  return code;
#endif
}

static inline void *
zoe_py_read_code_slot (PyCodeObject *code, Py_ssize_t slot)
{
#if PY_VERSION_HEX < 0x030C0000
  const struct {
    Py_ssize_t count;
    void *slots[];
  } *extra = code->co_extra;

  return extra != NULL && slot < extra->count ? extra->slots[slot] : NULL;
#else
  void *value = NULL;

  PyUnstable_Code_GetExtra ((PyObject *) code, slot, &value);
  return value;
#endif
}
