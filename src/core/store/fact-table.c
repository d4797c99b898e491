#include "store/fact-table.h"

/* The texts of its facts are GRefStrings. */
struct _ZoeFactTable {
  GPtrArray *facts;
  GHashTable *known; /* the same facts, by all but their values */
  GBytes *shared;    /* an array of those that have values, until one changes */
};

static guint
hash_fact (gconstpointer data)
{
  const ZoeFact *fact = data;
  return g_str_hash (fact->key) + 8 * fact->process + fact->kind;
}

static gboolean
are_namesakes (gconstpointer a, gconstpointer b)
{
  const ZoeFact *left = a, *right = b;
  return left->process == right->process && left->kind == right->kind && g_str_equal (left->key, right->key);
}

static void
clear_fact (gpointer data)
{
  g_ref_string_release ((char *) ((ZoeFact *) data)->key);
  g_ref_string_release ((char *) ((ZoeFact *) data)->value);
}

static void
free_fact (gpointer fact)
{
  clear_fact (fact);
  g_free (fact);
}

ZoeFactTable *
zoe_fact_table_new (void)
{
  ZoeFactTable *table = g_new (ZoeFactTable, 1);

  *table = (ZoeFactTable){ g_ptr_array_new_with_free_func (free_fact),
                           g_hash_table_new (hash_fact, are_namesakes) };
  return table;
}

void
zoe_fact_table_free (ZoeFactTable *table)
{
  g_hash_table_unref (table->known);
  g_ptr_array_unref (table->facts);
  g_bytes_unref (table->shared);
  g_free (table);
}

static char *
new_text (ZoeBytes bytes)
{
  g_autofree char *valid = g_utf8_make_valid ((const char *) bytes.at, (gssize) zoe_bytes_size (bytes));
  return g_ref_string_new (valid);
}

void
zoe_fact_table_set (ZoeFactTable *table, guint process, const ZoeFactEntry *entry)
{
  /* A note is on the whole capture, whichever process brought it. */
  ZoeFact fact = { entry->kind == ZOE_FACT_NOTE ? 0 : process, entry->kind, new_text (entry->key),
                   new_text (entry->value) };
  ZoeFact *known = g_hash_table_lookup (table->known, &fact);

  if (known == NULL) {
    known = g_new (ZoeFact, 1);
    g_ptr_array_add (table->facts, known);
    *known = fact;
    g_hash_table_add (table->known, known);
  } else {
    clear_fact (known);
    *known = fact;
  }
  g_clear_pointer (&table->shared, g_bytes_unref);
}

static GBytes *
copy_facts (const ZoeFactTable *table)
{
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (ZoeFact));

  g_array_set_clear_func (copies, clear_fact);
  for (guint i = 0; i < table->facts->len; i++) {
    const ZoeFact *fact = table->facts->pdata[i];

    if (*fact->value != '\0') {
      g_ref_string_acquire ((char *) fact->key);
      g_ref_string_acquire ((char *) fact->value);
      g_array_append_vals (copies, fact, 1);
    }
  }
  return g_bytes_new_with_free_func (copies->data, copies->len * sizeof (ZoeFact),
                                     (GDestroyNotify) g_array_unref, copies);
}

void
zoe_fact_table_share (ZoeFactTable *table, ZoeCapture *capture)
{
  if (table->shared == NULL)
    table->shared = copy_facts (table);
  capture->facts = g_bytes_get_data (table->shared, NULL);
  capture->n_facts = g_bytes_get_size (table->shared) / sizeof (ZoeFact);
  g_ptr_array_add (capture->owners, g_bytes_ref (table->shared));
}
