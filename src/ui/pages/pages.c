#include "ui/pages/pages.h"

#include "ui/pages/builders.h"
#include "ui/report-panel.h"

#include <glib/gi18n.h>

static const struct {
  const char *name;
  const char *title;
  ZoePageBuilder build;
} pages[] = {
  { "profiler", N_ ("Profiler"), zoe_report_panel_new },
  { "call-tree", N_ ("Call Tree"), zoe_call_tree_page_new },
  { "statistics", N_ ("Statistics"), zoe_statistics_page_new },
  { "slow-frame", N_ ("Slow Frame"), zoe_slow_frame_page_new },
  { "compare", N_ ("Compare"), zoe_compare_page_new },
  { "frame-times", N_ ("Frame Times"), zoe_frame_times_page_new },
  { "counters", N_ ("Counters"), zoe_counters_page_new },
  { "messages", N_ ("Messages"), zoe_messages_page_new },
  { "locks", N_ ("Locks"), zoe_locks_page_new },
  { "nodes", N_ ("Nodes"), zoe_nodes_page_new },
};

/* For the pages that are there only when the capture has something for them. */
typedef struct {
  gsize sites_seen;
  gboolean has_locks;
} Extras;

static void
offer (GtkStack *stack, const char *name, gboolean is_offered)
{
  gtk_stack_page_set_visible (gtk_stack_get_page (stack, gtk_stack_get_child_by_name (stack, name)),
                              is_offered);
}

static void
show_extras (GtkStack *stack, ZoeView *view)
{
  Extras *extras = g_object_get_data (G_OBJECT (stack), "extras");
  const ZoeCapture *capture = zoe_view_get_capture (view);

  for (; extras->sites_seen < capture->n_sites; extras->sites_seen++)
    extras->has_locks |= capture->sites[extras->sites_seen].waits == ZOE_WAITS_FOR_LOCK;
  offer (stack, "frame-times", capture->n_frames > 0);
  offer (stack, "counters", capture->totals.counters > 0);
  offer (stack, "messages", capture->totals.messages > 0);
  offer (stack, "locks", extras->has_locks);
  offer (stack, "nodes", capture->totals.node_events > 0);
}

static void
on_reset (GtkStack *stack)
{
  Extras *extras = g_object_get_data (G_OBJECT (stack), "extras");
  extras->sites_seen = 0;
  extras->has_locks = FALSE;
}

gboolean
zoe_pages_add_next (GtkStack *stack, ZoeView *view)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++) {
    if (!gtk_stack_get_child_by_name (stack, pages[i].name)) {
      zoe_lazy_page_add (stack, pages[i].name, _ (pages[i].title), pages[i].build, view);
      return TRUE;
    }
  }
  if (g_object_get_data (G_OBJECT (stack), "extras"))
    return FALSE;

  g_object_set_data_full (G_OBJECT (stack), "extras", g_new0 (Extras, 1), g_free);
  g_signal_connect_object (view, "reset", G_CALLBACK (on_reset), stack, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "changed", G_CALLBACK (show_extras), stack, G_CONNECT_SWAPPED);
  show_extras (stack, view);
  return TRUE;
}
