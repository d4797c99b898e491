/* The module's functions for all that is recorded other than zones. */
#pragma once

#include <Python.h>
#include <stdbool.h>

bool zoe_py_events_init (PyObject *module);
