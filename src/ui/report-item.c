#include "ui/report-item.h"

#include "store/text.h"

#define MOST_ABSENCES 60 /* merges */

struct _ZoeReportItem {
  GObject parent_instance;

  gint64 key; /* among its siblings */
  char *name;
  const ZoeReportRow *row; /* NULL while it is absent from the report */
  guint absences;
  GListStore *children;
  gboolean was_called_leaf;
  gboolean was_seen;
};

G_DEFINE_FINAL_TYPE (ZoeReportItem, zoe_report_item, G_TYPE_OBJECT)

enum {
  PROP_NAME = 1,
  PROP_MS,
  PROP_CALLS,
  PROP_PERCENT,
  PROP_FRACTION,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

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
  for (guint property = PROP_NAME; property < N_PROPS; property++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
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

/* A cell clips on the left, which would leave a wrong number, so a large one gives up its small digits. */
static char *
format_to_fit (double value, int decimals, int width, const char *unit)
{
  for (; decimals >= 0; decimals--)
    if (g_snprintf (NULL, 0, "%.*f", decimals, value) <= width)
      return g_strdup_printf ("%.*f%s", decimals, value, unit);
  return g_strdup_printf ("%.*e%s", MAX (width - 6, 0), value, unit);
}

static void
zoe_report_item_get_property (GObject *object, guint property, GValue *value, GParamSpec *pspec)
{
  static const ZoeReportRow absent;
  ZoeReportItem *self = ZOE_REPORT_ITEM (object);
  const ZoeReportRow *row = self->row ? self->row : &absent;

  switch (property) {
  case PROP_NAME:
    g_value_set_string (value, self->name);
    break;
  case PROP_MS:
    g_value_take_string (value, format_to_fit (row->ms, 3, 8, ""));
    break;
  case PROP_CALLS:
    g_value_take_string (value, row->calls > 0 ? format_to_fit (row->calls, 2, 8, "") : g_strdup (""));
    break;
  case PROP_PERCENT:
    g_value_take_string (value, format_to_fit (row->percent, 1, 5, "%"));
    break;
  case PROP_FRACTION:
    g_value_set_double (value, CLAMP (row->percent / 100, 0, 1));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, property, pspec);
  }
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
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->get_property = zoe_report_item_get_property;
  object_class->finalize = zoe_report_item_finalize;

  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);
  properties[PROP_MS] = g_param_spec_string ("ms", NULL, NULL, NULL, flags);
  properties[PROP_CALLS] = g_param_spec_string ("calls", NULL, NULL, NULL, flags);
  properties[PROP_PERCENT] = g_param_spec_string ("percent", NULL, NULL, NULL, flags);
  properties[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
zoe_report_item_init (ZoeReportItem *self)
{
}
