/* Awkward shapes, at sizes where anything quadratic would never finish. */
#include "traces.h"

#define MANY 100000

typedef void (*WriteFunc) (GString *text, int i);

static ZoeCapture *
load_many (int count, WriteFunc write)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int i = 0; i < count; i++)
    write (text, i);
  return load_trace (text->str);
}

static void
write_thread (GString *text, int i)
{
  g_string_append_printf (text, "{'ph':'X','name':'a','ts':0,'dur':1,'tid':%d}\n", MANY - i);
}

static void
test_threads (void)
{
  g_autoptr (ZoeCapture) capture = load_many (MANY, write_thread);

  g_assert_cmpuint (capture->n_tracks, ==, MANY);
  g_assert_cmpuint (capture->totals.zones, ==, MANY);
  g_assert_cmpstr (capture->tracks[0]->name, ==, "Thread 1");
}

static void
write_overlapping (GString *text, int i)
{
  g_string_append_printf (text, "{'ph':'X','name':'a','ts':%d,'dur':%d}\n", i, MANY);
}

static void
test_overlapping (void)
{
  g_autoptr (ZoeCapture) capture = load_many (MANY, write_overlapping);

  g_assert_cmpuint (capture->totals.zones, ==, MANY);
  g_assert_cmpuint (capture->tracks[0]->n_lanes, ==, MANY);
}

static void
write_begin (GString *text, int i)
{
  g_string_append_printf (text, "{'ph':'B','name':'a','ts':%d}\n", i);
}

static void
test_too_deep (void)
{
  g_autoptr (ZoeCapture) capture = load_many (ZOE_MAX_DEPTH + 10, write_begin);

  g_assert_cmpuint (capture->totals.unfinished_zones, ==, ZOE_MAX_DEPTH + 10);
  test_assert_contains (capture->notices[1],
                        "past the limit on depth, kept on extra lanes: 9, the first on line 262145");
}

static void
write_crossed (GString *text, int i)
{
  g_string_append_printf (text, "{'ph':'%c','name':'%d','ts':%d}\n", i < MANY ? 'B' : 'E', i % MANY, i);
}

static void
test_crossed_pairs (void)
{
  g_autoptr (ZoeCapture) capture = load_many (2 * MANY, write_crossed);

  g_assert_cmpuint (capture->totals.zones, ==, MANY);
  g_assert_cmpuint (capture->totals.unfinished_zones, ==, 0);
}

static void
write_scattered (GString *text, int i)
{
  int time = (int) ((gint64) i * 7919 % MANY);
  g_string_append_printf (text, "{'ph':'X','name':'a','ts':%d,'dur':1,'args':{'at':%d,'pad':'%*s'}}\n", time,
                          time % 100, i % 40, "");
}

/* Their arguments have left memory, and come back in no order. */
static void
test_scattered (void)
{
  g_autoptr (ZoeCapture) capture = load_many (MANY, write_scattered);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);

  g_assert_cmpuint (zones->len, ==, MANY);
  for (guint i = 0; i < MANY; i++) {
    g_assert_cmpint (test_zone (zones, i)->start, ==, i * (gint64) 1000);
    g_assert_cmpint (g_ascii_strtoll (test_zone (zones, i)->details + strlen ("at="), NULL, 10), ==, i % 100);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/shapes/threads", test_threads);
  g_test_add_func ("/shapes/overlapping", test_overlapping);
  g_test_add_func ("/shapes/too-deep", test_too_deep);
  g_test_add_func ("/shapes/crossed-pairs", test_crossed_pairs);
  g_test_add_func ("/shapes/scattered", test_scattered);
  return g_test_run ();
}
