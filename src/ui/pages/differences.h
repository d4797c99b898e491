/* A comparison of runs, as a sheet. */
#pragma once

#include "io/session.h"
#include "ui/pages/page.h"

/* A page's inputs are these, each in a g_atomic_rc_box. */
typedef struct {
  char *name;
  ZoeSession *session;
  gboolean is_beside; /* on the side of the window's own capture */
} ZoeRun;

extern const ZoeSheetKind zoe_differences_kind;

/* The window's capture is on the new side, unless the page's value "swapped" is set. It also reads "skipped"
 * and "only-changes". */
ZoeSheet *zoe_differences_new (const ZoeQuestion *question, GCancellable *cancellable, GError **error);
