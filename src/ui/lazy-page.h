/* A page of the bottom panel that costs nothing until it is first shown. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

typedef GtkWidget *(*ZoePageBuilder) (ZoeView *view);

/* Hide the returned page while the capture has nothing for it. */
GtkStackPage *zoe_lazy_page_add (GtkStack *stack, const char *name, const char *title, ZoePageBuilder build,
                                 ZoeView *view);
