/* The facts of the selected zone. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

#define ZOE_TYPE_DETAILS (zoe_details_get_type ())
G_DECLARE_FINAL_TYPE (ZoeDetails, zoe_details, ZOE, DETAILS, AdwBin)

/* Call it once. */
void zoe_details_set_view (ZoeDetails *self, ZoeView *view);
