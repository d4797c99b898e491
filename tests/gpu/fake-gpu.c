#include "fake-gpu.h"

#define INNER_LENGTH (300 * US)

typedef struct {
  gint64 ready_at;
  guint64 ticks;
} Stamp;

FakeGpu fake = { .origin = 1800000000000000000 }; /* too large for a double, as some drivers' are */

static ZoeGpuTracker *tracker;
static Stamp stamps[ZOE_GPU_STAMPS];
static gint64 began, busy_until;
static gsize frame;

static guint64
ticks_at (gint64 time, gint64 error)
{
  guint64 elapsed = (guint64) ((double) (time - began) * (1 + fake.drift) / fake.ns_per_tick);
  return (fake.origin + elapsed + error) & G_MAXUINT64 >> (64 - fake.bits);
}

void
fake_work (gint64 ns)
{
  busy_until = MAX (busy_until, fake_now + FAKE_LATENCY + fake.extra_wait) + ns;
}

static bool
write_stamp (void *device, uint32_t stamp)
{
  g_assert_cmpuint (stamp, <, ZOE_GPU_STAMPS);
  fake_work (0);
  stamps[stamp].ready_at = fake.is_silent ? G_MAXINT64 : busy_until;
  stamps[stamp].ticks = fake.reads_zero ? 0 : ticks_at (busy_until, 0);
  return true;
}

static bool
is_ready (void *device, uint32_t stamp)
{
  g_assert_cmpint (stamps[stamp].ready_at, !=, 0);
  return fake_now >= stamps[stamp].ready_at;
}

static uint64_t
read_stamp (void *device, uint32_t stamp)
{
  g_assert_true (is_ready (device, stamp));
  return stamps[stamp].ticks;
}

static bool
read_clock (void *device, ZoeClockReading *reading)
{
  reading->ticks = ticks_at (fake_now, fake.clock_error);
  return !fake.has_no_clock;
}

static bool
is_disjoint (void *device)
{
  gboolean was_disjoint = fake.is_disjoint;

  fake.is_disjoint = FALSE;
  return was_disjoint;
}

void
fake_open (void)
{
  fake.bits = fake.bits != 0 ? fake.bits : 64;
  fake.ns_per_tick = fake.ns_per_tick != 0 ? fake.ns_per_tick : 1;
  fake_start_time ();
  began = fake_now;

  ZoeGpuBackend backend = { { read_clock, fake.bits, fake.ns_per_tick },
                            write_stamp,
                            is_ready,
                            read_stamp,
                            is_disjoint,
                            fake.is_unordered };
  tracker = zoe_gpu_tracker_new ("Fake", &backend, NULL);
}

void
fake_close (void)
{
  g_clear_pointer (&tracker, zoe_gpu_tracker_free);
}

void
fake_begin (const char *name)
{
  zoe_gpu_tracker_begin (tracker, zoe_gpu_site_of_text (name));
}

void
fake_end (void)
{
  zoe_gpu_tracker_end (tracker);
}

void
fake_zone (const char *name, gint64 ns)
{
  fake_begin (name);
  fake_work (ns);
  fake_end ();
}

void
fake_set_frame (gint64 index)
{
  zoe_gpu_track_set_frame (zoe_gpu_tracker_get_track (tracker), index);
}

void
fake_reset_counter (void)
{
  fake.origin = 1;
  began = fake_now;
}

void
fake_end_frame (void)
{
  fake_next_frame ();
  zoe_gpu_tracker_collect (tracker);
  frame++;
}

gint64
fake_pass_length (gsize number)
{
  return 3 * MS + (gint64) (number % 100) * 10 * US;
}

void
fake_usual_frames (guint count)
{
  for (guint i = 0; i < count; i++) {
    fake_pass_time (FAKE_ISSUE);
    fake_begin ("Pass");
    fake_work (fake_pass_length (frame) - INNER_LENGTH);
    fake_zone ("Inner", INNER_LENGTH);
    fake_end ();
    fake_end_frame ();
  }
}

void
fake_check_frames (const ZoeCapture *capture, gsize first, gsize end, gint64 wait, gint64 tolerance)
{
  g_autoptr (GArray) zones = test_list_lane (capture, test_find_track (capture, "Fake"), 0);
  const gint64 length_tolerance = MIN (tolerance, 1 * US);
  gsize found = 0;

  g_assert_cmpuint (capture->n_frames, >=, end);
  for (guint i = 0; i < zones->len; i++) {
    const TestZone *pass = test_zone (zones, i), *inner = pass + 1;
    gsize number = zoe_capture_find_frame (capture, pass->start - pass->value);

    if (!g_str_equal (pass->name, "Pass") || number < first || number >= end)
      continue;
    g_assert_cmpuint (number, ==, first + found++);
    g_assert_cmpint (pass->start - pass->value, ==, capture->frames[number].start + FAKE_ISSUE);
    assert_near (pass->value, wait, tolerance);
    assert_near (pass->end - pass->start, fake_pass_length (number), length_tolerance);
    g_assert_cmpint (zoe_capture_get_gpu_time (capture, number), ==, pass->end - pass->start);

    g_assert_cmpuint (i + 1, <, zones->len);
    g_assert_cmpstr (inner->name, ==, "Inner");
    g_assert_cmpuint (inner->depth, ==, pass->depth + 1);
    g_assert_cmpint (inner->end, ==, pass->end);
    assert_near (inner->end - inner->start, INNER_LENGTH, length_tolerance);
  }
  g_assert_cmpuint (found, ==, end - first);
}
