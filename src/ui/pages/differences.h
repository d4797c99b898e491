/* A comparison of runs, as a sheet. */
#pragma once

#include "ui/pages/page.h"

extern const ZoeSheetKind zoe_differences_kind;

/* The page's inputs are of ZoeComparedRun, and the first is the window's own capture. That is on the new
 * side, unless the page's value "swapped" is set. It also reads "skipped" and "only-changes". */
ZoeSheet *zoe_differences_new (const ZoeQuestion *question, GCancellable *cancellable, GError **error);
