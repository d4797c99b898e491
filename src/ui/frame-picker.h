/* Lists the zones, markers and frame sets. Choosing one activates "win.reframe". */
#pragma once

#include "ui/timeline/view.h"

#include <gtk/gtk.h>

#define ZOE_TYPE_FRAME_PICKER (zoe_frame_picker_get_type ())
G_DECLARE_FINAL_TYPE (ZoeFramePicker, zoe_frame_picker, ZOE, FRAME_PICKER, GtkPopover)

GtkWidget *zoe_frame_picker_new (ZoeView *view);
