/* A table's tree as a flame graph, roots on top. It has the table's sheet and selection. */
#pragma once

#include "ui/pages/table.h"

#define ZOE_TYPE_FLAME (zoe_flame_get_type ())
G_DECLARE_FINAL_TYPE (ZoeFlame, zoe_flame, ZOE, FLAME, GtkWidget)

/* Returns the scrolled window that holds it. */
GtkWidget *zoe_flame_new (ZoeSheetTable *table);
