/* Chunks that pass their checksums and make no sense, as a faulty writer would leave them. */
#include "io/capture-writer.h"
#include "io/export/export.h"
#include "report/frame-report.h"
#include "store/sample.h"
#include "support.h"

TEST_SCENARIO (everything)
{
  for (int frame = 0; frame < 6; frame++) {
    gint64 time = 10000 * (gint64) frame;

    zoe_frame_at (time);
    zoe_begin_at ("Outer", time + 10);
    for (int i = 0; i < 9; i++)
      zoe_begin_at ("Deep", time + 20 + i);
    zoe_flush ();
    for (int i = 0; i < 9; i++)
      zoe_end_at (NULL, time + 500 + i);
    zoe_begin_at ("Late", time);
    zoe_end_at (NULL, time + 900);
    zoe_marker_at ("Mark", time + 600);
    zoe_counter_add ("Count", 1.5);
    zoe_end_at ("Outer", time + 5000);
  }
}

static void
write_mutant (const char *original, const char *path, GRand *random)
{
  g_autoptr (ZoeChunkFile) file = zoe_chunk_file_open (original, NULL);
  g_autoptr (ZoeChunkReader) reader = zoe_chunk_file_read (file, NULL);
  g_autoptr (ZoeCaptureWriter) writer = zoe_capture_writer_new (path, NULL);

  for (ZoeChunk chunk; zoe_chunk_reader_next (reader, &chunk, NULL, NULL) == ZOE_READ_CHUNK;) {
    g_autofree guint8 *payload = g_memdup2 (chunk.payload, chunk.header.size);
    const guint8 values[] = { 0, 1, 7, 0x7f, 0x80, 0xfe, 0xff, (guint8) g_rand_int (random) };

    while (g_rand_int_range (random, 0, 4) == 0) {
      guint8 value = values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))];
      if (g_rand_int_range (random, 0, 4) == 0)
        ((guint8 *) &chunk
             .header)[g_rand_int_range (random, offsetof (ZoeChunkHeader, kind), sizeof chunk.header)] =
            value;
      else
        payload[g_rand_int_range (random, 0, (gint32) chunk.header.size)] = value;
    }
    zoe_chunk_seal (&chunk.header, payload, chunk.header.size);
    g_assert_true (zoe_capture_writer_add (writer, &(ZoeChunk){ chunk.header, payload }, NULL));
  }
  g_assert_true (zoe_capture_writer_finish (writer, 0, NULL));
}

static void
read_every_way (ZoeCapture *capture, GRand *random)
{
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL);
  ZoeBucket buckets[64];

  g_assert_nonnull (report);
  g_assert_true (zoe_export (capture, ZOE_FILE_TRACE, "/dev/null", NULL, NULL));
  g_assert_true (zoe_export (capture, ZOE_FILE_CAPTURE, "/dev/null", NULL, NULL));
  g_assert_true (zoe_export (capture, ZOE_FILE_CSV, "/dev/null", NULL, NULL));
  for (gsize i = 0; i < capture->n_tracks; i++) {
    g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[i]);

    for (guint z = 0; z < zones->len; z++) {
      const TestZone *zone = test_zone (zones, z);
      guint shift = (guint) g_rand_int_range (random, 0, 56);

      g_assert_cmpint (zone->start, <=, zone->end);
      g_assert_cmpint (zone->start, >=, capture->span.start);
      g_assert_cmpint (zone->end, <=, capture->span.end);
      zoe_track_sample_row (capture->tracks[i], (ZoeRowKey){ zone->lane, zone->depth },
                            &(ZoeRowSample){ (zone->start >> shift) - 32, shift, 64, buckets, wide });
    }
  }
}

static void
test_mutants (void)
{
  g_autofree char *original = test_record_file ("everything", NULL), *path = test_path ("mutant.zoe");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint flagged = 0;

  for (int round = 0; round < 400; round++) {
    write_mutant (original, path, random);
    g_autoptr (ZoeCapture) capture = test_load (path);
    read_every_way (capture, random);
    flagged += !capture->complete;
  }
  g_assert_cmpuint (flagged, >, 100);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/malformed/mutants", test_mutants);
  return g_test_run ();
}
