/* Python's text and code objects, as the collector's names and sites. */
#pragma once

#include "code.h"

#include <zoetrope.h>

/* Returns UTF-8 bytes for any str, with lone surrogates escaped. Anything else is a TypeError. */
PyObject *zoe_py_encode_name (PyObject *name);

/* One block that holds its own text, for PyMem_Free(). With no code, the site has no file. */
ZoeSite *zoe_py_site_new (PyObject *name, const PyCodeObject *code, int line);

/* Claims a pointer in every code object, which is released with the object. A table keyed by address would
 * give a dead object's name to the next one there. Returns -1 with an exception if none is left. */
Py_ssize_t zoe_py_claim_code_slot (freefunc release);
