/* Gives each track the name that the threading module has for its thread. */
#pragma once

#include <Python.h>
#include <stdbool.h>

/* The default model would cost a call for each use in a loaded module. */
#define ZOE_PY_THREAD_LOCAL __thread __attribute__ ((tls_model ("initial-exec")))

extern ZOE_PY_THREAD_LOCAL uint8_t zoe_py_naming_tries_left;

bool zoe_py_thread_names_init (void);
void zoe_py_try_naming_thread (void);

/* The default no longer applies after this. Returns false with an exception. */
bool zoe_py_name_thread (PyObject *name);

static inline void
zoe_py_ensure_thread_name (void)
{
  if (__builtin_expect (zoe_py_naming_tries_left > 0, 0))
    zoe_py_try_naming_thread ();
}
