/* The bar that finds zones, markers and messages. While it is empty, it finds the view's highlighted name
 * instead.
 *
 * Signals:
 *   "changed"   what is highlighted */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

#define ZOE_TYPE_SEARCH (zoe_search_get_type ())
G_DECLARE_FINAL_TYPE (ZoeSearch, zoe_search, ZOE, SEARCH, AdwBin)

/* Call it once. */
void zoe_search_set_view (ZoeSearch *self, ZoeView *view);

void zoe_search_open (ZoeSearch *self);

/* Returns FALSE if it was not open. The focus goes to its parent. */
gboolean zoe_search_close (ZoeSearch *self);

/* Selects the next match, or the previous for -1. */
void zoe_search_step (ZoeSearch *self, int direction);

/* NULL for none. It lasts until the main loop next runs. */
const ZoeHighlight *zoe_search_get_highlight (ZoeSearch *self);
