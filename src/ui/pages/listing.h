/* Which rows of a tree are expanded, by their ids, and so which are listed. */
#pragma once

#include "ui/pages/sheet.h"

typedef struct _ZoeExpansion ZoeExpansion;

ZoeExpansion *zoe_expansion_new (void);
ZoeExpansion *zoe_expansion_ref (ZoeExpansion *self);
void zoe_expansion_unref (ZoeExpansion *self);

/* For the main thread. The revision counts the changes. */
gboolean zoe_expansion_get (ZoeExpansion *self, const ZoeSheet *sheet, guint row);
void zoe_expansion_set (ZoeExpansion *self, const ZoeSheet *sheet, guint row, gboolean expanded);
guint zoe_expansion_get_revision (ZoeExpansion *self);

/* For any thread. Of the rows from one place in the order up to another, those that are not beneath a
 * collapsed one, as an array of guint. `order` is NULL for the sheet's own. */
GArray *zoe_expansion_list (ZoeExpansion *self, const ZoeSheet *sheet, const guint *order, guint from,
                            guint to);
