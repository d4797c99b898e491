/* The pages of the bottom panel. */
#pragma once

#include "ui/lazy-page.h"

/* One at a time, since each new tab waits for the display server. Returns FALSE if nothing was left to do. */
gboolean zoe_pages_add_next (GtkStack *stack, ZoeView *view);
