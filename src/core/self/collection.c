#include "self/collection.h"

#include "report/counters.h"
#include "self/intake.h"

G_DEFINE_BOXED_TYPE (ZoeCollection, zoe_collection, zoe_collection_ref, zoe_collection_unref)

ZoeCollection *
zoe_collection_ref (ZoeCollection *collection)
{
  return g_atomic_rc_box_acquire (collection);
}

static void
clear_collection (gpointer data)
{
  ZoeCollection *collection = data;

  g_hash_table_unref (collection->totals_before);
  zoe_capture_unref (collection->capture);
}

void
zoe_collection_unref (ZoeCollection *collection)
{
  g_atomic_rc_box_release_full (collection, clear_collection);
}

struct _ZoeCollectionSource {
  GObject parent_instance;
  GRecMutex lock; /* held through the signal, whose handlers may take another */
  ZoeIntake *intake;
  GHashTable *totals; /* of each counter, at the end of the last collection */
};

G_DEFINE_FINAL_TYPE (ZoeCollectionSource, zoe_collection_source, G_TYPE_OBJECT)

static guint ready_signal;

static void
set_total (GHashTable *totals, const char *counter, double total)
{
  g_hash_table_insert (totals, g_strdup (counter), g_memdup2 (&total, sizeof total));
}

static void
zoe_collection_source_init (ZoeCollectionSource *self)
{
  g_rec_mutex_init (&self->lock);
}

static void
zoe_collection_source_finalize (GObject *object)
{
  ZoeCollectionSource *self = ZOE_COLLECTION_SOURCE (object);

  g_clear_pointer (&self->intake, zoe_intake_free);
  g_clear_pointer (&self->totals, g_hash_table_unref);
  g_rec_mutex_clear (&self->lock);
  G_OBJECT_CLASS (zoe_collection_source_parent_class)->finalize (object);
}

static void
zoe_collection_source_class_init (ZoeCollectionSourceClass *class)
{
  G_OBJECT_CLASS (class)->finalize = zoe_collection_source_finalize;
  ready_signal = g_signal_new ("collection-ready", ZOE_TYPE_COLLECTION_SOURCE, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 1, ZOE_TYPE_COLLECTION);
}

ZoeCollectionSource *
zoe_collection_source_new (GError **error)
{
  g_autoptr (ZoeCollectionSource) self = g_object_new (ZOE_TYPE_COLLECTION_SOURCE, NULL);

  self->intake = zoe_intake_new (error);
  if (self->intake == NULL)
    return NULL;
  self->totals = zoe_intake_dup_first_totals (self->intake);
  return g_steal_pointer (&self);
}

/* Samples are running totals, so a collection's first delta can only be told from the total before it. */
static GHashTable *
advance_totals (ZoeCollectionSource *self, ZoeCapture *capture)
{
  g_autoptr (ZoeCounters) counters = zoe_counters_new (capture, NULL, NULL, NULL, NULL);
  GHashTable *before = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (gsize i = 0; i < counters->n_rows; i++) {
    const ZoeCounterRow *row = &counters->rows[i];
    const double *total = g_hash_table_lookup (self->totals, row->name);

    set_total (before, row->name, total != NULL ? *total : 0);
    set_total (self->totals, row->name, row->last);
  }
  return before;
}

ZoeCollection *
zoe_collection_source_take (ZoeCollectionSource *self)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&self->lock);
  ZoeCollection *collection = g_atomic_rc_box_new (ZoeCollection);

  zoe_intake_read (self->intake, TRUE);
  collection->capture = zoe_loader_take (zoe_intake_get_loader (self->intake));
  collection->totals_before = advance_totals (self, collection->capture);
  g_signal_emit (self, ready_signal, 0, collection);
  return collection;
}
