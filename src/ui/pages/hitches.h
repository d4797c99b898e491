/* The capture's hitches, grouped by cause: the second half of the Slow Frame page. */
#pragma once

#include "ui/pages/page.h"

GtkWidget *zoe_hitches_page_new (ZoeView *view);

/* For a ZoeCause. */
char *zoe_name_cause (const ZoeSheet *sheet, gconstpointer row);
guint64 zoe_identify_cause (gconstpointer row);
