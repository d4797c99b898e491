#include "ui/chore.h"
#include "ui/pages/table-private.h"

#include <glib/gi18n.h>

#define QUICKLY_SORTED 5000 /* rows */

G_DEFINE_FINAL_TYPE (ZoeSheetTable, zoe_sheet_table, ADW_TYPE_BIN)

static void
set_busy (ZoeSheetTable *self, gboolean is_busy)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_busy ? "progress" : NULL);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_STATE_BUSY, is_busy, -1);
}

/* Takes the order and the listed rows. Either may be NULL. */
static void
adopt (ZoeSheetTable *self, guint *order, GArray *listed)
{
  G_GNUC_UNUSED g_autoptr (ZoeSheet) older = self->sheet;

  self->sheet = self->newest ? zoe_sheet_ref (self->newest) : NULL;
  g_free (self->order);
  self->order = order;
  self->selected =
      self->sheet && self->has_selection ? zoe_sheet_find_id (self->sheet, self->selected_id) : ZOE_NO_ROW;
  g_array_unref (self->listed);
  self->listed = listed ? listed
                        : zoe_expansion_list (self->expansion, self->sheet, order, 0,
                                              self->sheet ? self->sheet->n_rows : 0);
  zoe_sheet_table_show_listed (self);
  set_busy (self, FALSE);
  g_signal_emit_by_name (self, "changed");
}

typedef struct {
  ZoeSheet *sheet;
  guint column;
  gboolean is_reversed;
  ZoeExpansion *expansion;
  guint revision;
  guint *order;
  GArray *listed;
} Sorting;

static void
sort (gpointer data, GCancellable *cancellable)
{
  Sorting *job = data;
  job->order = zoe_sheet_sort (job->sheet, job->column, job->is_reversed);
  job->listed = zoe_expansion_list (job->expansion, job->sheet, job->order, 0, job->sheet->n_rows);
}

static void
on_sorted (gpointer owner, gpointer data)
{
  Sorting *job = data;
  gboolean is_current = job->revision == zoe_expansion_get_revision (job->expansion);
  adopt (owner, g_steal_pointer (&job->order), is_current ? g_steal_pointer (&job->listed) : NULL);
}

static void
free_sorting (gpointer data)
{
  Sorting *job = data;
  zoe_sheet_unref (job->sheet);
  zoe_expansion_unref (job->expansion);
  g_clear_pointer (&job->listed, g_array_unref);
  g_free (job->order);
  g_free (job);
}

void
zoe_sheet_table_sort (ZoeSheetTable *self)
{
  static const ZoeChoreKind kind = { sort, on_sorted, free_sorting };

  zoe_chore_cancel (&self->sorting);
  if (self->newest && self->sort_column != ZOE_UNSORTED) {
    Sorting job = { zoe_sheet_ref (self->newest), (guint) self->sort_column, self->is_reversed,
                    zoe_expansion_ref (self->expansion), zoe_expansion_get_revision (self->expansion) };
    set_busy (self, self->newest->n_rows > QUICKLY_SORTED);
    zoe_chore_start (&self->sorting, &kind, self, g_memdup2 (&job, sizeof job));
  } else {
    adopt (self, NULL, NULL);
  }
}

void
zoe_sheet_table_show (ZoeSheetTable *self, ZoeSheet *sheet)
{
  G_GNUC_UNUSED g_autoptr (ZoeSheet) older = self->newest;
  self->newest = sheet ? zoe_sheet_ref (sheet) : NULL;
  zoe_sheet_table_sort (self);
}

ZoeSheet *
zoe_sheet_table_get_sheet (ZoeSheetTable *self)
{
  return self->sheet;
}

guint
zoe_sheet_table_get_selected (ZoeSheetTable *self)
{
  return self->selected;
}

gconstpointer
zoe_sheet_table_get_selected_row (ZoeSheetTable *self)
{
  return self->selected != ZOE_NO_ROW ? zoe_sheet_get_row (self->sheet, self->selected) : NULL;
}

static void
set_selected (ZoeSheetTable *self, guint row)
{
  self->selected = row;
  self->has_selection = row != ZOE_NO_ROW;
  self->selected_id = self->has_selection ? self->sheet->links[row].id : 0;
  g_signal_emit_by_name (self, "changed");
}

void
zoe_sheet_table_select (ZoeSheetTable *self, guint row)
{
  set_selected (self, row);
  zoe_sheet_table_reveal_selected (self);
}

void
zoe_sheet_table_choose (ZoeSheetTable *self, guint row)
{
  zoe_sheet_table_select (self, row);
  g_signal_emit_by_name (self, "chosen");
}

void
zoe_sheet_table_choose_listed (ZoeSheetTable *self, guint position)
{
  self->selected_position = position;
  set_selected (self, zoe_sheet_table_get_listed (self, position));
  zoe_sheet_table_refresh (self);
  g_signal_emit_by_name (self, "chosen");
}

ZoeSheetTable *
zoe_sheet_table_of (GtkWidget *part)
{
  return ZOE_SHEET_TABLE (gtk_widget_get_ancestor (part, ZOE_TYPE_SHEET_TABLE));
}

ZoeSheetTable *
zoe_sheet_table_new (const ZoeSheetKind *kind, const char *label)
{
  ZoeSheetTable *self = g_object_new (ZOE_TYPE_SHEET_TABLE, "hexpand", TRUE, "vexpand", TRUE, NULL);
  self->kind = kind;
  self->columns = g_new0 (ZoeTableColumn, kind->n_columns);
  zoe_sheet_table_add_view (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->body), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->header), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Column Titles"), -1);
  zoe_sheet_table_add_columns (self);
  zoe_sheet_table_accept_input (self);
  zoe_sheet_table_accept_header_input (self);
  for (const char *const *icon =
           (const char *[]){ "pan-end-symbolic", "pan-down-symbolic", "pan-up-symbolic", NULL };
       *icon; icon++)
    g_object_unref (zoe_text_cell_load_icon (self->view, *icon));
  return self;
}

static void
zoe_sheet_table_dispose (GObject *object)
{
  ZoeSheetTable *self = ZOE_SHEET_TABLE (object);
  zoe_chore_cancel (&self->sorting);
  G_OBJECT_CLASS (zoe_sheet_table_parent_class)->dispose (object);
}

static void
zoe_sheet_table_finalize (GObject *object)
{
  ZoeSheetTable *self = ZOE_SHEET_TABLE (object);
  g_clear_pointer (&self->newest, zoe_sheet_unref);
  g_clear_pointer (&self->sheet, zoe_sheet_unref);
  g_free (self->order);
  g_array_unref (self->listed);
  zoe_expansion_unref (self->expansion);
  g_free (self->columns);
  g_object_unref (self->choices);
  g_object_unref (self->actions);
  g_object_unref (self->menu);
  G_OBJECT_CLASS (zoe_sheet_table_parent_class)->finalize (object);
}

static void
zoe_sheet_table_class_init (ZoeSheetTableClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = zoe_sheet_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = zoe_sheet_table_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "sheettable");
  for (const char *const *name = (const char *[]){ "changed", "chosen", "activated", NULL }; *name; name++)
    g_signal_new (*name, ZOE_TYPE_SHEET_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
zoe_sheet_table_init (ZoeSheetTable *self)
{
  self->sort_column = ZOE_UNSORTED;
  self->selected = self->selected_position = ZOE_NO_ROW;
  self->row_height = G_MAXINT16; /* until a row is measured */
  self->listed = g_array_new (FALSE, FALSE, sizeof (guint));
  self->expansion = zoe_expansion_new ();
}
