#include "fixtures.h"

#include "wire/index.h"

static GError *
load_error (const char *path)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  GError *error = NULL;

  g_assert_false (zoe_session_load (session, path, NULL, &error));
  test_assert_contains (error->message, strrchr (path, '/') + 1);
  return error;
}

static char *
resave (const char *path, const char *name)
{
  g_autoptr (ZoeSession) session = test_load_session (path);
  g_autoptr (GError) error = NULL;
  char *saved = test_path (name);

  zoe_session_save (session, saved, NULL, &error);
  g_assert_no_error (error);
  return saved;
}

/* Saving what was salvaged must not pass it off as whole. */
static void
check_salvage (const char *path, guint64 zones)
{
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *saved = resave (path, "salvaged.zoe");
  g_autoptr (ZoeCapture) reloaded = test_load (saved);

  g_assert_cmpuint (capture->totals.zones, ==, zones);
  g_assert_false (capture->complete);
  g_assert_nonnull (capture->notices[0]);
  g_assert_false (reloaded->complete);
  assert_same_contents (reloaded, capture);
}

static void
check_cuts (const char *path)
{
  g_autoptr (GByteArray) bytes = read_bytes (path);
  g_autoptr (GArray) chunks = list_chunks (bytes);
  guint64 zones = 0;

  for (guint i = 0; i < chunks->len; i++) {
    const Chunk *chunk = &g_array_index (chunks, Chunk, i);
    gsize payload = chunk->offset + sizeof chunk->header;
    const gsize cuts[] = { chunk->offset, chunk->offset + 1, payload - 1, payload, chunk->end - 1 };

    for (gsize j = 0; j < G_N_ELEMENTS (cuts); j++) {
      g_autofree char *cut = test_write_file ("cut.zoe", bytes->data, (gssize) cuts[j]);
      check_salvage (cut, zones);
    }
    zones += chunk->header.zones;
  }
  g_assert_cmpuint (zones, ==, 13);
}

static void
test_cut (void)
{
  g_autofree char *compressed = resave (sample_path (), "compressed.zoe");

  check_cuts (sample_path ());
  check_cuts (compressed);
}

static void
test_cut_in_file_header (void)
{
  for (gssize size = 0; size < (gssize) sizeof (ZoeFileHeader); size++) {
    g_autofree char *path = test_write_file ("cut.zoe", &ZOE_FILE_HEADER, size);
    g_autoptr (GError) error = load_error (path);

    g_assert_cmpuint (error->domain, ==, ZOE_ERROR);
  }
}

static void
test_damaged_chunk (void)
{
  g_autoptr (GByteArray) bytes = read_bytes (sample_path ());
  g_autoptr (GArray) chunks = list_chunks (bytes);

  for (guint i = 0; i < chunks->len; i++) {
    const Chunk *chunk = &g_array_index (chunks, Chunk, i);
    const gsize places[] = { chunk->offset, chunk->offset + offsetof (ZoeChunkHeader, size), chunk->end - 1 };

    for (gsize j = 0; j < G_N_ELEMENTS (places); j++) {
      bytes->data[places[j]] ^= 0x10;
      g_autofree char *path = write_bytes ("damaged.zoe", bytes);
      bytes->data[places[j]] ^= 0x10;

      g_autoptr (ZoeCapture) capture = test_load (path);
      g_assert_false (capture->complete);
      if (chunk->header.kind > ZOE_CHUNK_SITES)
        check_salvage (path, 13 - chunk->header.zones);
    }
  }
}

/* Some or all of a chunk's bytes are gone, so what follows is no longer where it was. */
static void
test_missing_bytes (void)
{
  g_autoptr (GByteArray) whole = read_bytes (sample_path ());
  g_autoptr (GArray) chunks = list_chunks (whole);

  for (guint i = 0; i + 1 < chunks->len; i++) {
    const Chunk *chunk = &g_array_index (chunks, Chunk, i);
    const gsize counts[] = { 1, chunk->header.size, chunk->end - chunk->offset };

    for (gsize j = 0; j < G_N_ELEMENTS (counts) && chunk->header.kind > ZOE_CHUNK_SITES; j++) {
      g_autoptr (GByteArray) bytes =
          g_byte_array_remove_range (read_bytes (sample_path ()), chunk->end - counts[j], counts[j]);
      g_autofree char *path = write_bytes ("shorter.zoe", bytes);

      check_salvage (path, 13 - chunk->header.zones);
    }
  }
}

/* Its size takes it past the end of the file, over all the others. */
static void
test_chunk_over_the_rest (void)
{
  g_autoptr (GByteArray) sample = read_bytes (sample_path ()), file = g_byte_array_new ();
  g_autofree guint8 *payload = g_malloc0 (100000);

  g_byte_array_append (file, sample->data, sizeof (ZoeFileHeader));
  append_sealed (file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_FACTS }, payload, 100000);
  g_byte_array_set_size (file, 1000);
  g_byte_array_append (file, sample->data + sizeof (ZoeFileHeader), sample->len - sizeof (ZoeFileHeader));

  g_autofree char *path = write_bytes ("overlaid.zoe", file);
  check_salvage (path, 13);
}

static void
append_chunk (GByteArray *file, ZoeIndex *index, ZoeChunkHeader header, gconstpointer payload, gsize size)
{
  zoe_index_add (index, file->len);
  append_sealed (file, header, payload, size);
}

/* `edit` may change each chunk and add others. The result has sound checksums and a true index. */
typedef void (*Edit) (GByteArray *file, ZoeIndex *index, ZoeChunkHeader *header, guint8 *payload);

static char *
rewrite_sample (Edit edit)
{
  g_autoptr (GByteArray) sample = read_bytes (sample_path ());
  g_autoptr (GByteArray) file = g_byte_array_new ();
  g_autoptr (GArray) chunks = list_chunks (sample);
  ZoeFileHeader file_header = ZOE_FILE_HEADER;
  ZoeIndex index = ZOE_INDEX_INIT;

  file_header.minor++;
  g_byte_array_append (file, (const guint8 *) &file_header, sizeof file_header);
  for (guint i = 0; i + 1 < chunks->len; i++) {
    Chunk *chunk = &g_array_index (chunks, Chunk, i);
    guint8 *payload = sample->data + chunk->offset + sizeof chunk->header;

    edit (file, &index, &chunk->header, payload);
    append_chunk (file, &index, chunk->header, payload, chunk->header.size);
  }

  ZoeChunkHeader header = zoe_index_seal (&index, file->len, 0);
  g_byte_array_append (file, (const guint8 *) &header, sizeof header);
  g_byte_array_append (file, (const guint8 *) &index, header.size);
  return write_bytes ("rewritten.zoe", file);
}

static void
add_unknown_chunk (GByteArray *file, ZoeIndex *index, ZoeChunkHeader *header, guint8 *payload)
{
  append_chunk (file, index, (ZoeChunkHeader){ .kind = 200, .process = header->process }, "ZCHK?", 5);
}

static void
test_unknown_chunks (void)
{
  g_autofree char *path = rewrite_sample (add_unknown_chunk);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autoptr (ZoeCapture) sample = test_load (sample_path ());

  g_assert_true (capture->complete);
  assert_same_contents (capture, sample);
}

static GRand *garbler;

static void
garble (GByteArray *file, ZoeIndex *index, ZoeChunkHeader *header, guint8 *payload)
{
  guint8 *fields = (guint8 *) header + offsetof (ZoeChunkHeader, track);
  gint32 field_bytes = sizeof *header - offsetof (ZoeChunkHeader, track);

  if (g_rand_int_range (garbler, 0, 4) == 0)
    payload[g_rand_int_range (garbler, 0, (gint32) header->size)] = (guint8) g_rand_int (garbler);
  if (g_rand_int_range (garbler, 0, 16) == 0)
    fields[g_rand_int_range (garbler, 0, field_bytes)] = (guint8) g_rand_int (garbler);
}

/* Checksums cannot catch a writer's own mistakes. Whatever loads must still make sense. */
static void
test_sealed_nonsense (void)
{
  garbler = g_rand_new_with_seed (7);
  for (int round = 0; round < 1500; round++) {
    g_autofree char *path = rewrite_sample (garble);
    g_autoptr (ZoeCapture) capture = test_load (path);

    for (gsize i = 0; i < capture->n_tracks; i++) {
      g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[i]);
      for (guint j = 0; j < zones->len; j++) {
        g_assert_cmpint (test_zone (zones, j)->start, <=, test_zone (zones, j)->end);
        g_assert_true (g_utf8_validate (test_zone (zones, j)->name, -1, NULL));
      }
    }
    for (gsize i = 1; i < capture->n_frames; i++)
      g_assert_cmpint (capture->frames[i - 1].end, <=, capture->frames[i].start);
  }
  g_rand_free (garbler);
}

static void
test_refused_files (void)
{
  g_autofree char *newer = write_newer_sample (7), *missing = test_path ("missing.zoe");
  g_autofree char *text = test_write_file ("notes.txt", "Nothing like a capture at all.\n", -1);
  g_autoptr (GError) newer_error = load_error (newer);
  g_autoptr (GError) text_error = load_error (text);
  g_autoptr (GError) missing_error = load_error (missing);

  g_assert_error (newer_error, ZOE_ERROR, ZOE_ERROR_NEWER_FORMAT);
  test_assert_contains (newer_error->message, " 7.0");
  test_assert_contains (newer_error->message, " 1.");
  g_assert_error (text_error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE);
  test_assert_contains (missing_error->message, g_strerror (ENOENT));
}

TEST_SCENARIO (many_chunks)
{
  ZOE_ZONE ("Whole run");

  for (int frame = 0; frame < 1500; frame++) {
    zoe_frame ();
    for (int i = 0; i < (frame % 500 == 0 ? 40000 : 3); i++) {
      ZOE_ZONE ("Zone");
    }
    zoe_counter_set ("Frame", frame);
    zoe_flush ();
  }
}

static void
test_save_and_reload (void)
{
  g_autofree char *recorded = test_record_file ("many_chunks", NULL);
  const char *const paths[] = { sample_path (), recorded };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autofree char *once = resave (paths[i], "once.zoe"), *twice = resave (once, "twice.zoe");
    g_autoptr (ZoeCapture) original = test_load (paths[i]);
    g_autoptr (ZoeCapture) reloaded = test_load (twice);

    g_assert_true (reloaded->complete);
    assert_same_contents (reloaded, original);
  }
}

static char *
describe_with_notices (const char *path)
{
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *contents = test_describe (capture), *notices = g_strjoinv ("\n", capture->notices);

  return g_strdup_printf ("%d %s %s", capture->complete, notices, contents);
}

/* The workers read and check a file's large chunks. Under gzip they are read in one stream. */
static void
check_same_as_streamed (const guint8 *bytes, gsize size)
{
  g_autoptr (GBytes) packed = gzip (bytes, size);
  g_autofree char *plain_path = test_write_file ("plain.zoe", bytes, (gssize) size);
  g_autofree char *packed_path =
      test_write_file ("packed.zoe", g_bytes_get_data (packed, NULL), (gssize) g_bytes_get_size (packed));
  g_autofree char *in_place = describe_with_notices (plain_path),
                  *streamed = describe_with_notices (packed_path);

  g_assert_cmpstr (in_place, ==, streamed);
}

static void
test_large_chunks_damaged (void)
{
  ZoeComposer *composer = test_compose ();
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  guint large = 0;

  for (guint32 track = 1; track <= 4; track++) {
    zoe_composer_start_track (composer, ZOE_TRACK_CPU, track, 0, 0);
    for (gint64 i = 0; i < (track == 2 ? 5 : 7000); i++) {
      zoe_composer_begin (composer, test_site ("Zone"), 60000 * i + g_rand_int_range (random, 0, 30000));
      zoe_composer_end (composer, 60000 * i + g_rand_int_range (random, 30000, 60000), 0, ZOE_NO_DETAILS);
    }
  }

  g_autofree char *path = test_compose_file ();
  g_autoptr (GByteArray) bytes = read_bytes (path);
  g_autoptr (GArray) chunks = list_chunks (bytes);
  check_same_as_streamed (bytes->data, bytes->len);
  for (const Chunk *chunk = (Chunk *) chunks->data; chunk < (Chunk *) chunks->data + chunks->len; chunk++) {
    if (chunk->header.size < 20000)
      continue;
    large++;

    g_autoptr (GByteArray) shorter =
        g_byte_array_remove_range (read_bytes (path), (guint) chunk->end - 900, 800);
    check_same_as_streamed (shorter->data, shorter->len);
    check_same_as_streamed (bytes->data, chunk->end - 1);
    bytes->data[chunk->end - 1] ^= 1;
    check_same_as_streamed (bytes->data, bytes->len);
    bytes->data[chunk->end - 1] ^= 1;
  }
  g_assert_cmpuint (large, ==, 3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/files/cut", test_cut);
  g_test_add_func ("/files/cut-in-file-header", test_cut_in_file_header);
  g_test_add_func ("/files/damaged-chunk", test_damaged_chunk);
  g_test_add_func ("/files/missing-bytes", test_missing_bytes);
  g_test_add_func ("/files/chunk-over-the-rest", test_chunk_over_the_rest);
  g_test_add_func ("/files/unknown-chunks", test_unknown_chunks);
  g_test_add_func ("/files/sealed-nonsense", test_sealed_nonsense);
  g_test_add_func ("/files/refused", test_refused_files);
  g_test_add_func ("/files/save-and-reload", test_save_and_reload);
  g_test_add_func ("/files/large-chunks-damaged", test_large_chunks_damaged);
  return g_test_run ();
}
