#include "support.h"

#include "io/capture-writer.h"

static ZoeComposer *composer;
static ZoeCaptureWriter *writer;
static GHashTable *sites;
static char *path;

static gboolean
write_chunk (gpointer data, const ZoeChunk *chunk, GError **error)
{
  return zoe_capture_writer_add (data, chunk, error);
}

ZoeComposer *
test_compose (void)
{
  static guint count;
  g_autofree char *name = g_strdup_printf ("composed-%u.zoe", ++count);

  g_assert_null (composer);
  path = test_path (name);
  writer = zoe_capture_writer_new (path, NULL);
  g_assert_nonnull (writer);
  sites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return composer = zoe_composer_new (&(ZoeProcess){ "composed", 100, 1 }, write_chunk, writer);
}

guint32
test_site (const char *text)
{
  if (!g_hash_table_contains (sites, text))
    g_hash_table_insert (sites, g_strdup (text),
                         GUINT_TO_POINTER (zoe_composer_add_text (composer, text, strlen (text))));
  return GPOINTER_TO_UINT (g_hash_table_lookup (sites, text));
}

ZoeBytes
test_pack_details (const ZoeDetail *details, gsize count)
{
  static guint8 packed[ZOE_MAX_DETAILS];
  guint8 *out = packed;

  for (gsize i = 0; i < count; i++) {
    g_assert_cmpuint ((gsize) (out - packed) + zoe_detail_size (&details[i]), <=, sizeof packed);
    out = zoe_detail_put (out, &details[i]);
  }
  return (ZoeBytes){ packed, out };
}

char *
test_compose_file (void)
{
  g_assert_true (zoe_composer_finish (composer, 0, NULL));
  g_assert_true (zoe_capture_writer_finish (writer, 0, NULL));
  g_clear_pointer (&composer, zoe_composer_free);
  g_clear_pointer (&writer, zoe_capture_writer_free);
  g_clear_pointer (&sites, g_hash_table_unref);
  return g_steal_pointer (&path);
}

ZoeCapture *
test_compose_capture (void)
{
  g_autofree char *finished = test_compose_file ();
  return test_load (finished);
}
