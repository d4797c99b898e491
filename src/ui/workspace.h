/* What a window shows of a capture: the timeline, the details, and beneath them the panel of pages. */
#pragma once

#include "ui/timeline/view.h"

#include <adwaita.h>

#define ZOE_TYPE_WORKSPACE (zoe_workspace_get_type ())
G_DECLARE_FINAL_TYPE (ZoeWorkspace, zoe_workspace, ZOE, WORKSPACE, AdwBin)

/* Giving it the focus gives that to the timeline. */
ZoeWorkspace *zoe_workspace_new (ZoeView *view);

/* Shows the Profiler, or hides the panel if the Profiler is already in sight. */
void zoe_workspace_toggle_profiler (ZoeWorkspace *self);

/* `index` counts the pages that have a tab, from 0. */
void zoe_workspace_show_page (ZoeWorkspace *self, guint index);
void zoe_workspace_search (ZoeWorkspace *self);
void zoe_workspace_pick_frames (ZoeWorkspace *self);
void zoe_workspace_save_layout (ZoeWorkspace *self);
