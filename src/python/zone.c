#include "zone.h"

#include "light-method.h"
#include "site.h"
#include "stack.h"

#define INSTRUCTION_SIZE 2

/* Immutable: what is open lives in each thread's stack, so threads and recursive calls can share one. */
typedef struct {
  PyObject base;
  ZoeSite *site;
  PyObject *name;
  PyObject *category; /* as bytes, which the site points into, or NULL */
  PyObject *covers;   /* the code of the function that it is named after, or NULL */
} Zone;

static PyTypeObject zone_type;

/* In a code object's slot: for each instruction, the Zone that a zone() call there last gave, or NULL. */
typedef struct {
  Py_ssize_t count;
  PyObject *zones[];
} Places;

static Py_ssize_t zones_slot;

static PyObject *
zone_new (PyObject *name, PyObject *category, PyCodeObject *code, int line)
{
  Zone *zone = (Zone *) PyType_GenericAlloc (&zone_type, 0);
  if (zone == NULL)
    return NULL;

  /* An exact str refers to nothing, so no cycle can pass through a Zone. */
  zone->site = zoe_py_site_new (name, code, line);
  zone->name = zone->site != NULL ? PyUnicode_FromObject (name) : NULL;
  zone->category = Py_XNewRef (category);
  if (zone->name == NULL)
    Py_CLEAR (zone);
  else if (category != NULL)
    zone->site->category = PyBytes_AS_STRING (category);
  return (PyObject *) zone;
}

static void
zone_dealloc (PyObject *self)
{
  Zone *zone = (Zone *) self;

  PyMem_Free (zone->site);
  Py_XDECREF (zone->name);
  Py_XDECREF (zone->category);
  Py_XDECREF (zone->covers);
  Py_TYPE (self)->tp_free (self);
}

static PyObject *
zone_repr (PyObject *self)
{
  return PyUnicode_FromFormat ("zoetrope.zone(%R)", ((Zone *) self)->name);
}

static void
zone_enter (PyObject *self)
{
  Zone *zone = (Zone *) self;

  zoe_py_stack_begin_zone (zone->site, zone, zone->covers);
}

static void
zone_exit (PyObject *self)
{
  zoe_py_stack_end (self);
}

/* The wrappers are Python functions, since inspect, pickle and frameworks expect that. */
static PyObject *
decorate (PyObject *function, PyObject *name, PyObject *category)
{
  PyObject *module = PyImport_ImportModule ("zoetrope._decorator");
  if (module == NULL)
    return NULL;

  PyObject *wrapper =
      PyObject_CallMethod (module, "decorate", "OOO", function, name, category != NULL ? category : Py_None);
  Py_DECREF (module);
  return wrapper;
}

static PyObject *
zone_call (PyObject *self, PyObject *arguments, PyObject *keywords)
{
  PyObject *function;

  if (!PyArg_ParseTupleAndKeywords (arguments, keywords, "O:zone", (char *[]){ "", NULL }, &function))
    return NULL;
  return decorate (function, ((Zone *) self)->name, ((Zone *) self)->category);
}

static Places *
add_places (PyCodeObject *code)
{
  Places *places = PyMem_Calloc (1, sizeof *places + (size_t) Py_SIZE (code) * sizeof (PyObject *));

  if (places == NULL || PyUnstable_Code_SetExtra ((PyObject *) code, zones_slot, places) < 0) {
    PyMem_Free (places);
    PyErr_NoMemory ();
    return NULL;
  }
  places->count = Py_SIZE (code);
  return places;
}

static bool
is_alike (const Zone *zone, PyObject *name, PyObject *category)
{
  return (zone->name == name || PyUnicode_Compare (zone->name, name) == 0) &&
         (category == NULL || zone->category == NULL
              ? category == zone->category
              : strcmp (zone->site->category, PyBytes_AS_STRING (category)) == 0);
}

/* A literal name finds its site ready. A changing one replaces it, so names do not pile up. */
static PyObject *
zone_at (PyObject *name, PyObject *category, PyCodeObject *code, int offset)
{
  Places *places = zoe_py_read_code_slot (code, zones_slot);
  if (places == NULL && (places = add_places (code)) == NULL)
    return NULL;

  PyObject **place = &places->zones[offset / INSTRUCTION_SIZE];
  if (*place == NULL || !is_alike ((Zone *) *place, name, category)) {
    PyObject *zone = zone_new (name, category, code, PyCode_Addr2Line (code, offset));
    Py_XSETREF (*place, zone);
  }
  return Py_XNewRef (*place);
}

static PyObject *
zone_for_caller (PyObject *name_or_function, PyObject *category)
{
  if (!PyUnicode_Check (name_or_function))
    return decorate (name_or_function, Py_None, category);

  int offset;
  PyCodeObject *code = zoe_py_get_caller (&offset);
  return code != NULL ? zone_at (name_or_function, category, code, offset)
                      : zone_new (name_or_function, category, NULL, 0);
}

static PyObject *
make_zone (PyObject *module, PyObject *const *arguments, Py_ssize_t count, PyObject *keys)
{
  Py_ssize_t key_count = keys != NULL ? PyTuple_GET_SIZE (keys) : 0;

  if (count != 1 || key_count > 1 ||
      (key_count == 1 && PyUnicode_CompareWithASCIIString (PyTuple_GET_ITEM (keys, 0), "category") != 0))
    return PyErr_Format (PyExc_TypeError, "zone() takes a name or a function, and optionally category=");
  if (key_count == 0 || arguments[1] == Py_None)
    return zone_for_caller (arguments[0], NULL);

  PyObject *category = zoe_py_encode_name (arguments[1]);
  PyObject *zone = category != NULL ? zone_for_caller (arguments[0], category) : NULL;
  Py_XDECREF (category);
  return zone;
}

static PyObject *
make_function_zone (PyObject *module, PyObject *arguments)
{
  PyObject *name, *code, *given;

  if (!PyArg_ParseTuple (arguments, "UOO:function_zone", &name, &code, &given))
    return NULL;

  PyObject *category = PyBytes_Check (given) ? given : NULL;
  if (!PyCode_Check (code))
    return zone_new (name, category, NULL, 0);

  PyCodeObject *definition = (PyCodeObject *) code;
  PyObject *zone = zone_new (name, category, definition, definition->co_firstlineno);
  if (zone != NULL && PyUnicode_Compare (name, definition->co_qualname) == 0)
    ((Zone *) zone)->covers = Py_NewRef (code);
  return zone;
}

static PyTypeObject zone_type = {
  .ob_base = { PyObject_HEAD_INIT (NULL) 0 },
  .tp_name = "zoetrope.Zone",
  .tp_doc = "What zone(name) returns: a context manager and a decorator. Threads may share one.",
  .tp_basicsize = sizeof (Zone),
  .tp_flags = Py_TPFLAGS_DEFAULT,
  .tp_dealloc = zone_dealloc,
  .tp_repr = zone_repr,
  .tp_call = zone_call,
};

static PyMethodDef functions[] = {
  { "zone", (PyCFunction) (void (*) (void)) make_zone, METH_FASTCALL | METH_KEYWORDS,
    "zone($module, name_or_function, /, *, category=None)\n--\n\n"
    "Time a block or a function: `with zone(name):`, `@zone(name)` or `@zone`." },
  { "function_zone", make_function_zone, METH_VARARGS,
    "function_zone($module, name, code, category, /)\n--\n\nReturn a zone placed where the code is "
    "defined." },
  { NULL },
};

static void
release_places (void *data)
{
  Places *places = data;

  for (Py_ssize_t i = 0; places != NULL && i < places->count; i++)
    Py_XDECREF (places->zones[i]);
  PyMem_Free (places);
}

bool
zoe_py_zones_init (PyObject *module)
{
  zones_slot = zoe_py_claim_code_slot (release_places);
  return zones_slot >= 0 && PyModule_AddType (module, &zone_type) == 0 &&
         zoe_py_add_light_method (&zone_type, "__enter__", zone_enter) &&
         zoe_py_add_light_method (&zone_type, "__exit__", zone_exit) &&
         PyModule_AddFunctions (module, functions) == 0;
}
