/* Each is a ZoePageBuilder, in the file of its name unless a comment says otherwise. */
#pragma once

#include "ui/pages/page.h"

GtkWidget *zoe_call_tree_page_new (ZoeView *view);
GtkWidget *zoe_statistics_page_new (ZoeView *view);
GtkWidget *zoe_slow_frame_page_new (ZoeView *view);
GtkWidget *zoe_compare_page_new (ZoeView *view);
GtkWidget *zoe_frame_times_page_new (ZoeView *view);
GtkWidget *zoe_nodes_page_new (ZoeView *view);

/* events.c */
GtkWidget *zoe_counters_page_new (ZoeView *view);
GtkWidget *zoe_messages_page_new (ZoeView *view);
GtkWidget *zoe_locks_page_new (ZoeView *view);
