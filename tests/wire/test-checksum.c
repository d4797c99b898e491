#include "wire/checksum.h"
#include "wire/chunk.h"

#include <glib.h>
#include <zstd.h>

static void
test_matches_zstd (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  ZSTD_CCtx *context = ZSTD_createCCtx ();
  guint8 bytes[600], frame[1024];

  for (gsize i = 0; i < sizeof bytes; i++)
    bytes[i] = (guint8) g_rand_int (random);
  ZSTD_CCtx_setParameter (context, ZSTD_c_checksumFlag, 1);

  for (gsize size = 0; size < 512; size++) {
    const guint8 *unaligned = bytes + size % 7;
    gsize frame_size = ZSTD_compress2 (context, frame, sizeof frame, unaligned, size);
    guint32 expected;

    g_assert_false (ZSTD_isError (frame_size));
    memcpy (&expected, frame + frame_size - sizeof expected, sizeof expected);
    g_assert_cmphex (zoe_checksum (unaligned, size), ==, expected);
  }
  ZSTD_freeCCtx (context);
}

static void
flip (gpointer bytes, gsize bit)
{
  ((guint8 *) bytes)[bit / 8] ^= 1U << bit % 8;
}

static void
test_any_flipped_bit_shows (void)
{
  char payload[] = "a payload that is longer than one stripe";
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_THREAD, .zones = 3 };

  zoe_chunk_seal (&header, payload, sizeof payload);
  g_assert_true (zoe_chunk_header_is_sound (&header));
  g_assert_true (zoe_chunk_payload_is_sound (&header, payload));

  for (gsize bit = 0; bit < 8 * sizeof header; bit++) {
    flip (&header, bit);
    g_assert_false (zoe_chunk_header_is_sound (&header));
    flip (&header, bit);
  }
  for (gsize bit = 0; bit < 8 * sizeof payload; bit++) {
    flip (payload, bit);
    g_assert_false (zoe_chunk_payload_is_sound (&header, payload));
    flip (payload, bit);
  }
}

static void
test_oversized_chunk (void)
{
  ZoeChunkHeader header = { .encoding = ZOE_ENCODING_ZSTD, .plain_size = ZOE_MAX_CHUNK_SIZE };

  zoe_chunk_seal (&header, "x", 1);
  g_assert_true (zoe_chunk_header_is_sound (&header));
  header.plain_size++;
  zoe_chunk_seal (&header, "x", 1);
  g_assert_false (zoe_chunk_header_is_sound (&header));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/checksum/matches-zstd", test_matches_zstd);
  g_test_add_func ("/checksum/any-flipped-bit-shows", test_any_flipped_bit_shows);
  g_test_add_func ("/checksum/oversized-chunk", test_oversized_chunk);
  return g_test_run ();
}
