/* Zones that are open when a collection is taken. Until such a zone ends, a tree shows its children's time in
 * its place. This takes that back once the zone comes whole, in a collection that lacks those children. */
#pragma once

#include "report/tree.h"

typedef struct _ZoeStraddlers ZoeStraddlers;

ZoeStraddlers *zoe_straddlers_new (void);
void zoe_straddlers_free (ZoeStraddlers *straddlers);

/* After a collection's capture has been added to the aggregate. */
void zoe_straddlers_settle (ZoeStraddlers *straddlers, const ZoeCapture *capture, ZoeAggregate *aggregate);
