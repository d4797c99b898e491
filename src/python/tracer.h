/* A zone for every Python call.
 *
 * Whether a call records is decided at its start, so after tracing stops a hook stays in place until the
 * calls that it began have returned. Ending them early would cut through any C zone open inside them. */
#pragma once

#include "site.h"
#include "stack.h"

/* The GIL guards these. */
extern bool zoe_py_is_tracing;
extern Py_ssize_t zoe_py_call_site_slot;

/* Stands in the slot of code that gets no zone. */
extern ZoeSite zoe_py_hidden_site;

bool zoe_py_tracer_init (PyObject *module);

/* Never raises: out of memory, it gives the hidden site. */
ZoeSite *zoe_py_add_call_site (PyCodeObject *code);

/* Makes every thread, present and future, report its calls. Each version of Python has its own way. Returns
 * false with an exception. */
bool zoe_py_install_hook (void);

/* The return is reported with zoe_py_stack_end(). */
static inline void
zoe_py_trace_call (PyCodeObject *code, const void *owner)
{
  ZoeSite *site = zoe_py_read_code_slot (code, zoe_py_call_site_slot);
  if (__builtin_expect (site == NULL, 0))
    site = zoe_py_add_call_site (code);

  bool is_wanted = site != &zoe_py_hidden_site && !zoe_py_stack_covers (code);
  zoe_py_stack_begin_call (is_wanted ? site : NULL, owner);
}
