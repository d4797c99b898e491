/* Reads Zoetrope's own export, whose hints say exactly what the capture held. See docs/export.md. Its events
 * are in the order that a composer wants, so nothing is staged. */
#pragma once

#include "io/import/staging.h"

/* For the first member of a file. Returns whether that says it is such an export. */
gboolean zoe_own_start (ZoeStaging *trace, ZoeString key, ZoeValue value);
void zoe_own_add_event (ZoeStaging *trace, const ZoeRawEvent *event);

/* Also after an error. */
void zoe_own_finish (ZoeStaging *trace);
