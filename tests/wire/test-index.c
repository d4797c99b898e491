#include "wire/index.h"

#include <glib.h>

static guint64
offset_of (guint64 chunk)
{
  return 16 + chunk * 100;
}

static void
check_index_of (guint64 chunks, guint64 stride)
{
  ZoeIndex index = ZOE_INDEX_INIT;

  for (guint64 i = 0; i < chunks; i++)
    zoe_index_add (&index, offset_of (i));

  ZoeChunkHeader header = zoe_index_seal (&index, offset_of (chunks), ZOE_CHUNK_SALVAGED);
  guint64 points = (chunks + stride - 1) / stride;
  g_assert_true (zoe_chunk_header_is_sound (&header));
  g_assert_true (zoe_chunk_payload_is_sound (&header, &index));
  g_assert_cmpuint (header.flags, ==, ZOE_CHUNK_SALVAGED);
  g_assert_cmpuint (header.size, ==, (points + 3) * sizeof (guint64));
  g_assert_cmpuint (index.chunks, ==, chunks);
  g_assert_cmpuint (index.stride, ==, stride);
  for (guint64 i = 0; i < points; i++)
    g_assert_cmpuint (index.offsets[i], ==, offset_of (i * stride));
  g_assert_cmpuint (index.offsets[points], ==, offset_of (chunks));
}

static void
test_thinning (void)
{
  const guint64 full = ZOE_INDEX_POINTS;

  check_index_of (0, 1);
  check_index_of (1, 1);
  check_index_of (full, 1);
  check_index_of (full + 1, 2);
  check_index_of (2 * full, 2);
  check_index_of (2 * full + 1, 4);
  check_index_of (1000 * full + 7, 1024);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/index/thinning", test_thinning);
  return g_test_run ();
}
