/* Small files that ask for a lot. The command line reads each under a cap on memory and on CPU time. */
#include "cli.h"

#include "io/chunk-file.h"
#include "wire/site.h"
#include "wire/track-chunk.h"

#include <zstd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || g_macro__has_feature(address_sanitizer)
#define CAPS "true"
#else
#define CAPS "ulimit -t 15 && ulimit -d $(((512 + 16 * $(nproc)) * 1024))"
#endif

/* Takes the file. */
static void
assert_says (GByteArray *file, int status, const char *expected)
{
  g_autofree char *path = write_bytes ("greedy", file);
  g_autoptr (TestChild) child = test_run (
      TEST_LIST ("/bin/sh", "-c", (CAPS " && exec \"$0\" info \"$1\" 2>&1"), g_getenv ("ZOETROPE_CLI"), path),
      NULL);

  test_assert_contains (child->out, expected);
  g_assert_cmpint (child->status, ==, status);
  g_byte_array_unref (file);
}

static GByteArray *
start_capture (void)
{
  return g_byte_array_append (g_byte_array_new (), (const guint8 *) &ZOE_FILE_HEADER, sizeof (ZoeFileHeader));
}

static void
test_chunk_size (void)
{
  GByteArray *file = start_capture ();

  append_sealed (
      file,
      (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES, .encoding = ZOE_ENCODING_ZSTD, .plain_size = G_MAXUINT32 },
      "x", 1);
  assert_says (file, 0, "Damaged parts that were left out: 1.");
}

/* Each claims the next 8 MiB, which a reader that searched every damaged chunk would check again. */
static void
test_nothing_but_headers (void)
{
  g_autofree guint8 *zeros = g_malloc0 (ZOE_MAX_CHUNK_SIZE);
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_FACTS };
  GByteArray *file = start_capture ();

  zoe_chunk_seal (&header, zeros, ZOE_MAX_CHUNK_SIZE);
  while (file->len < 3 * ZOE_MAX_CHUNK_SIZE)
    g_byte_array_append (file, (const guint8 *) &header, sizeof header);
  assert_says (file, 0, "Damaged parts that were left out");
}

/* It would come to 160 GiB. */
static void
test_zstd (void)
{
  g_autofree guint8 *zeros = g_malloc0 (ZOE_MAX_CHUNK_SIZE);
  guint8 packed[1024];
  gsize size = ZSTD_compress (packed, sizeof packed, zeros, ZOE_MAX_CHUNK_SIZE, 1);
  GByteArray *file = start_capture ();

  for (int i = 0; i < 20480; i++)
    append_sealed (file,
                   (ZoeChunkHeader){ .kind = ZOE_CHUNK_FACTS,
                                     .encoding = ZOE_ENCODING_ZSTD,
                                     .plain_size = ZOE_MAX_CHUNK_SIZE },
                   packed, size);
  assert_says (file, 0, "Chunks left out for expanding more than 256 times: 20480.");
}

static void
test_own_chunks_are_within_it (void)
{
  g_autoptr (ZoeCodec) codec = zoe_codec_new ();
  g_autofree guint8 *zeros = g_malloc0 (ZOE_MAX_CHUNK_SIZE);

  for (guint32 size = ZOE_MAX_CHUNK_SIZE; size > 1000; size -= size / 5) {
    ZoeChunk chunk = { { .kind = ZOE_CHUNK_FACTS }, zeros };

    zoe_chunk_seal (&chunk.header, zeros, size);
    chunk = zoe_codec_compress (codec, &chunk);
    g_assert_cmpuint (chunk.header.size, <, size / ZOE_MAX_EXPANSION + 100);

    g_autoptr (GBytes) plain = zoe_codec_expand (codec, &chunk);
    g_assert_nonnull (plain);
    g_assert_cmpmem (g_bytes_get_data (plain, NULL), g_bytes_get_size (plain), zeros, size);
  }
}

static void
append_gzipped (GByteArray *file, const char *text, guint times)
{
  g_autoptr (GBytes) member = gzip (text, strlen (text));

  while (times-- > 0)
    g_byte_array_append (file, g_bytes_get_data (member, NULL), (guint) g_bytes_get_size (member));
}

/* It would come to 16 GiB. */
static void
test_gzip (void)
{
  g_autofree char *spaces = g_strnfill (1 << 20, ' ');
  GByteArray *file = g_byte_array_new ();

  append_gzipped (file, "[", 1);
  append_gzipped (file, spaces, 16384);
  assert_says (file, 2, "its gzip expands more than 256 times");
}

static void
test_json_nesting (void)
{
  g_autofree char *brackets = g_strnfill (1 << 20, '[');
  GByteArray *file = g_byte_array_new ();

  append_gzipped (file, "[{\"ph\":\"i\",\"ts\":0,\"args\":", 1);
  append_gzipped (file, brackets, 100);
  assert_says (file, 2, "nested more than 1000 deep");
}

/* Each process would need room for all the sites before its one. */
static void
test_missing_sites (void)
{
  const ZoeSiteEntry last = { ZOE_MAX_SITES - 1, ZOE_MAX_SITES - 1 };
  GByteArray *file = start_capture ();

  for (guint32 process = 1; process <= 1000; process++)
    append_sealed (file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES, .process = process }, &last, sizeof last);
  assert_says (file, 0, "Damaged parts that were left out: 999.");
}

static void
test_name_and_depth (void)
{
  const ZoeSiteEntry name = { ZOE_FIRST_SITE, ZOE_FIRST_SITE, .length = G_MAXUINT32 - 8 };
  GByteArray *file = start_capture ();

  append_sealed (file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES }, &name, sizeof name);
  append_sealed (file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_THREAD, .depth = G_MAXUINT32 },
                 &(ZoeTrackPrefix){ 0 }, sizeof (ZoeTrackPrefix));
  assert_says (file, 0, "Damaged parts that were left out: 2.");
}

/* No chunk follows on from the last, so each is a gap. */
static void
test_tracks_and_gaps (void)
{
  GByteArray *file = start_capture ();

  for (guint32 track = 1; track <= 60000; track++)
    append_sealed (file,
                   (ZoeChunkHeader){ .kind = ZOE_CHUNK_THREAD, .track = track, .first = 1, .sequence = 7 },
                   &(ZoeTrackPrefix){ 0 }, sizeof (ZoeTrackPrefix));
  assert_says (file, 0, "Thread 60000");
}

static void
test_frame_sets (void)
{
  ZoeComposer *composer = test_compose ();

  for (int i = 0; i < 1030; i++) {
    g_autofree char *name = g_strdup_printf ("Set %d", i);
    zoe_composer_add_frames (composer, test_site (name), &(ZoeFrame){ 0, 10 }, 1);
  }

  g_autofree char *path = test_compose_file ();
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_assert_false (capture->complete);
  assert_says (read_bytes (path), 0, "past the limit on tracks: 6.");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/limits/chunk-size", test_chunk_size);
  g_test_add_func ("/limits/nothing-but-headers", test_nothing_but_headers);
  g_test_add_func ("/limits/zstd", test_zstd);
  g_test_add_func ("/limits/own-chunks-are-within-it", test_own_chunks_are_within_it);
  g_test_add_func ("/limits/gzip", test_gzip);
  g_test_add_func ("/limits/json-nesting", test_json_nesting);
  g_test_add_func ("/limits/missing-sites", test_missing_sites);
  g_test_add_func ("/limits/name-and-depth", test_name_and_depth);
  g_test_add_func ("/limits/tracks-and-gaps", test_tracks_and_gaps);
  g_test_add_func ("/limits/frame-sets", test_frame_sets);
  return g_test_run ();
}
