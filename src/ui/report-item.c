#include "ui/report-item.h"

#include "store/text.h"

#define MOST_ABSENCES 60 /* merges */

struct _ZoeReportItem {
  GObject parent_instance;

  gint64 key; /* among its siblings */
  char *name;
  const ZoeReportRow *row; /* NULL while it is absent from the report */
  guint absences;
  guint rank; /* its place among its siblings when they were last put in order */
  GListStore *children;
  gboolean was_called_leaf;
  gboolean was_seen;
};

G_DEFINE_FINAL_TYPE (ZoeReportItem, zoe_report_item, G_TYPE_OBJECT)

static gint64
make_key (const ZoeReportRow *row)
{
  return (gint64) row->id * 2 + (row->is_track ? 1 : 0);
}

static void
set_row (ZoeReportItem *self, const ZoeReportRow *row, gboolean linger)
{
  self->row = row;
  self->absences = row ? 0 : self->absences + 1;
  if (row) {
    g_free (self->name);
    self->name = zoe_printable (row->name);
  }
  if (self->children)
    zoe_report_items_merge (self->children, row ? row->children : NULL, row ? row->n_children : 0, linger);
}

static void
append_new_items (GListStore *items, const ZoeReportRow *rows, guint n_rows, GHashTable *unclaimed)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < n_rows; i++) {
    gint64 key = make_key (&rows[i]);
    if (g_hash_table_contains (unclaimed, &key)) {
      ZoeReportItem *item = g_object_new (ZOE_TYPE_REPORT_ITEM, NULL);
      item->key = key;
      item->rank = g_list_model_get_n_items (G_LIST_MODEL (items)) + added->len;
      set_row (item, &rows[i], FALSE);
      g_ptr_array_add (added, item);
    }
  }
  if (added->len > 0)
    g_list_store_splice (items, g_list_model_get_n_items (G_LIST_MODEL (items)), 0, added->pdata, added->len);
}

void
zoe_report_items_merge (GListStore *items, const ZoeReportRow *rows, guint n_rows, gboolean linger)
{
  g_autofree gint64 *keys = g_new (gint64, n_rows);
  g_autoptr (GHashTable) unclaimed = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (guint i = 0; i < n_rows; i++) {
    keys[i] = make_key (&rows[i]);
    g_hash_table_insert (unclaimed, &keys[i], (gpointer) &rows[i]);
  }

  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (items)); i-- > 0;) {
    g_autoptr (ZoeReportItem) item = g_list_model_get_item (G_LIST_MODEL (items), i);
    const ZoeReportRow *row = g_hash_table_lookup (unclaimed, &item->key);
    gboolean stays = row || (linger && item->absences < MOST_ABSENCES);
    g_hash_table_remove (unclaimed, &item->key);
    set_row (item, row, linger && stays);

    if (!stays) {
      g_list_store_remove (items, i);
    } else if (item->was_called_leaf && row && row->n_children > 0) {
      /* A tree model asks only once whether an item has children. */
      item->was_called_leaf = FALSE;
      g_list_store_splice (items, i, 1, (gpointer[]){ item }, 1);
    }
  }
  append_new_items (items, rows, n_rows, unclaimed);
}

GListModel *
zoe_report_item_get_children (ZoeReportItem *self)
{
  if (!self->children && self->row && self->row->n_children > 0) {
    self->children = g_list_store_new (ZOE_TYPE_REPORT_ITEM);
    zoe_report_items_merge (self->children, self->row->children, self->row->n_children, FALSE);
  }
  self->was_called_leaf = self->children == NULL;
  return G_LIST_MODEL (self->children);
}

gboolean
zoe_report_item_take_first_sight (ZoeReportItem *self)
{
  if (self->was_seen || !self->row || self->row->n_children == 0)
    return FALSE;
  self->was_seen = TRUE;
  return TRUE;
}

gboolean
zoe_report_items_rank (GListModel *items, const ZoeReportRow *rows)
{
  gboolean has_changed = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items (items); i++) {
    g_autoptr (ZoeReportItem) item = g_list_model_get_item (items, i);
    guint rank = item->row ? (guint) (item->row - rows) : G_MAXUINT;
    has_changed |= rank != item->rank;
    item->rank = rank;
    if (item->row && item->children)
      has_changed |= zoe_report_items_rank (G_LIST_MODEL (item->children), item->row->children);
  }
  return has_changed;
}

int
zoe_report_item_compare (gconstpointer a, gconstpointer b, gpointer unused)
{
  const ZoeReportItem *left = a, *right = b;
  return (left->rank > right->rank) - (left->rank < right->rank);
}

const char *
zoe_report_item_get_name (ZoeReportItem *self)
{
  return self->name;
}

const ZoeReportRow *
zoe_report_item_get_row (ZoeReportItem *self)
{
  static const ZoeReportRow absent;
  return self->row ? self->row : &absent;
}

static void
zoe_report_item_finalize (GObject *object)
{
  ZoeReportItem *self = ZOE_REPORT_ITEM (object);
  g_free (self->name);
  g_clear_object (&self->children);
  G_OBJECT_CLASS (zoe_report_item_parent_class)->finalize (object);
}

static void
zoe_report_item_class_init (ZoeReportItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = zoe_report_item_finalize;
}

static void
zoe_report_item_init (ZoeReportItem *self)
{
}
