/* A page of the bottom panel that is built when it is first shown, unless it was built ahead. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

typedef GtkWidget *(*ZoePageBuilder) (ZoeView *view);

void zoe_lazy_page_add (GtkStack *stack, const char *name, const char *title, ZoePageBuilder build,
                        ZoeView *view);

/* Takes one step towards making such a page ready. Returns FALSE if none was left. */
gboolean zoe_lazy_page_prepare (GtkWidget *bin);
