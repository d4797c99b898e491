#include "self/reporter.h"

#include "report/counters.h"
#include "self/straddlers.h"

struct _ZoeReporter {
  GObject parent_instance;
  char *label;
  ZoeTreeOptions options;

  GMutex lock; /* guards the rest */
  ZoeAggregate *aggregate;
  ZoeStraddlers *straddlers;
  GTree *counters; /* from names to pointers to doubles */
};

G_DEFINE_FINAL_TYPE (ZoeReporter, zoe_reporter, G_TYPE_OBJECT)

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

static void
zoe_reporter_init (ZoeReporter *self)
{
  g_mutex_init (&self->lock);
  self->straddlers = zoe_straddlers_new ();
  self->counters = g_tree_new_full (compare_names, NULL, g_free, g_free);
}

static void
zoe_reporter_finalize (GObject *object)
{
  ZoeReporter *self = ZOE_REPORTER (object);

  g_clear_pointer (&self->aggregate, zoe_aggregate_free);
  zoe_straddlers_free (self->straddlers);
  g_tree_unref (self->counters);
  g_free (self->label);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (zoe_reporter_parent_class)->finalize (object);
}

static void
zoe_reporter_class_init (ZoeReporterClass *class)
{
  G_OBJECT_CLASS (class)->finalize = zoe_reporter_finalize;
}

ZoeReporter *
zoe_reporter_new (const char *label, const ZoeTreeOptions *options)
{
  ZoeReporter *self = g_object_new (ZOE_TYPE_REPORTER, NULL);

  self->label = g_strdup (label);
  if (options != NULL)
    self->options = *options;
  self->aggregate = zoe_aggregate_new (&self->options);
  return self;
}

static gpointer
make_default (gpointer unused)
{
  return zoe_reporter_new ("Default", NULL);
}

ZoeReporter *
zoe_reporter_get_default (void)
{
  static GOnce once = G_ONCE_INIT;
  return g_once (&once, make_default, NULL);
}

const char *
zoe_reporter_get_label (ZoeReporter *self)
{
  return self->label;
}

static double *
find_counter_locked (ZoeReporter *self, const char *name)
{
  double *total = g_tree_lookup (self->counters, name);

  if (total == NULL) {
    total = g_new0 (double, 1);
    g_tree_insert (self->counters, g_strdup (name), total);
  }
  return total;
}

/* A collection's capture has no sample from before it, so the report takes its counters to have been 0. */
static gboolean
add_counters_locked (ZoeReporter *self, ZoeCollection *collection, GError **error)
{
  g_autoptr (GHashTable) starts = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  GHashTableIter iter;
  gpointer name, before;

  for (g_hash_table_iter_init (&iter, collection->totals_before);
       g_hash_table_iter_next (&iter, &name, &before);) {
    double start = *find_counter_locked (self, name) - *(const double *) before;
    g_hash_table_insert (starts, name, g_memdup2 (&start, sizeof start));
  }

  g_autoptr (ZoeCounters) counters = zoe_counters_new (collection->capture, NULL, starts, NULL, error);
  for (gsize i = 0; counters != NULL && i < counters->n_rows; i++)
    *find_counter_locked (self, counters->rows[i].name) = counters->rows[i].last;
  return counters != NULL;
}

gboolean
zoe_reporter_add (ZoeReporter *self, ZoeCollection *collection, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!add_counters_locked (self, collection, error) ||
      !zoe_aggregate_add (self->aggregate, collection->capture, NULL, NULL, error))
    return FALSE;
  zoe_straddlers_settle (self->straddlers, collection->capture, self->aggregate);
  return TRUE;
}

void
zoe_reporter_clear (ZoeReporter *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  zoe_aggregate_free (self->aggregate);
  self->aggregate = zoe_aggregate_new (&self->options);
  zoe_straddlers_free (self->straddlers);
  self->straddlers = zoe_straddlers_new ();
  g_tree_remove_all (self->counters);
}

void
zoe_reporter_set_counter (ZoeReporter *self, const char *name, double total)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  *find_counter_locked (self, name) = total;
}

double
zoe_reporter_get_counter (ZoeReporter *self, const char *name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const double *total = g_tree_lookup (self->counters, name);

  return total != NULL ? *total : 0;
}

GStrv
zoe_reporter_list_counters (ZoeReporter *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (GTreeNode *node = g_tree_node_first (self->counters); node != NULL; node = g_tree_node_next (node))
    g_strv_builder_add (names, g_tree_node_key (node));
  return g_strv_builder_end (names);
}

ZoeTree *
zoe_reporter_dup_tree (ZoeReporter *self, const ZoeScope *scope, const ZoeTreeOptions *options)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return zoe_aggregate_view (self->aggregate, scope, options != NULL ? options : &self->options);
}
