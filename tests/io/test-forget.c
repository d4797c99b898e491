/* A loader with no file, which must let go of the past by itself. */
#include "support.h"

#include "io/loader.h"

#define ZONES_A_FRAME 1000
#define FRAME_NS 10000

typedef struct {
  ZoeLoader *loader;
  ZoeComposer *composer;
  guint32 site;
} Source;

static gboolean
load_chunk (gpointer loader, const ZoeChunk *chunk, GError **error)
{
  zoe_loader_add (loader, chunk, (ZoeChunkPlace){ 0 });
  return TRUE;
}

static Source
start_source (void)
{
  Source source = { zoe_loader_new (NULL, NULL) };

  source.composer = zoe_composer_new (&(ZoeProcess){ "game", 1, 1 }, load_chunk, source.loader);
  source.site = zoe_composer_add_text (source.composer, "Work", 4);
  return source;
}

/* Each is on the main thread, and on a thread that never comes back. */
static void
add_frame (const Source *source, guint number)
{
  gint64 start = (gint64) number * FRAME_NS;

  zoe_composer_add_frames (source->composer, 0, &(ZoeFrame){ start, start + FRAME_NS, number }, 1);
  for (guint track = 0; track < 2; track++) {
    zoe_composer_start_track (source->composer, ZOE_TRACK_CPU, 1 + track * (number + 1), 0, 0);
    zoe_composer_begin (source->composer, source->site, start + 1);
    for (gint64 i = 1; i < ZONES_A_FRAME / 2; i++) {
      zoe_composer_begin (source->composer, source->site, start + 2 * i);
      zoe_composer_end (source->composer, start + 2 * i + 1, 0, ZOE_NO_DETAILS);
    }
    zoe_composer_end (source->composer, start + FRAME_NS - 1, 0, ZOE_NO_DETAILS);
  }
  g_assert_true (zoe_composer_finish (source->composer, number, NULL));
}

static void
test_forget (void)
{
  Source source = start_source ();

  for (guint number = 0; number < 200; number++) {
    add_frame (&source, number);
    zoe_loader_forget (source.loader, ((gint64) number - 4) * FRAME_NS);

    g_autoptr (ZoeCapture) capture = zoe_loader_snapshot (source.loader, ZOE_ENDING_NOT_YET);
    g_assert_cmpuint (capture->n_frames, ==, MIN (number + 1, 5));
    g_assert_cmpuint (capture->frames[capture->n_frames - 1].number, ==, number);
    g_assert_cmpuint (capture->n_tracks, ==, capture->n_frames + 1);
    g_assert_cmpuint (capture->totals.zones, >=, capture->n_frames * ZONES_A_FRAME);
    g_assert_cmpuint (capture->totals.zones, <=, (guint64) 20 * ZONES_A_FRAME);
  }
  zoe_composer_free (source.composer);
  zoe_loader_free (source.loader);
}

static void
test_take (void)
{
  Source source = start_source ();

  for (guint number = 0; number < 20; number++) {
    add_frame (&source, number);

    g_autoptr (ZoeCapture) capture = zoe_loader_take (source.loader);
    g_assert_cmpuint (capture->n_frames, ==, 1);
    g_assert_cmpuint (capture->totals.zones, ==, ZONES_A_FRAME);
    g_assert_cmpuint (capture->totals.dropped_zones, ==, number > 0);
    g_assert_cmpint (capture->span.start, ==, (gint64) number * FRAME_NS);
  }
  zoe_composer_free (source.composer);
  zoe_loader_free (source.loader);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/forget/old-frames", test_forget);
  g_test_add_func ("/forget/take", test_take);
  return g_test_run ();
}
