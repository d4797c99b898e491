#include "every-kind.h"

#include "support.h"

enum {
  MAIN = 1,
  WORKER,
  SAMPLED,
  GPU,
  ASYNC,
  SHARED,
};

static const ZoeFrame frames[] = {
  { 0, 10 * MS, 0, .thread = MAIN },       { 10 * MS, 20 * MS, 1, .thread = MAIN },
  { 20 * MS, 30 * MS, 2, .thread = MAIN }, { 30 * MS, 40 * MS, 3, .thread = MAIN },
  { 40 * MS, 50 * MS, 4, .thread = MAIN }, { 50 * MS, 80 * MS, 5, .thread = MAIN },
  { 80 * MS, 90 * MS, 6, .thread = MAIN }, { 90 * MS, 100 * MS, 7, .thread = MAIN },
};

static guint32
add_place (ZoeComposer *composer, const char *name, ZoeSiteTraits traits)
{
  return zoe_composer_add_place (composer, test_site (name), 0, 0, &traits);
}

static void
add_zone (ZoeComposer *composer, guint32 site, gint64 start, gint64 end, guint8 flags, ZoeBytes details)
{
  zoe_composer_begin (composer, site, start);
  zoe_composer_end (composer, end, flags, details);
}

static void
add_message (ZoeComposer *composer, const char *level_name, int level, gint64 time, const char *text)
{
  zoe_composer_add_record (
      composer, &(ZoeRecord){ ZOE_RECORD_MESSAGE, 0, test_site (level_name), .time = time, .value = level },
      TEST_DETAILS ({ ZOE_DETAIL_MESSAGE, .natural = strlen (text), .text = text }));
}

static void
add_main (ZoeComposer *composer, const char *source)
{
  static const char json[] =
      " {\"Input dims\": [[1, 2], {\"a\": \"}\"}], \"op\\u00e9\":\"x,\\\"y\", \"id\":18446744073709551615}";
  guint32 update = zoe_composer_add_place (composer, test_site ("Update"), test_site (source), 7,
                                           &(ZoeSiteTraits){ .category = test_site ("Logic") });
  guint32 vsync = add_place (composer, "Vsync", (ZoeSiteTraits){ .waits = ZOE_WAITS_FOR_DISPLAY });

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, MAIN, test_site ("Main"), 0);
  for (const ZoeFrame *frame = frames; frame < frames + G_N_ELEMENTS (frames); frame++) {
    zoe_composer_begin (composer, update, frame->start);
    add_zone (composer, test_site ("Cull"), frame->start + MS,
              frame->start + (frame->number < 4 ? 2 : 4) * MS, 0, ZOE_NO_DETAILS);
    zoe_composer_end (
        composer, frame->end - 4 * MS, 0,
        TEST_DETAILS ({ ZOE_DETAIL_INT, test_site ("step"), .integer = -(gint64) frame->number },
                      { ZOE_DETAIL_ALLOCATIONS, .natural = 12 },
                      { ZOE_DETAIL_JSON, .natural = strlen (json), .text = json }));
    add_zone (composer, vsync, frame->end - 4 * MS, frame->end, 0, ZOE_NO_DETAILS);
  }
  zoe_composer_add_record (composer,
                           &(ZoeRecord){ ZOE_RECORD_MARKER, 0, test_site ("Level loaded"), .time = 30 * MS },
                           ZOE_NO_DETAILS);
  add_message (composer, "Info", 2, 10 * MS, "Cache is warm");
  add_message (composer, "Error", 4, 40 * MS, "Shader <b>failed</b>");
  add_message (composer, "Info", 2, 40 * MS + 1, "Going on");
  add_message (composer, "Warning", 3, 70 * MS, "Low on memory");
}

static void
add_worker (ZoeComposer *composer)
{
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, WORKER, test_site ("Worker"), 0);
  add_zone (composer, add_place (composer, ODD_NAME, (ZoeSiteTraits){ .color = OWN_COLOR }), 0, 18 * MS, 0,
            ZOE_NO_DETAILS);
  add_zone (composer, test_site ("Job"), 28 * MS, 36 * MS, ZOE_END_SUSPENDED,
            TEST_DETAILS ({ ZOE_DETAIL_FIBER, test_site ("Streamer"), .natural = 4 }));
  add_zone (composer, add_place (composer, "Heap", (ZoeSiteTraits){ .waits = ZOE_WAITS_FOR_LOCK }), 55 * MS,
            75 * MS, 0, TEST_DETAILS ({ ZOE_DETAIL_HOLDER, .natural = MAIN }));
  add_zone (composer, test_site ("Job"), 84 * MS, 90 * MS, 0,
            TEST_DETAILS ({ ZOE_DETAIL_FIBER, test_site ("Streamer"), .natural = 4 },
                          { ZOE_DETAIL_EARLIER_TIME, .natural = 8 * MS },
                          { ZOE_DETAIL_EARLIER_SELF, .natural = 8 * MS }));
}

static void
add_shared (ZoeComposer *composer)
{
  static const struct {
    gint64 time;
    double total;
  } samples[] = {
    { 10 * MS, 1e6 }, { 30 * MS, 2e6 }, { 60 * MS, 9e6 }, { 60 * MS + 1, 2e6 }, { 85 * MS, 4e6 }
  };

  zoe_composer_start_track (composer, ZOE_TRACK_SHARED, SHARED, 0, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++) {
    ZoeRecord record = { ZOE_RECORD_COUNTER_SET, 0, test_site ("Memory"), .time = samples[i].time };
    memcpy (&record.value, &samples[i].total, sizeof record.value);
    zoe_composer_add_record (composer, &record, ZOE_NO_DETAILS);
  }
  zoe_composer_add_record (
      composer, &(ZoeRecord){ ZOE_RECORD_FLOW, 0, test_site ("Submit"), .time = 21 * MS, .length = 7 * MS },
      TEST_DETAILS ({ ZOE_DETAIL_SOURCE, .natural = MAIN }, { ZOE_DETAIL_TARGET, .natural = WORKER }));
}

char *
compose_every_kind (const char *source)
{
  ZoeComposer *composer = test_compose ();

  zoe_composer_add_fact (composer, ZOE_FACT_UNIT, "Memory", "bytes");
  zoe_composer_add_fact (composer, ZOE_FACT_NOTE, "50000000 80000000", "The hitch");
  zoe_composer_add_frames (composer, 0, frames, G_N_ELEMENTS (frames));
  zoe_composer_add_frames (composer, test_site ("Physics"),
                           (ZoeFrame[]){ { 0, 20 * MS, 0 }, { 20 * MS, 45 * MS, 1 } }, 2);
  add_main (composer, source);
  add_worker (composer);

  zoe_composer_start_track (
      composer, ZOE_TRACK_CPU, SAMPLED,
      add_place (composer, "Script", (ZoeSiteTraits){ .track_flags = ZOE_TRACK_SAMPLED }), 0);
  add_zone (composer, test_site ("parse"), 5 * MS, 25 * MS, 0, ZOE_NO_DETAILS);
  zoe_composer_start_track (composer, ZOE_TRACK_GPU, GPU, test_site ("GPU"), 0);
  zoe_composer_add_record (composer,
                           &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Draw"), 0, 47 * MS, 5 * MS, 5 * MS },
                           TEST_DETAILS ({ ZOE_DETAIL_SOURCE, .natural = MAIN }));
  zoe_composer_start_track (composer, ZOE_TRACK_ASYNC, ASYNC, test_site ("Load"), 0);
  for (gint64 i = 0; i < 2; i++)
    zoe_composer_add_record (
        composer, &(ZoeRecord){ ZOE_RECORD_ZONE, 0, test_site ("Load"), 0, (10 + 20 * i) * MS, 40 * MS },
        TEST_DETAILS ({ ZOE_DETAIL_ID, .natural = i }));
  add_shared (composer);
  return test_compose_file ();
}

const ZoeBand *
find_band (const ZoeLayout *layout, const char *name)
{
  for (guint i = 0; i < layout->n_bands; i++)
    if (g_str_equal (layout->bands[i].name, name))
      return &layout->bands[i];
  g_error ("No band is named %s", name);
}

char *
list_bands (const ZoeLayout *layout)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < layout->n_bands; i++)
    g_string_append_printf (names, "%s%s", i ? "," : "", layout->bands[i].name);
  return g_string_free (names, FALSE);
}
