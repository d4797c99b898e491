#include "ten-frames.h"

#define FRAMES 10

TEST_SCENARIO (ten_frames)
{
  zoe_set_thread_name ("Main");
  for (int frame = 0; frame < FRAMES; frame++) {
    gint64 time = START + 10 * MS * frame;
    zoe_frame_at (time);
    if (frame % 2 == 0)
      zoe_marker_at ("Tick", time);
    zoe_begin_at ("Poll", time);
    zoe_end_at ("Poll", time + MS / 2);
    zoe_begin_at ("Update", time + MS);
    zoe_begin_at ("Cull", time + 2 * MS);
    zoe_end_at ("Cull", time + (frame < FRAMES / 2 ? 3 : 5) * MS);
    zoe_end_at ("Update", time + 7 * MS);
  }
  zoe_frame_at (START + 10 * MS * FRAMES);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  driver_reset_settings ();
  fixture->path = test_record_file ("ten_frames", NULL);
  fixture->window = driver_open_window ();
  fixture->view = zoe_window_get_view (fixture->window);

  g_autoptr (ZoeDocument) document = zoe_document_new_for_file (fixture->path);
  zoe_window_open (fixture->window, document);
  driver_await (driver_find_text ("Mean of all 10 frames"));
  driver_await_layout (GTK_WIDGET (fixture->window));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  driver_destroy_window (fixture->window);
  g_free (fixture->path);
}

void
ten_frames_add_test (const char *name, void (*test) (Fixture *fixture, gconstpointer data))
{
  g_test_add (name, Fixture, NULL, set_up, test, tear_down);
}

void
ten_frames_select_second_half (Fixture *fixture)
{
  zoe_view_set_range (fixture->view, &(ZoeSpan){ START + 50 * MS, START + 100 * MS });
  driver_await (driver_find_text ("Mean of 5 frames in the selected 50.0 ms"));
}
