#include "picture.h"
#include "support.h"

#define FAST 10000000
#define SLOW 25000000

static ZoeCapture *
make_frames (gsize count, gsize slow)
{
  ZoeFrame *frames = g_new (ZoeFrame, count);
  gint64 *gpu_times = g_new (gint64, count);
  gint64 time = 0;
  for (gsize i = 0; i < count; i++) {
    frames[i] = (ZoeFrame){ time, time + (i == slow ? SLOW : FAST), i };
    gpu_times[i] = FAST / 2;
    time = frames[i].end;
  }

  ZoeCapture *capture = zoe_capture_new ();
  capture->span = (ZoeSpan){ 0, time };
  capture->frames = frames;
  capture->gpu_times = gpu_times;
  capture->n_frames = capture->n_settled_frames = capture->n_gpu_times = count;
  g_ptr_array_add (capture->owners, g_bytes_new_take (frames, count * sizeof *frames));
  g_ptr_array_add (capture->owners, g_bytes_new_take (gpu_times, count * sizeof *gpu_times));
  return capture;
}

static guint
count_in_column (const Picture *picture, int column, ZoeColor color)
{
  return picture_count (picture, (ZoeBox){ column, 0, column + 1, picture->style->ruler_top }, color);
}

/* The first column of the bar that leads to this frame. */
static int
find_bar (const Picture *picture, gsize wanted)
{
  for (int column = 0; column < PICTURE_COLUMNS; column++) {
    gsize frame;
    if (zoe_painter_pick_frame (picture->painter, &picture->scene, picture->style->gutter_width + column, 0,
                                &frame) &&
        frame == wanted)
      return column;
  }
  g_assert_not_reached ();
}

static void
test_heights (void)
{
  g_autoptr (ZoeCapture) capture = make_frames (200, 70);
  g_autoptr (Picture) picture = picture_new (capture);
  const ZoePalette *palette = &picture->style->palette;
  picture_paint (picture, 0, capture->span.end);

  int fast = find_bar (picture, 20), slow = find_bar (picture, 70);
  double fast_height = count_in_column (picture, fast, palette->cpu);
  g_assert_cmpfloat (fast_height, >, 10);
  g_assert_cmpfloat_with_epsilon (count_in_column (picture, slow, palette->slow), fast_height * SLOW / FAST,
                                  4);
  g_assert_cmpfloat_with_epsilon (count_in_column (picture, fast + 3, palette->gpu), fast_height / 2, 2);
  g_assert_cmpuint (count_in_column (picture, fast, palette->dim_text), ==, 1); /* the budget line */

  /* A slow frame has a mark as well as a colour. */
  g_assert_cmpuint (count_in_column (picture, slow + 2, palette->text), >, 0);
  g_assert_cmpuint (count_in_column (picture, fast + 2, palette->text), ==, 0);
}

static void
test_one_slow_frame_in_a_million (void)
{
  g_autoptr (ZoeCapture) capture = make_frames (1000000, 777777);
  g_autoptr (Picture) picture = picture_new (capture);
  gint64 slow = capture->frames[777777].start;

  for (gint64 reach = FAST; reach < 3 * capture->span.end; reach *= 3) {
    picture_paint (picture, slow - reach, slow + reach);
    g_assert_cmpuint (count_in_column (picture, find_bar (picture, 777777), picture->style->palette.slow), >,
                      0);
  }
}

static void
test_bars_hold_still (void)
{
  g_autoptr (ZoeCapture) capture = make_frames (5000, 0);
  g_autoptr (Picture) picture = picture_new (capture);
  picture_paint (picture, capture->frames[2000].start, capture->frames[2000].end);
  int column = find_bar (picture, 2030);

  picture_paint (picture, capture->frames[2030].start, capture->frames[2030].end);
  g_assert_cmpint (find_bar (picture, 2030), ==, column);
}

static void
test_empty_capture (void)
{
  g_autoptr (ZoeCapture) capture = zoe_capture_new ();
  g_autoptr (Picture) picture = picture_new (capture);
  picture_paint (picture, 0, 0);

  gsize frame;
  g_assert_false (
      zoe_painter_pick_frame (picture->painter, &picture->scene, picture->style->gutter_width, 0, &frame));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/frame-bars/heights", test_heights);
  g_test_add_func ("/frame-bars/one-slow-frame-in-a-million", test_one_slow_frame_in_a_million);
  g_test_add_func ("/frame-bars/hold-still", test_bars_hold_still);
  g_test_add_func ("/frame-bars/empty-capture", test_empty_capture);
  return g_test_run ();
}
