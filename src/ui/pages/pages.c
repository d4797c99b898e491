#include "ui/pages/pages.h"

#include "ui/pages/builders.h"

#include <glib/gi18n.h>

/* The pages that are there only when the capture has something for them. */
typedef struct {
  GtkStackPage *frames, *counters, *messages, *locks, *nodes;
  gsize sites_seen;
  gboolean has_locks;
} Extras;

static void
show_extras (GtkStack *stack, ZoeView *view)
{
  Extras *extras = g_object_get_data (G_OBJECT (stack), "extras");
  const ZoeCapture *capture = zoe_view_get_capture (view);

  for (; extras->sites_seen < capture->n_sites; extras->sites_seen++)
    extras->has_locks |= capture->sites[extras->sites_seen].waits == ZOE_WAITS_FOR_LOCK;
  gtk_stack_page_set_visible (extras->frames, capture->n_frames > 0);
  gtk_stack_page_set_visible (extras->counters, capture->totals.counters > 0);
  gtk_stack_page_set_visible (extras->messages, capture->totals.messages > 0);
  gtk_stack_page_set_visible (extras->locks, extras->has_locks);
  gtk_stack_page_set_visible (extras->nodes, capture->totals.node_events > 0);
}

static void
on_reset (GtkStack *stack)
{
  Extras *extras = g_object_get_data (G_OBJECT (stack), "extras");
  extras->sites_seen = 0;
  extras->has_locks = FALSE;
}

void
zoe_pages_add (GtkStack *stack, ZoeView *view)
{
  Extras *extras = g_new0 (Extras, 1);

  zoe_lazy_page_add (stack, "call-tree", _ ("Call Tree"), zoe_call_tree_page_new, view);
  zoe_lazy_page_add (stack, "statistics", _ ("Statistics"), zoe_statistics_page_new, view);
  zoe_lazy_page_add (stack, "slow-frame", _ ("Slow Frame"), zoe_slow_frame_page_new, view);
  zoe_lazy_page_add (stack, "compare", _ ("Compare"), zoe_compare_page_new, view);
  extras->frames =
      zoe_lazy_page_add (stack, "frame-times", _ ("Frame Times"), zoe_frame_times_page_new, view);
  extras->counters = zoe_lazy_page_add (stack, "counters", _ ("Counters"), zoe_counters_page_new, view);
  extras->messages = zoe_lazy_page_add (stack, "messages", _ ("Messages"), zoe_messages_page_new, view);
  extras->locks = zoe_lazy_page_add (stack, "locks", _ ("Locks"), zoe_locks_page_new, view);
  extras->nodes = zoe_lazy_page_add (stack, "nodes", _ ("Nodes"), zoe_nodes_page_new, view);

  g_object_set_data_full (G_OBJECT (stack), "extras", extras, g_free);
  g_signal_connect_object (view, "reset", G_CALLBACK (on_reset), stack, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "changed", G_CALLBACK (show_extras), stack, G_CONNECT_SWAPPED);
  show_extras (stack, view);
}
