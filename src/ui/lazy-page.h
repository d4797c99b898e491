/* A page of the bottom panel that is built when it is first shown, unless it was built ahead. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

typedef GtkWidget *(*ZoePageBuilder) (ZoeView *view);

/* Hide the returned page while the capture has nothing for it. */
GtkStackPage *zoe_lazy_page_add (GtkStack *stack, const char *name, const char *title, ZoePageBuilder build,
                                 ZoeView *view);

/* Takes the child of such a page. Returns FALSE if it was built already. */
gboolean zoe_lazy_page_build (GtkWidget *bin);
