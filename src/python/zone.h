/* zoetrope.zone(), and the Zone type that it returns. */
#pragma once

#include <Python.h>
#include <stdbool.h>

bool zoe_py_zones_init (PyObject *module);
