/* The pages that follow the Profiler in the bottom panel. */
#pragma once

#include "ui/lazy-page.h"

void zoe_pages_add (GtkStack *stack, ZoeView *view);
