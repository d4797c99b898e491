#pragma once

#include "store/frame-store.h"

#include <gtk/gtk.h>

/* Holds the progress of a file. If that is slow to load, the timeline of what has come so far goes above it.
 */
GtkWidget *zoe_preview_new (ZoeFrameStore *store, GtkWidget *progress);
