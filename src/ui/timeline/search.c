#include "ui/timeline/search.h"

#include "ui/timeline/chore.h"
#include "ui/timeline/describe.h"

#include <glib/gi18n.h>

#define MOST_STEPS_TO_COME 4 /* so that it stops soon after a held key is let go */
#define REFRESH_MS 1000      /* between searches of a capture that grows */

struct _ZoeSearch {
  AdwBin parent_instance;

  ZoeView *view;
  GtkEditable *entry;
  GtkLabel *status;

  GCancellable *finding;
  gboolean is_stepping; /* that is what it is doing */
  int steps_to_come;    /* asked for meanwhile; negative for backwards */
  guint refresh;        /* a timeout */
  ZoeCapture *counted;  /* the snapshot of the last count that was started */
  ZoeHighlight highlight;
  guint64 count;
  gboolean has_current; /* these three are of the match last stepped to */
  ZoePick current;
  guint64 position;
};

G_DEFINE_FINAL_TYPE (ZoeSearch, zoe_search, ADW_TYPE_BIN)

static void
forget_highlight (ZoeSearch *self)
{
  g_clear_pointer (&self->highlight.sites, g_bytes_unref);
  g_clear_pointer (&self->highlight.hits, g_array_unref);
}

static void
show_status (ZoeSearch *self)
{
  g_autofree char *count = zoe_format_count (self->count), *position = zoe_format_count (self->position + 1);
  /* Translators: the number of a match, and how many there are. */
  g_autofree char *text = self->has_current
                              ? g_strdup_printf (_ ("%s of %s"), position, count)
                              : g_strdup_printf (ngettext ("%s match", "%s matches", self->count), count);
  gtk_label_set_text (self->status, self->count > 0 ? text : _ ("No matches"));
}

static void
on_found (gpointer owner, gpointer data)
{
  ZoeSearch *self = owner;
  ZoeMatches *matches = data;
  if (matches->error) {
    self->has_current = FALSE;
    gtk_label_set_text (self->status, matches->error->message);
    return;
  }

  if (matches->wants_count) {
    forget_highlight (self);
    self->highlight = (ZoeHighlight){ g_steal_pointer (&matches->highlight.sites),
                                      g_steal_pointer (&matches->highlight.hits) };
    self->count = matches->count;
    g_signal_emit_by_name (self, "changed");
  }
  if (matches->has_found) {
    self->position = matches->wants_count ? matches->position
                                          : (self->position + self->count + matches->direction) % self->count;
    self->has_current = TRUE;
    self->current = matches->found;
    zoe_view_reveal (self->view, &matches->found);
  }
  show_status (self);

  int direction = matches->has_found ? ZOE_COMPARE (self->steps_to_come, 0) : 0;
  self->steps_to_come = direction ? self->steps_to_come - direction : 0;
  if (direction)
    zoe_search_step (self, direction);
}

/* It goes on from the selection while that is in view, and otherwise from the view's edge. */
void
zoe_search_step (ZoeSearch *self, int direction)
{
  static const ZoeChoreKind kind = { zoe_matches_find, on_found, zoe_matches_free };
  const char *typed = gtk_editable_get_text (self->entry),
             *text = *typed ? typed : zoe_view_get_highlight (self->view);
  if (!text)
    return;
  if (self->finding && self->is_stepping) {
    self->steps_to_come = CLAMP (self->steps_to_come + direction, -MOST_STEPS_TO_COME, MOST_STEPS_TO_COME);
    return;
  }

  ZoeCapture *capture = zoe_view_get_capture (self->view);
  ZoeMatches *matches = zoe_matches_new (capture, text, !*typed);
  const ZoePick *pick = zoe_view_get_selection (self->view);
  ZoeSpan span = zoe_view_get_span (self->view);
  gboolean goes_on = pick && pick->kind == ZOE_PICK_EVENT && pick->found.zone.end >= span.start &&
                     pick->found.zone.start <= span.end;

  self->is_stepping = direction != 0;
  matches->direction = direction;
  matches->from =
      goes_on ? *pick : zoe_matches_before (direction < 0 ? span.end + 1 : span.start, ZOE_ANY_TRACK);
  matches->wants_count = direction == 0 || capture != self->counted || self->finding || !goes_on ||
                         !self->has_current || zoe_matches_compare (pick, &self->current) != 0;
  if (!matches->wants_count)
    matches->highlight.sites = g_bytes_ref (self->highlight.sites);
  else if (direction != 0)
    gtk_label_set_text (self->status, _ ("Searching…"));

  g_clear_pointer (&self->counted, zoe_capture_unref);
  self->counted = zoe_capture_ref (capture);
  zoe_chore_start (&self->finding, &kind, self, matches);
}

static void
stop (ZoeSearch *self)
{
  zoe_chore_cancel (&self->finding);
  g_clear_handle_id (&self->refresh, g_source_remove);
  g_clear_pointer (&self->counted, zoe_capture_unref);
  self->has_current = FALSE;
  self->steps_to_come = 0;
}

/* The old highlight stays until the new is found, so that typing does not flash. */
static void
start_over (ZoeSearch *self)
{
  stop (self);
  zoe_search_step (self, 0);
  gtk_label_set_text (self->status, self->finding ? _ ("Searching…") : "");
  if (!self->finding) {
    forget_highlight (self);
    g_signal_emit_by_name (self, "changed");
  }
}

static void
on_reset (ZoeSearch *self)
{
  forget_highlight (self);
  start_over (self);
}

static void on_view_changed (ZoeSearch *self);

static void
on_refresh (gpointer data)
{
  ZoeSearch *self = data;
  self->refresh = 0;
  if (self->finding)
    on_view_changed (self);
  else
    zoe_search_step (self, 0);
}

/* A live capture never stops growing, so it is read again only for new names, and at each step. */
static void
on_view_changed (ZoeSearch *self)
{
  const ZoeCapture *capture = zoe_view_get_capture (self->view);
  if (self->counted && !self->refresh &&
      (zoe_view_is_live (self->view) ? self->counted->n_sites != capture->n_sites : self->counted != capture))
    self->refresh = g_timeout_add_once (REFRESH_MS, on_refresh, self);
}

void
zoe_search_set_view (ZoeSearch *self, ZoeView *view)
{
  self->view = g_object_ref (view);
  g_signal_connect_swapped (view, "reset", G_CALLBACK (on_reset), self);
  g_signal_connect_swapped (view, "highlight-changed", G_CALLBACK (start_over), self);
  g_signal_connect_swapped (view, "changed", G_CALLBACK (on_view_changed), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (start_over), self);
}

void
zoe_search_open (ZoeSearch *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

gboolean
zoe_search_close (ZoeSearch *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;

  gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (self)));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  gtk_editable_set_text (self->entry, "");
  return TRUE;
}

const ZoeHighlight *
zoe_search_get_highlight (ZoeSearch *self)
{
  return self->highlight.sites ? &self->highlight : NULL;
}

static void
step_on (ZoeSearch *self)
{
  zoe_search_step (self, 1);
}

static void
step_back (ZoeSearch *self)
{
  zoe_search_step (self, -1);
}

static gboolean
on_shift_enter (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  step_back (ZOE_SEARCH (widget));
  return TRUE;
}

static void
add_button (ZoeSearch *self, GtkBox *box, const char *icon, const char *label, GCallback callback)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label, "focus-on-click", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_swapped (button, "clicked", callback, self);
  gtk_box_append (box, button);
}

static void
zoe_search_dispose (GObject *object)
{
  ZoeSearch *self = ZOE_SEARCH (object);
  stop (self);
  forget_highlight (self);
  if (self->view) {
    g_signal_handlers_disconnect_by_data (self->view, self);
    g_signal_handlers_disconnect_by_data (self->entry, self);
  }
  g_clear_object (&self->view);
  G_OBJECT_CLASS (zoe_search_parent_class)->dispose (object);
}

static void
zoe_search_class_init (ZoeSearchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = zoe_search_dispose;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_SEARCH);
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Return, GDK_SHIFT_MASK, on_shift_enter,
                                NULL);
  g_signal_new ("changed", ZOE_TYPE_SEARCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_search_init (ZoeSearch *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  const char *prompt = _ ("Find zones, markers and messages");

  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", prompt, "max-width-chars", 36, NULL);
  self->status = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                               PANGO_ELLIPSIZE_END, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, prompt, -1);
  gtk_widget_add_css_class (GTK_WIDGET (self->status), "numeric");
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (step_on), self);
  g_signal_connect_swapped (self->entry, "next-match", G_CALLBACK (step_on), self);
  g_signal_connect_swapped (self->entry, "previous-match", G_CALLBACK (step_back), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (zoe_search_close), self);

  gtk_box_append (box, GTK_WIDGET (self->entry));
  add_button (self, box, "go-previous-symbolic", _ ("Previous Match"), G_CALLBACK (step_back));
  add_button (self, box, "go-next-symbolic", _ ("Next Match"), G_CALLBACK (step_on));
  gtk_box_append (box, GTK_WIDGET (self->status));
  add_button (self, box, "window-close-symbolic", _ ("Close Search"), G_CALLBACK (zoe_search_close));
  gtk_widget_add_css_class (GTK_WIDGET (box), "toolbar");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
