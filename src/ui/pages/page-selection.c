/* A row highlights its zones in the timeline, and a zone that is selected there selects its row. */
#include "store/text.h"
#include "ui/chore.h"
#include "ui/pages/page-private.h"

#define MOST_ANCESTORS 256
#define SHORT_REMARK 140 /* a longer one scrolls, and does not crowd out the table */

static GStrv
name_ancestors (const ZoeCapture *capture, const ZoeTrack *track, ZoeFound zone)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autofree char *group = zoe_scope_dup_group (zoe_scope_or_all (NULL), capture, track);

  g_strv_builder_add (names, capture->sites[zone.zone.site].name);
  for (int i = 0; i < MOST_ANCESTORS; i++) {
    ZoeFound child = zone;
    if (!zoe_track_find_relative (track, &child, ZOE_RELATIVE_PARENT, &zone))
      break;
    g_strv_builder_add (names, capture->sites[zone.zone.site].name);
  }
  g_strv_builder_add (names, group ? group : track->name);
  return g_strv_builder_end (names);
}

typedef struct {
  ZoeSheet *sheet;
  GStrv names;
  ZoeTrackKind kind;
  guint row;
} Seeking;

static void
seek (gpointer data, GCancellable *cancellable)
{
  Seeking *job = data;
  job->row = zoe_sheet_find_zone (job->sheet, job->names, job->kind, cancellable);
}

static void
on_sought (gpointer owner, gpointer data)
{
  ZoePage *self = owner;
  guint row = ((Seeking *) data)->row;

  self->owes_selection = FALSE;
  if (row != ZOE_NO_ROW && row != zoe_sheet_table_get_selected (self->table))
    zoe_sheet_table_select (self->table, row);
}

static void
free_seeking (gpointer data)
{
  Seeking *job = data;
  zoe_sheet_unref (job->sheet);
  g_strfreev (job->names);
  g_free (job);
}

/* It starts again whenever the table or the timeline's selection changes. */
static void
follow_timeline (ZoePage *self)
{
  static const ZoeChoreKind kind = { seek, on_sought, free_seeking };
  ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);

  zoe_chore_cancel (&self->seeking);
  if (!self->owes_selection || !sheet || !sheet->kind->get_zone || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const ZoeCapture *capture = zoe_view_get_capture (self->view);
  const ZoePick *pick = zoe_view_get_selection (self->view);
  const ZoeTrack *track = pick && zoe_pick_is_zone (pick) ? zoe_pick_get_track (pick, capture) : NULL;

  self->owes_selection = track != NULL;
  if (track) {
    Seeking job = { zoe_sheet_ref (sheet), name_ancestors (capture, track, pick->found), track->kind };
    zoe_chore_start (&self->seeking, &kind, self, g_memdup2 (&job, sizeof job));
  }
}

static void
on_timeline_selected (ZoePage *self)
{
  self->owes_selection = TRUE;
  follow_timeline (self);
}

/* Until a row is selected, it is about the first. */
static void
on_table_changed (ZoePage *self)
{
  const ZoeSheet *sheet = zoe_sheet_table_get_sheet (self->table);
  gconstpointer row = zoe_sheet_table_get_selected_row (self->table);
  g_autofree char *remark = sheet && sheet->n_rows > 0 && sheet->kind->remark
                                ? sheet->kind->remark (sheet, row ? row : sheet->rows)
                                : NULL;
  g_autofree char *shown = zoe_printable (remark ? remark : "");

  gtk_label_set_label (self->remark, shown);
  g_object_set (self->remark_scroller, "vscrollbar-policy",
                strlen (shown) > SHORT_REMARK ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER, NULL);
  gtk_widget_set_visible (self->remark_scroller, remark != NULL);
  follow_timeline (self);
}

static void
visit (ZoePage *self)
{
  gconstpointer row = zoe_sheet_table_get_selected_row (self->table);
  if (row && self->kind->visit)
    self->kind->visit (self->view, zoe_sheet_table_get_sheet (self->table), row);
}

static void
on_chosen (ZoePage *self)
{
  gconstpointer row = zoe_sheet_table_get_selected_row (self->table);
  self->owes_selection = FALSE;
  zoe_chore_cancel (&self->seeking);
  if (self->kind->visits_on_click)
    visit (self);
  else if (self->kind->sheet->get_zone)
    zoe_view_set_highlight (self->view, row ? self->kind->sheet->get_zone (row) : NULL);
}

void
zoe_page_share_selection (ZoePage *self)
{
  self->owes_selection = TRUE;
  g_signal_connect_object (self->view, "selection-changed", G_CALLBACK (on_timeline_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_timeline), NULL);
  g_signal_connect_swapped (self->table, "changed", G_CALLBACK (on_table_changed), self);
  g_signal_connect_swapped (self->table, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect_swapped (self->table, "activated", G_CALLBACK (visit), self);
}
