/* Methods for `with`, which binds two at every use. Binding a built-in one makes an object that the garbage
 * collector tracks, and costs more than a zone. */
#pragma once

#include <Python.h>
#include <stdbool.h>

/* The method ignores its arguments, and returns None. The type is ready. Returns false with an exception. */
bool zoe_py_add_light_method (PyTypeObject *type, const char *name, void (*run) (PyObject *self));
