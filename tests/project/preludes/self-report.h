#include <self/collection.h>
#include <self/flat.h>
#include <self/monitor.h>
#include <self/reporter.h>

#define load_level() ((void) 0)

static GError *error;
