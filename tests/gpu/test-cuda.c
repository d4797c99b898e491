/* libzoetrope-cuda on the mock driver, in simulated time. */
#include "fake-time.h"
#include "mock-cuda.h"

#include <zoetrope-cuda.h>

#define KERNEL (50 * US)
#define ROUNDING 100
#define HOURS 5
#define PER_HOUR 360

static CUcontext context;
static CUstream stream;
static ZoeCuda *cuda;

static void
open_stream (void)
{
  fake_start_time ();
  mock_cuda.now = &fake_now;
  cuDevicePrimaryCtxRetain (&context, 0);
  cuCtxSetCurrent (context);
  cuStreamCreate (&stream, 0);
  cuCtxSetCurrent (NULL); /* as on a thread that has made no call of the runtime */
  g_assert_null (zoe_cuda_new ("Default", NULL));
  g_assert_nonnull (cuda = zoe_cuda_new ("Stream", stream));
}

/* The thread must be left as it was. */
static void
close_stream (void)
{
  int mode = 0;

  zoe_cuda_free (cuda);
  cuStreamDestroy_v2 (stream);
  g_assert_cmpint (mock_cuda.objects, ==, 0);
  cuThreadExchangeStreamCaptureMode (&mode);
  g_assert_cmpint (mode, ==, 0);
  g_assert_cmpint (cuStreamGetCtx (NULL, &context), !=, 0);
}

static void
launch (const char *name, gint64 length)
{
  zoe_cuda_begin (cuda, name);
  cuMemsetD32Async (0, 0, (size_t) length, stream);
  zoe_cuda_end (cuda);
}

static void
end_frame (void)
{
  fake_next_frame ();
  zoe_cuda_collect (cuda);
}

/* A zone every ten seconds, and then two an hour apart with no call between them. */
TEST_SCENARIO (hours)
{
  mock_cuda.drift = 20e-6;
  open_stream ();
  for (int i = 0; i < HOURS * PER_HOUR + 2; i++) {
    {
      ZOE_CUDA_ZONE (cuda, "Step");
      launch ("Kernel", KERNEL);
      launch ("Kernel", KERNEL);
    }
    end_frame ();
    fake_pass_time (i < HOURS * PER_HOUR ? 3600 * SECOND / PER_HOUR : 3600 * SECOND);
  }
  g_assert_cmpint (mock_cuda.objects, <=, 16); /* only as many events as were ever in flight */
  close_stream ();
}

static void
test_hours (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("hours", NULL);
  g_autoptr (GArray) zones = test_list_lane (capture, test_find_track (capture, "Stream"), 0);

  g_assert_cmpuint (zones->len, ==, (gsize) 3 * (HOURS * PER_HOUR + 2));
  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);

    g_assert_cmpuint (zone->depth, ==, i % 3 != 0);
    assert_near (zone->end - zone->start, i % 3 == 0 ? 2 * KERNEL : KERNEL, ROUNDING);
    if (i % 3 == 0)
      assert_near (zone->value, MOCK_CUDA_LATENCY, capture->gpu_alignment);
  }
  g_assert_cmpint (capture->gpu_alignment, <, 10 * US);
}

/* The library's own stream never answers, and the program's takes a minute. */
TEST_SCENARIO (slow)
{
  mock_cuda.is_jammed = TRUE;
  open_stream ();
  launch ("Long", 60 * SECOND);
  for (int i = 0; i < 61; i++) {
    gint64 before = fake_now;

    zoe_cuda_collect (cuda);
    g_assert_cmpint (fake_now - before, <, 250 * US);
    fake_pass_time (SECOND);
  }
  end_frame ();
  close_stream ();
}

static void
test_slow (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("slow", NULL);

  assert_near (zoe_capture_get_gpu_time (capture, 0), 60 * SECOND, 4 * US);
  g_assert_cmpint (capture->gpu_alignment, <, 0);
}

static gpointer
use_default_stream (gpointer data)
{
  cuCtxSetCurrent (context);

  ZoeCuda *other = zoe_cuda_new ("Default", NULL);
  zoe_cuda_begin_named (other, zoe_name ("Default work"));
  zoe_cuda_end (other);
  fake_pass_time (SECOND);
  zoe_cuda_free (other);
  return NULL;
}

TEST_SCENARIO (capture)
{
  void *graph;

  open_stream ();
  launch ("Before", KERNEL);
  zoe_cuda_begin (cuda, "Around");
  cuStreamBeginCapture_v2 (stream, 0);
  launch ("Captured", KERNEL);
  fake_pass_time (2 * SECOND);
  end_frame ();
  g_thread_join (g_thread_new ("other", use_default_stream, NULL));
  g_assert_cmpint (cuStreamEndCapture (stream, &graph), ==, 0);
  zoe_cuda_end (cuda);

  zoe_cuda_begin (cuda, "Ends in a capture");
  cuStreamBeginCapture_v2 (stream, 0);
  zoe_cuda_end (cuda);
  end_frame ();
  g_assert_cmpint (cuStreamEndCapture (stream, &graph), ==, 0);

  launch ("After", KERNEL);
  g_thread_join (g_thread_new ("other", use_default_stream, NULL));
  end_frame ();
  close_stream ();
}

static void
test_capture (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("capture", NULL);

  test_assert_outline (capture, "Stream", "Before Around After");
  g_assert_cmpuint (test_count_zones (capture, "Default work"), ==, 1);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 3);
}

TEST_SCENARIO (error)
{
  open_stream ();
  launch ("Sound", KERNEL);
  end_frame ();
  launch ("Crashes", KERNEL);
  mock_cuda.error = 700;
  end_frame ();
  launch ("After", KERNEL);
  end_frame ();
  close_stream ();
}

static void
test_error (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("error", NULL);

  test_assert_outline (capture, "Stream", "Sound");
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 2);
  g_assert_cmpint (zoe_capture_get_gpu_time (capture, 1), ==, ZOE_GPU_INCOMPLETE);
}

TEST_SCENARIO (not_recording)
{
  open_stream ();
  launch ("Kernel", KERNEL);
  end_frame ();
  g_assert_cmpint (mock_cuda.objects, ==, 1);
  close_stream ();
}

static void
test_not_recording (void)
{
  g_autoptr (TestChild) child = test_scenario_start ("not_recording", NULL);
  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/gpu/cuda/hours", test_hours);
  g_test_add_func ("/gpu/cuda/slow", test_slow);
  g_test_add_func ("/gpu/cuda/capture", test_capture);
  g_test_add_func ("/gpu/cuda/error", test_error);
  g_test_add_func ("/gpu/cuda/not-recording", test_not_recording);
  return g_test_run ();
}
