#include "io/notes.h"

#include "io/fact-chunk.h"
#include "wire/detail.h"

struct _ZoeNotes {
  GMutex lock;
  GTree *texts; /* by the keys of their facts */
};

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

ZoeNotes *
zoe_notes_new (void)
{
  ZoeNotes *notes = g_new (ZoeNotes, 1);

  g_mutex_init (&notes->lock);
  notes->texts = g_tree_new_full (compare_keys, NULL, g_free, g_free);
  return notes;
}

void
zoe_notes_free (ZoeNotes *notes)
{
  g_mutex_clear (&notes->lock);
  g_tree_unref (notes->texts);
  g_free (notes);
}

void
zoe_notes_set (ZoeNotes *notes, ZoeSpan range, const char *text)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&notes->lock);

  g_tree_insert (notes->texts,
                 g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, range.start, range.end),
                 g_utf8_make_valid (text, (gssize) strnlen (text, ZOE_MAX_DETAILS)));
}

static const char *
keep_text (ZoeCapture *capture, const char *text)
{
  GBytes *copy = g_bytes_new (text, strlen (text) + 1);

  g_ptr_array_add (capture->owners, copy);
  return g_bytes_get_data (copy, NULL);
}

ZoeCapture *
zoe_notes_apply (ZoeNotes *notes, ZoeCapture *capture)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&notes->lock);
  if (g_tree_nnodes (notes->texts) == 0 || capture->n_processes == 0)
    return capture;

  ZoeCapture *copy = zoe_capture_copy_shallow (capture);
  ZoeFact *facts = g_new (ZoeFact, capture->n_facts + (gsize) g_tree_nnodes (notes->texts));

  copy->facts = facts;
  copy->n_facts = 0;
  g_ptr_array_add (copy->owners, g_bytes_new_with_free_func (NULL, 0, g_free, facts));
  for (const ZoeFact *fact = capture->facts; fact != capture->facts + capture->n_facts; fact++)
    if (fact->kind != ZOE_FACT_NOTE || g_tree_lookup (notes->texts, fact->key) == NULL)
      facts[copy->n_facts++] = *fact;
  for (GTreeNode *node = g_tree_node_first (notes->texts); node != NULL; node = g_tree_node_next (node))
    if (*(const char *) g_tree_node_value (node) != '\0')
      facts[copy->n_facts++] = (ZoeFact){ 0, ZOE_FACT_NOTE, keep_text (copy, g_tree_node_key (node)),
                                          keep_text (copy, g_tree_node_value (node)) };
  zoe_capture_unref (capture);
  return copy;
}

gboolean
zoe_notes_write (ZoeNotes *notes, const ZoeCapture *capture, ZoeCaptureWriter *writer, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&notes->lock);

  for (GTreeNode *node = g_tree_node_first (notes->texts); node != NULL && capture->n_processes > 0;
       node = g_tree_node_next (node)) {
    g_autofree ZoeChunk *chunk = zoe_fact_chunk_new (capture->processes[0].id, ZOE_FACT_NOTE,
                                                     g_tree_node_key (node), g_tree_node_value (node));

    if (!zoe_capture_writer_add (writer, chunk, error))
      return FALSE;
  }
  return TRUE;
}
