#include "wire/record.h"

#include <glib.h>

/* Of every width, zero included. */
static guint64
random_bits (GRand *random)
{
  guint64 bits = (guint64) g_rand_int (random) << 32 | g_rand_int (random);
  return bits >> g_rand_int_range (random, 0, 64);
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  gint64 written_time = 0, read_time = 0;

  for (int i = 0; i < 20000; i++) {
    ZoeRecord read, written = {
      .kind = (guint8) g_rand_int_range (random, ZOE_RECORD_ZONE, ZOE_RECORD_GPU_CLOSED + 1),
      .flags = (guint8) random_bits (random),
      .site = (guint32) random_bits (random),
      .depth = (guint32) random_bits (random),
      .time = (gint64) (i % 2 ? random_bits (random) : ~random_bits (random)),
      .length = (gint64) random_bits (random),
      .value = (gint64) random_bits (random),
    };
    guint8 buffer[ZOE_RECORD_MAX_SIZE];
    ZoeBytes bytes = zoe_bytes (buffer, (gsize) (zoe_record_put (buffer, &written, &written_time) - buffer));

    g_assert_true (zoe_record_get (&bytes, &read, &read_time));
    g_assert_false (zoe_bytes_remain (&bytes));
    g_assert_cmpuint (read.kind, ==, written.kind);
    g_assert_cmpuint (read.flags, ==, written.flags);
    g_assert_cmpuint (read.site, ==, written.site);
    g_assert_cmpuint (read.depth, ==, written.depth);
    g_assert_cmpint (read.time, ==, written.time);
    g_assert_cmpint (read.length, ==, written.length);
    g_assert_cmpint (read.value, ==, written.value);
  }
}

static void
test_exact_bytes (void)
{
  const ZoeRecord two = {
    .kind = ZOE_RECORD_COUNTER_SET, .site = 20, .time = 100, .value = 0x4000000000000000
  };
  const guint8 expected[] = { 6, 0x2a, 20, 0xc8, 0x01, 0x40 };
  guint8 buffer[ZOE_RECORD_MAX_SIZE];
  gint64 time = 0;
  gsize size = (gsize) (zoe_record_put (buffer, &two, &time) - buffer);

  g_assert_cmpmem (buffer, size, expected, sizeof expected);
}

static void
test_unknown_fields (void)
{
  const guint8 buffer[] = { 200, 0xc2, 17, 0xff, 0x01, 5, ZOE_RECORD_MARKER, 0x02, 18 };
  ZoeBytes bytes = zoe_bytes (buffer, sizeof buffer);
  ZoeRecord record;
  gint64 time = 0;

  g_assert_true (zoe_record_get (&bytes, &record, &time));
  g_assert_cmpuint (record.kind, ==, 200);
  g_assert_true (zoe_record_get (&bytes, &record, &time));
  g_assert_cmpuint (record.site, ==, 18);
}

static void
test_cut_or_endless (void)
{
  ZoeRecord record = { ZOE_RECORD_ZONE, 1, 300, 2, 1 << 30, 1 << 20, 77 };
  guint8 buffer[ZOE_RECORD_MAX_SIZE];
  gint64 time = 0;
  gsize size = (gsize) (zoe_record_put (buffer, &record, &time) - buffer);

  for (gsize cut = 0; cut < size; cut++) {
    ZoeBytes bytes = zoe_bytes (buffer, cut);
    g_assert_false (zoe_record_get (&bytes, &record, &time));
  }

  ZoeBytes endless = zoe_bytes (memset (buffer, 0xff, sizeof buffer), sizeof buffer);
  g_assert_false (zoe_record_get (&endless, &record, &time));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/record/round-trip", test_round_trip);
  g_test_add_func ("/record/exact-bytes", test_exact_bytes);
  g_test_add_func ("/record/unknown-fields", test_unknown_fields);
  g_test_add_func ("/record/cut-or-endless", test_cut_or_endless);
  return g_test_run ();
}
