/* Awkward shapes, at sizes where anything quadratic would never finish. */
#include "traces.h"

#define MANY 100000
#define SEVERAL 20000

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

/* Every other sample would begin a slice for each frame of the stack. */
static void
test_swinging_samples (void)
{
  g_autoptr (GString) text = g_string_new ("{'stackFrames':{");

  for (int i = 1; i <= MANY; i++)
    g_string_append_printf (text, "'%d':{'parent':%d},", i, i - 1);
  g_string_append (text, "},'samples':[");
  for (int i = 0; i < MANY; i++)
    g_string_append_printf (text, "{'ts':%d,'sf':%d},", i, i % 2 == 0 ? 1 : MANY);

  g_autofree char *path = write_trace ("samples.json", g_string_append (text, "]}")->str);
  g_autoptr (GError) error = refusal_of (path);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_LIMIT);
  test_assert_contains (error->message, "more than 256 zones each");
}

/* A long text lies between `before` and `after`. Then come pieces, each after its number in quotes. */
static ZoeCapture *
load_after_long_text (const char *before, gsize length, const char *after, const char *piece,
                      const char *last)
{
  g_autofree char *long_text = g_strnfill (length, 'x');
  g_autoptr (GString) text = g_string_new (before);

  g_string_append (g_string_append (text, long_text), after);
  for (int i = 0; i < SEVERAL; i++)
    g_string_append_printf (text, "'%d'%s", i, piece);
  return load_trace (g_string_append (text, last)->str);
}

static void
test_long_names_with_many_uses (void)
{
  g_autoptr (ZoeCapture) counters =
      load_after_long_text ("[{'ph':'C','ts':0,'name':'", 8 << 20, "','args':{", ":1,", "}}]");
  g_assert_cmpuint (counters->totals.counter_samples, ==, SEVERAL);
  test_assert_contains (counters->notices[0], "Names cut");

  g_autoptr (ZoeCapture) facts =
      load_after_long_text ("[{'ph':'M','name':'", 8 << 20, "','args':{", ":1,", "}}]");
  g_assert_cmpuint (facts->n_facts, >, 0);

  g_autoptr (ZoeCapture) threads =
      load_after_long_text ("[{'ph':'M','name':'process_name','args':{'name':'", 8 << 20,
                            "'}},{'tid':", ",'ph':'i','ts':0},{'tid':", "0,'ph':'i','ts':0}]");
  g_assert_cmpuint (threads->n_tracks, ==, SEVERAL);
  test_assert_contains (threads->notices[0], "Names cut");
}

static void
test_long_arguments_on_many_arrows (void)
{
  g_autoptr (ZoeCapture) capture =
      load_after_long_text ("[{'ph':'s','id':1,'ts':0,'args':{'a':'", 1 << 19,
                            "'}},{'ts':", ",'ph':'f','id':1},{'ts':", "0,'ph':'f','id':1}]");

  g_assert_cmpuint (capture->totals.flows, ==, SEVERAL + 1);
  test_assert_contains (capture->notices[0], "lost arguments");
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
  g_test_add_func ("/shapes/swinging-samples", test_swinging_samples);
  g_test_add_func ("/shapes/long-names-with-many-uses", test_long_names_with_many_uses);
  g_test_add_func ("/shapes/long-arguments-on-many-arrows", test_long_arguments_on_many_arrows);
  return g_test_run ();
}
