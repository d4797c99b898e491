#include "ui/workspace.h"

#include "store/text.h"
#include "ui/frame-picker.h"
#include "ui/holder.h"
#include "ui/pages/pages.h"
#include "ui/paned.h"
#include "ui/resources.h"
#include "ui/settings.h"
#include "ui/timeline/details.h"
#include "ui/timeline/timeline.h"

#include <glib/gi18n.h>

struct _ZoeWorkspace {
  AdwBin parent_instance;

  GtkPaned *paned;
  ZoeTimeline *timeline;
  ZoeDetails *details;
  GtkWidget *panel;
  GtkStack *stack;
  GtkWidget *range_button;
  GtkMenuButton *frames_button;
  GtkLabel *frames_label;

  ZoeView *view;
  gboolean is_laid_out;
  gboolean has_picture;
  guint revealing; /* a tick callback */
  guint frames_shown;
  guint preparing; /* an idle source */
};

G_DEFINE_FINAL_TYPE (ZoeWorkspace, zoe_workspace, ADW_TYPE_BIN)

static void
update_panel_bar (ZoeWorkspace *self)
{
  const char *marker = zoe_view_get_frame_marker (self->view);
  g_autofree char *name = marker ? zoe_printable (marker) : NULL;
  g_autofree char *label = marker ? g_strdup_printf (_ ("Frames: %s"), name)
                           : zoe_view_get_capture (self->view)->n_frames > 0 ? g_strdup (_ ("Frames"))
                                                                             : g_strdup (_ ("Choose Frames"));
  gtk_label_set_label (self->frames_label, label);
  gtk_widget_set_visible (self->range_button, zoe_view_get_range (self->view) != NULL);
}

static void
clear_range (ZoeWorkspace *self)
{
  zoe_view_set_range (self->view, NULL);
}

static void
build_frame_picker (GtkMenuButton *button, gpointer view)
{
  if (!gtk_menu_button_get_popover (button))
    gtk_menu_button_set_popover (button, zoe_frame_picker_new (view));
}

void
zoe_workspace_toggle_profiler (ZoeWorkspace *self)
{
  gboolean is_in_sight = gtk_widget_get_visible (self->panel) &&
                         g_str_equal (gtk_stack_get_visible_child_name (self->stack), "profiler");
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_stack_set_visible_child_name (self->stack, "profiler");
  gtk_widget_set_visible (self->panel, !is_in_sight);
}

void
zoe_workspace_show_page (ZoeWorkspace *self, guint index)
{
  GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->stack));
  for (; page; page = gtk_widget_get_next_sibling (page)) {
    if (gtk_stack_page_get_visible (gtk_stack_get_page (self->stack, page)) && index-- == 0) {
      gtk_stack_set_visible_child (self->stack, page);
      gtk_widget_set_visible (self->panel, TRUE);
      gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
      return;
    }
  }
}

void
zoe_workspace_search (ZoeWorkspace *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->timeline), "timeline.search", NULL);
}

void
zoe_workspace_pick_frames (ZoeWorkspace *self)
{
  gtk_widget_set_visible (self->panel, TRUE);
  gtk_menu_button_popup (self->frames_button);
}

void
zoe_workspace_save_layout (ZoeWorkspace *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self->paned));
  g_settings_set_boolean (zoe_settings_get (), "panel-visible", gtk_widget_get_visible (self->panel));
  if (height > 0)
    g_settings_set_double (zoe_settings_get (), "panel-share",
                           CLAMP (1 - (double) gtk_paned_get_position (self->paned) / height, 0, 1));
}

/* One step at a time: its tabs, its layout, the page that it opens with, and once it is in sight the
 * timeline's picture and the other pages. */
static gboolean
prepare (gpointer data)
{
  ZoeWorkspace *self = data;
  gboolean is_in_sight = gtk_widget_get_mapped (data);

  if (zoe_pages_add_next (self->stack, self->view))
    return G_SOURCE_CONTINUE;
  if (!self->is_laid_out) {
    zoe_widget_prepare (self);
    self->is_laid_out = TRUE;
    return G_SOURCE_CONTINUE;
  }
  if (is_in_sight && !self->has_picture) {
    self->has_picture = !zoe_timeline_prepare (self->timeline);
    return G_SOURCE_CONTINUE;
  }
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); page;
       page = is_in_sight ? gtk_widget_get_next_sibling (page) : NULL)
    if (gtk_stack_page_get_visible (gtk_stack_get_page (self->stack, page)) && zoe_lazy_page_prepare (page))
      return G_SOURCE_CONTINUE;
  self->preparing = 0;
  return G_SOURCE_REMOVE;
}

static void
start_preparing (ZoeWorkspace *self)
{
  if (!self->preparing)
    self->preparing = g_idle_add (prepare, self);
}

/* The frames in between are for a quick report. A live timeline is painted in every frame, so it comes last.
 */
static gboolean
reveal_next (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  ZoeWorkspace *self = ZOE_WORKSPACE (widget);
  gboolean has_timeline = gtk_widget_get_opacity (GTK_WIDGET (self->timeline)) > 0;
  gboolean has_page = gtk_widget_get_child_visible (GTK_WIDGET (self->stack));

  if (self->frames_shown++ % 2 == 0 || !self->has_picture)
    return G_SOURCE_CONTINUE;
  if (has_timeline || (!has_page && zoe_view_is_live (self->view))) {
    gtk_widget_set_child_visible (GTK_WIDGET (self->stack), TRUE);
    gtk_widget_queue_draw (self->panel); /* mapping a child does not */
  } else {
    gtk_widget_set_opacity (GTK_WIDGET (self->timeline), 1);
  }
  if (!has_timeline && !has_page)
    return G_SOURCE_CONTINUE;
  self->revealing = 0;
  return G_SOURCE_REMOVE;
}

static void
on_mapped (ZoeWorkspace *self)
{
  self->revealing = gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_next, NULL, NULL);
  start_preparing (self);
}

/* With no GPU, painting all of it anew takes more than a frame. So the timeline and the page come in
 * frames of their own. The timeline stays mapped, to take the focus. */
static void
conceal (ZoeWorkspace *self)
{
  if (self->revealing)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->revealing);
  self->revealing = self->frames_shown = 0;
  self->has_picture = FALSE;
  gtk_widget_set_child_visible (GTK_WIDGET (self->stack), FALSE);
  gtk_widget_set_opacity (GTK_WIDGET (self->timeline), 0);
}

ZoeWorkspace *
zoe_workspace_new (ZoeView *view)
{
  ZoeWorkspace *self = g_object_new (ZOE_TYPE_WORKSPACE, NULL);
  self->view = view; /* which the timeline keeps alive */
  zoe_timeline_set_view (self->timeline, view);
  zoe_details_set_view (self->details, view);

  gtk_widget_set_visible (self->panel, g_settings_get_boolean (zoe_settings_get (), "panel-visible"));
  gtk_menu_button_set_create_popup_func (self->frames_button, build_frame_picker, view, NULL);
  g_signal_connect_object (view, "changed", G_CALLBACK (update_panel_bar), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "range-changed", G_CALLBACK (update_panel_bar), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (on_mapped), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (conceal), NULL);
  conceal (self);
  update_panel_bar (self);
  start_preparing (self);
  return self;
}

static gboolean
zoe_workspace_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ZOE_WORKSPACE (widget)->timeline));
}

static void
zoe_workspace_dispose (GObject *object)
{
  g_clear_handle_id (&ZOE_WORKSPACE (object)->preparing, g_source_remove);
  G_OBJECT_CLASS (zoe_workspace_parent_class)->dispose (object);
}

static void
zoe_workspace_class_init (ZoeWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_workspace_dispose;
  widget_class->grab_focus = zoe_workspace_grab_focus;
  g_type_ensure (ZOE_TYPE_DETAILS);
  g_type_ensure (ZOE_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, paned);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, timeline);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, details);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, panel);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, stack);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, range_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, frames_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeWorkspace, frames_label);
  gtk_widget_class_bind_template_callback (widget_class, clear_range);
}

static void
zoe_workspace_init (ZoeWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  zoe_paned_divide (self->paned, g_settings_get_double (zoe_settings_get (), "panel-share"));
}
