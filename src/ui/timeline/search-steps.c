/* The finding, counting and stepping that the search bar asks for. */
#include "ui/chore.h"
#include "ui/timeline/describe.h"
#include "ui/timeline/search-private.h"

#include <glib/gi18n.h>

#define MOST_STEPS_TO_COME 4 /* so that it stops soon after a held key is let go */
#define PATIENCE_MS 5        /* a step that is quicker does not disturb the count */
#define REFRESH_MS 1000      /* between searches of a capture that grows */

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
  g_autofree char *text = self->has_current && self->has_position
                              ? g_strdup_printf (_ ("%s of %s"), position, count)
                              : g_strdup_printf (ngettext ("%s match", "%s matches", self->count), count);
  gtk_label_set_text (self->status, self->count > 0 ? text : _ ("No matches"));
}

static void
say_searching (gpointer data)
{
  ZoeSearch *self = data;

  self->patience = 0;
  gtk_label_set_text (self->status, _ ("Searching…"));
}

static ZoeMatches *
prepare_matches (ZoeSearch *self)
{
  const char *typed = gtk_editable_get_text (self->entry),
             *text = *typed ? typed : zoe_view_get_highlight (self->view);
  return text ? zoe_matches_new (zoe_view_get_capture (self->view), text, !*typed) : NULL;
}

/* It has found the match after the current one. */
static void
on_placed (gpointer owner, gpointer data)
{
  ZoeSearch *self = owner;
  const ZoeMatches *matches = data;

  self->has_position = matches->has_found;
  if (matches->has_found) {
    self->count = matches->count;
    self->position = (matches->position + matches->count - 1) % matches->count;
    show_status (self);
  }
}

/* That reads every zone, so the match is shown first. */
static void
find_position (ZoeSearch *self)
{
  static const ZoeChoreKind kind = { zoe_matches_find, on_placed, zoe_matches_free };
  ZoeMatches *matches = prepare_matches (self);

  matches->direction = 1;
  matches->from = self->current;
  matches->wants_count = TRUE;
  if (matches->capture == self->counted)
    matches->highlight.sites = g_bytes_ref (self->highlight.sites);
  zoe_chore_start (&self->placing, &kind, self, matches);
}

static void
on_found (gpointer owner, gpointer data)
{
  ZoeSearch *self = owner;
  ZoeMatches *matches = data;
  g_clear_handle_id (&self->patience, g_source_remove);
  if (matches->error) {
    self->has_current = FALSE;
    self->count = 0;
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
    self->has_position |= matches->wants_count;
    self->current = matches->found;
    zoe_view_reveal (self->view, &matches->found);
  }
  show_status (self);

  int direction = matches->has_found ? ZOE_COMPARE (self->steps_to_come, 0) : 0;
  self->steps_to_come = direction ? self->steps_to_come - direction : 0;
  if (direction)
    zoe_search_step (self, direction);
  else if (self->has_current && !self->has_position)
    find_position (self);
}

/* It goes on from the selection while that is in view, and otherwise from the view's edge. */
void
zoe_search_step (ZoeSearch *self, int direction)
{
  static const ZoeChoreKind kind = { zoe_matches_find, on_found, zoe_matches_free };

  if (self->finding && self->is_stepping) {
    self->steps_to_come = CLAMP (self->steps_to_come + direction, -MOST_STEPS_TO_COME, MOST_STEPS_TO_COME);
    return;
  }

  ZoeMatches *matches = prepare_matches (self);
  if (!matches)
    return;

  ZoeCapture *capture = matches->capture;
  const ZoePick *pick = zoe_view_get_selection (self->view);
  ZoeSpan span = zoe_view_get_span (self->view);
  gboolean goes_on = pick && pick->kind == ZOE_PICK_EVENT && pick->found.zone.end >= span.start &&
                     pick->found.zone.start <= span.end;

  self->is_stepping = direction != 0;
  matches->direction = direction;
  matches->from =
      goes_on ? *pick : zoe_matches_before (direction < 0 ? span.end + 1 : span.start, ZOE_ANY_TRACK);
  matches->wants_count = direction == 0 || capture != self->counted || self->finding || self->count == 0;
  if (direction != 0)
    self->has_position &= goes_on && self->has_current && zoe_matches_compare (pick, &self->current) == 0;
  if (!matches->wants_count)
    matches->highlight.sites = g_bytes_ref (self->highlight.sites);
  if (direction != 0 && !self->patience)
    self->patience = g_timeout_add_once (PATIENCE_MS, say_searching, self);

  zoe_chore_cancel (&self->placing);
  g_clear_pointer (&self->counted, zoe_capture_unref);
  self->counted = zoe_capture_ref (capture);
  zoe_chore_start (&self->finding, &kind, self, matches);
}

static void
stop (ZoeSearch *self)
{
  zoe_chore_cancel (&self->finding);
  zoe_chore_cancel (&self->placing);
  g_clear_handle_id (&self->refresh, g_source_remove);
  g_clear_handle_id (&self->patience, g_source_remove);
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

const ZoeHighlight *
zoe_search_get_highlight (ZoeSearch *self)
{
  return self->highlight.sites ? &self->highlight : NULL;
}

void
zoe_search_drop_view (ZoeSearch *self)
{
  stop (self);
  forget_highlight (self);
  if (self->view) {
    g_signal_handlers_disconnect_by_data (self->view, self);
    g_signal_handlers_disconnect_by_data (self->entry, self);
  }
  g_clear_object (&self->view);
}
