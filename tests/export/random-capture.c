#include "sampler.h"

#include <math.h>

#define N_SITES 12
#define THREADS 3
#define LENGTH 120

typedef struct {
  GRand *random;
  ZoeComposer *composer;
  gint64 origin;
  guint32 sites[N_SITES];
} Maker;

static const char *const texts[] = {
  "Update",
  "\"quoted\" \\ back",
  "line\nbreak\t\x01\x7f",
  "日本語 🎞",
  "=1+1",
  "a;b,c",
  "Frame",
  "thread_name",
  "NaN",
};

static const double reals[] = { 0, -0.0, 1, -2.5, 0.1, 1.0 / 3, 1e15, 1e300, -4e-320, INFINITY, NAN };

static gint32
below (Maker *maker, gint64 limit)
{
  return g_rand_int_range (maker->random, 0, (gint32) limit);
}

#define PICK(maker, array) ((array)[below (maker, G_N_ELEMENTS (array))])

static ZoeDetail
random_detail (Maker *maker)
{
  const char *text = PICK (maker, texts);
  guint32 key = test_site (PICK (maker, texts));
  const ZoeDetail details[] = {
    { ZOE_DETAIL_UINT, key, .natural = G_MAXUINT64 - (guint64) below (maker, 9) },
    { ZOE_DETAIL_INT, key, .integer = below (maker, 2) ? G_MININT64 : below (maker, 2000000) - 1000 },
    { ZOE_DETAIL_BOOL, key, .natural = (guint64) below (maker, 2) },
    { ZOE_DETAIL_DOUBLE, key, .real = PICK (maker, reals) },
    { ZOE_DETAIL_TEXT, key, .natural = strlen (text), .text = text },
    { ZOE_DETAIL_JSON, key, .natural = 14, .text = "[1,{\"a\":null}]" },
    { ZOE_DETAIL_ALLOCATIONS, .natural = (guint64) below (maker, 1000) },
    { ZOE_DETAIL_COUNTER_DELTA, key, .real = below (maker, 100) / 8.0 },
    { ZOE_DETAIL_FIBER, key, .natural = 3 },
    { ZOE_DETAIL_ID, .natural = G_MAXUINT64 },
    { ZOE_DETAIL_HOLDER, .natural = 1 + (guint64) below (maker, THREADS) },
  };

  return PICK (maker, details);
}

static ZoeBytes
random_details (Maker *maker)
{
  ZoeDetail details[3];
  gsize count = below (maker, 2) ? 0 : (gsize) below (maker, G_N_ELEMENTS (details) + 1);

  for (gsize i = 0; i < count; i++)
    details[i] = random_detail (maker);
  return test_pack_details (details, count);
}

static void
add_trees (Maker *maker, ZoeTrackKind kind, gboolean is_stacked, ZoeSpan within, guint32 depth)
{
  static const guint8 all_flags[] = { 0, 0, 0, 0, 0, ZOE_END_UNFINISHED, ZOE_END_SUSPENDED, ZOE_END_MOVED };

  for (gint64 time = within.start; depth < 5 && below (maker, depth == 0 ? 8 : 2) != 0;) {
    gint64 start = time + (below (maker, 2) ? 0 : below (maker, (within.end - time) / 4 + 1));
    gint32 shape = below (maker, depth == 0 ? 12 : 4);
    gint64 end = shape == 0   ? start
                 : shape == 1 ? within.end
                              : start + below (maker, (within.end - start) / 2 + 1);
    guint32 site = PICK (maker, maker->sites);
    guint8 flags = all_flags[below (maker, is_stacked ? 8 : 6)];

    if (is_stacked)
      zoe_composer_begin (maker->composer, site, start);
    add_trees (maker, kind, is_stacked, (ZoeSpan){ start, end }, depth + 1);
    if (is_stacked)
      zoe_composer_end (maker->composer, end, flags, random_details (maker));
    else
      zoe_composer_add_record (maker->composer,
                               &(ZoeRecord){ ZOE_RECORD_ZONE, flags, site, depth, start, end - start,
                                             kind == ZOE_TRACK_GPU ? below (maker, 20) : 0 },
                               random_details (maker));
    time = end;
  }
}

static void
add_instant (Maker *maker, ZoeRecordKind kind, gint64 time)
{
  ZoeRecord record = { kind, .site = PICK (maker, maker->sites), .time = time };
  const char *text = PICK (maker, texts);
  ZoeBytes details = random_details (maker);

  if (kind == ZOE_RECORD_MESSAGE) {
    record.value = below (maker, 5);
    details = TEST_DETAILS ({ ZOE_DETAIL_MESSAGE, .natural = strlen (text), .text = text });
  } else if (kind == ZOE_RECORD_FLOW) {
    record.length = below (maker, 3);
    details = TEST_DETAILS ({ ZOE_DETAIL_SOURCE, .natural = 1 + (guint64) below (maker, THREADS) },
                            { ZOE_DETAIL_TARGET, .natural = 1 + (guint64) below (maker, THREADS + 1) },
                            { ZOE_DETAIL_ID, .natural = (guint64) below (maker, 3) });
  } else if (kind == ZOE_RECORD_NODE) {
    record.flags = (guint8) (ZOE_NODE_COMPUTED + below (maker, 3));
    record.value = below (maker, 9) - 4;
    details = TEST_DETAILS ({ ZOE_DETAIL_GRAPH, test_site (text), .natural = 1 },
                            { ZOE_DETAIL_NODE, .natural = (guint64) below (maker, 3) });
  } else if (kind != ZOE_RECORD_MARKER) {
    record.site = test_site (text);
    memcpy (&record.value, &PICK (maker, reals), sizeof record.value);
    details = ZOE_NO_DETAILS;
  }
  zoe_composer_add_record (maker->composer, &record, details);
}

static void
add_track (Maker *maker, ZoeTrackKind kind, guint32 number)
{
  static const ZoeRecordKind of_threads[] = { ZOE_RECORD_MARKER, ZOE_RECORD_MESSAGE, ZOE_RECORD_NODE };
  static const ZoeRecordKind shared[] = { ZOE_RECORD_MARKER, ZOE_RECORD_FLOW, ZOE_RECORD_COUNTER_SET,
                                          ZOE_RECORD_COUNTER_ADD };
  g_autofree char *name = g_strdup_printf ("%s %u", PICK (maker, texts), number);
  ZoeSiteTraits traits = { .category = below (maker, 2) ? test_site ("Workers") : 0,
                           .track_flags = below (maker, 8) == 0 ? ZOE_TRACK_INVENTED : 0 };
  ZoeSpan span = { maker->origin, maker->origin + LENGTH };

  zoe_composer_start_track (maker->composer, kind, number,
                            zoe_composer_add_place (maker->composer, test_site (name), 0, 0, &traits),
                            kind == ZOE_TRACK_CPU ? 700 + number : 0);
  if (kind == ZOE_TRACK_CPU)
    add_trees (maker, kind, TRUE, span, 0);
  for (int lanes = kind == ZOE_TRACK_SHARED ? 0 : below (maker, 3); lanes > 0; lanes--)
    add_trees (maker, kind, FALSE, span, 0);
  if (kind == ZOE_TRACK_CPU || kind == ZOE_TRACK_SHARED)
    for (gint64 time = span.start; time < span.end; time += below (maker, 2) ? 0 : below (maker, 20))
      add_instant (maker, kind == ZOE_TRACK_CPU ? PICK (maker, of_threads) : PICK (maker, shared), time);
}

static void
add_frames (Maker *maker, guint32 set)
{
  ZoeFrame frame = { .end = maker->origin, .number = (guint64) below (maker, 5) };

  while (frame.end < maker->origin + LENGTH - 30) {
    gint64 start = frame.end + (below (maker, 5) == 0);

    frame =
        (ZoeFrame){ start, start + below (maker, 30), frame.number + 1 + (start > frame.end), .thread = 1 };
    if (below (maker, 4) == 0)
      frame = (ZoeFrame){ start, frame.end, frame.number, ZOE_OFF_PARTLY, ZOE_OFF_WHOLLY, 3, 4, 5, 2 };
    zoe_composer_add_frames (maker->composer, set, &frame, 1);
  }
}

ZoeCapture *
random_capture (guint32 seed)
{
  static const gint64 origins[] = { 0, -50, 999999950, 1700000000123456789 };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Maker maker = { random, test_compose () };

  maker.origin = PICK (&maker, origins);
  for (guint32 i = 0; i < N_SITES; i++) {
    ZoeSiteTraits traits = { i % 3 ? test_site ("tick") : 0, i % 5 ? test_site (PICK (&maker, texts)) : 0,
                             i * 0x10203, i == 5 ? ZOE_WAITS_FOR_LOCK : ZOE_WAITS_NOT };

    maker.sites[i] = test_site (PICK (&maker, texts));
    if (i % 2 == 1)
      maker.sites[i] =
          zoe_composer_add_place (maker.composer, maker.sites[i], test_site ("game.c"), i, &traits);
  }
  zoe_composer_add_fact (maker.composer, ZOE_FACT_INFO, "scene", PICK (&maker, texts));
  zoe_composer_add_fact (maker.composer, ZOE_FACT_UNIT, texts[0], "bytes");
  if (below (&maker, 4) == 0)
    zoe_composer_add_gap (maker.composer, (ZoeSpan){ maker.origin + 20, maker.origin + 30 });
  add_frames (&maker, 0);
  add_frames (&maker, test_site ("Physics"));
  for (guint32 number = 1; number <= THREADS + ZOE_TRACK_SHARED; number++)
    add_track (&maker, number <= THREADS ? ZOE_TRACK_CPU : number - THREADS, number);
  return test_compose_capture ();
}
