/* Opens a zone's source file. Its path comes from a capture, so it is only ever handed to the user's
 * application for plain text, and only if it is a regular file. */
#pragma once

#include "store/capture.h"

#include <gtk/gtk.h>

/* What goes wrong is shown as a toast in the widget's window. */
void zoe_editor_open (GtkWidget *widget, const ZoeSiteInfo *site);
