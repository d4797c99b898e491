#include "fixtures.h"
#include "sampler.h"

#include "io/export/export.h"

#include <json-glib/json-glib.h>
#include <math.h>

typedef struct {
  char *text;
  JsonNode *root;
  JsonArray *events;
} Trace;

static void
trace_clear (Trace *trace)
{
  g_free (trace->text);
  json_node_unref (trace->root);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trace, trace_clear)

static gboolean
has (JsonObject *event, const char *member, const char *value)
{
  return g_strcmp0 (json_object_get_string_member_with_default (event, member, NULL), value) == 0;
}

static gint64
nanoseconds (JsonObject *event, const char *member)
{
  return llround (json_object_get_double_member (event, member) * 1000);
}

/* Slices of a thread must come by start, parents first, and nest. */
static void
check_slice (GHashTable *stacks, JsonObject *event)
{
  gpointer tid = GINT_TO_POINTER (json_object_get_int_member (event, "tid"));
  ZoeSpan slice = { nanoseconds (event, "ts"), nanoseconds (event, "ts") + nanoseconds (event, "dur") };
  GArray *stack = g_hash_table_lookup (stacks, tid);

  if (stack == NULL)
    g_hash_table_insert (stacks, tid, stack = g_array_new (FALSE, FALSE, sizeof (ZoeSpan)));
  g_assert_cmpint (slice.start, >=, 0);
  g_assert_cmpint (slice.end, >=, slice.start);
  for (; stack->len > 0; g_array_set_size (stack, stack->len - 1)) {
    ZoeSpan above = g_array_index (stack, ZoeSpan, stack->len - 1);

    g_assert_cmpint (slice.start, >=, above.start);
    if (slice.end <= above.end)
      break;
    g_assert_cmpint (slice.start, >=, above.end);
  }
  g_array_append_val (stack, slice);
}

/* The rules that Perfetto, chrome://tracing and speedscope all need. */
static void
check_rules (const Trace *trace)
{
  g_autoptr (GHashTable) stacks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_auto (GStrv) lines = g_strsplit (trace->text, "\n", -1);
  guint event_lines = 0;

  g_assert_true (g_utf8_validate (trace->text, -1, NULL));
  g_assert_true (has (json_node_get_object (trace->root), "displayTimeUnit", "ns"));
  g_assert_true (json_object_has_member (json_node_get_object (trace->root), "metadata"));
  g_assert_false (g_regex_match_simple ("[\\x01-\\x09\\x0b-\\x1f]|\\\\ud[89ab]|{}", trace->text, 0, 0));
  g_assert_false (g_regex_match_simple ("\"(ts|dur)\":(?! ?\\d+\\.\\d{3}(\\d{3})?[,}])", trace->text, 0, 0));
  for (char **line = lines; *line != NULL; line++)
    event_lines += strstr (*line, "\"ph\"") != NULL;
  g_assert_cmpuint (event_lines, ==, json_array_get_length (trace->events));

  for (guint i = 0; i < event_lines; i++) {
    JsonObject *event = json_array_get_object_element (trace->events, i);
    gint64 pid = json_object_get_int_member (event, "pid"), tid = json_object_get_int_member (event, "tid");

    g_assert_true (pid == 1 && tid >= 1 && tid <= G_MAXINT32);
    g_assert_false (has (event, "ph", "B") || has (event, "ph", "E"));
    if (has (event, "ph", "X"))
      check_slice (stacks, event);
  }
}

static Trace
export_trace (const ZoeCapture *capture)
{
  g_autoptr (GError) error = NULL;
  Trace trace = { zoe_export_trace_text (capture, NULL, NULL, &error) };

  g_assert_no_error (error);
  trace.root = json_from_string (trace.text, &error);
  g_assert_no_error (error);
  trace.events = json_object_get_array_member (json_node_get_object (trace.root), "traceEvents");
  check_rules (&trace);
  return trace;
}

static JsonObject *
find (const Trace *trace, const char *name, guint skip)
{
  for (guint i = 0; i < json_array_get_length (trace->events); i++) {
    JsonObject *event = json_array_get_object_element (trace->events, i);
    if (has (event, "name", name) && skip-- == 0)
      return event;
  }
  g_error ("too few events are named %s", name);
}

static const char *
thread_name_of (const Trace *trace, JsonObject *event)
{
  for (guint i = 0;; i++) {
    JsonObject *naming = find (trace, "thread_name", i);
    if (json_object_get_int_member (naming, "tid") == json_object_get_int_member (event, "tid"))
      return json_object_get_string_member (json_object_get_object_member (naming, "args"), "name");
  }
}

static void
assert_slice (JsonObject *event, double ts, double dur)
{
  g_assert_true (has (event, "ph", "X"));
  g_assert_cmpint (nanoseconds (event, "ts"), ==, llround (ts * 1000));
  g_assert_cmpint (nanoseconds (event, "dur"), ==, llround (dur * 1000));
}

static void
test_sample (void)
{
  g_autoptr (ZoeCapture) capture = test_load (sample_path ());
  g_auto (Trace) trace = export_trace (capture);

  assert_slice (find (&trace, "Update", 0), 1000, 6000);
  assert_slice (find (&trace, "Cull", 1), 12000, 3000);
  assert_slice (find (&trace, "Upload", 0), 3000, 2000);
  assert_slice (find (&trace, "Shading", 1), 16000, 2000);
  assert_slice (find (&trace, "Frame", 1), 10000, 10000);
  g_assert_cmpstr (thread_name_of (&trace, find (&trace, "Update", 0)), ==, "Main");
  g_assert_cmpstr (thread_name_of (&trace, find (&trace, "Render", 0)), ==, "GPU");
  g_assert_cmpint (nanoseconds (find (&trace, "Level loaded", 0), "ts"), ==, 8000000);

  g_autoptr (GList) values =
      json_object_get_values (json_object_get_object_member (find (&trace, "Bodies", 1), "args"));
  g_assert_true (has (find (&trace, "Bodies", 1), "ph", "C"));
  g_assert_cmpfloat (json_node_get_double (values->data), ==, 100.5);
}

static const char *const awkward_names[] = {
  "\"quoted\" \\ back", "line\nbreak\ttab\x01\x1b", "日本語 🎞", "</script> %s %n", "",
  "bad \xff\xc3 bytes",
};

TEST_SCENARIO (awkward)
{
  zoe_set_thread_name (awkward_names[1]);
  for (gint64 i = 0; i < (gint64) G_N_ELEMENTS (awkward_names); i++) {
    zoe_begin_at (awkward_names[i], -5000 + 1001 * i);
    zoe_end_at (awkward_names[i], -4993 + 1001 * i);
  }
  zoe_counter_set ("Not a number", NAN);
  zoe_counter_set ("Infinite", -INFINITY);
}

static void
test_awkward (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("awkward", NULL);
  g_auto (Trace) trace = export_trace (capture);

  for (guint i = 0; i < G_N_ELEMENTS (awkward_names); i++) {
    g_autofree char *name = g_utf8_make_valid (awkward_names[i], -1);

    assert_slice (find (&trace, name, 0), 1.001 * i, 0.007);
    g_assert_cmpstr (thread_name_of (&trace, find (&trace, name, 0)), ==, awkward_names[1]);
  }
}

TEST_SCENARIO (overlapping)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);

  for (int i = 0; i < 1000; i++) {
    gint64 start = g_rand_int_range (random, 0, 20000);

    zoe_begin_at ("Zone", start);
    zoe_begin_at ("Zone", start + g_rand_int_range (random, -5, 20));
    zoe_end_at ("Zone", start + g_rand_int_range (random, 20, 60));
    zoe_end_at ("Zone", start + g_rand_int_range (random, 0, 200));
  }
}

static void
test_overlapping (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("overlapping", NULL);
  g_auto (Trace) trace = export_trace (capture);

  g_assert_cmpuint (capture->totals.zones, ==, 2000);
  g_assert_nonnull (find (&trace, "Zone", 1999));
}

/* As speedscope reads them, where the least overlap spoils a thread. */
static void
assert_nested_in_doubles (const Trace *trace, gint64 tid)
{
  double first = NAN, last = -1, ends[16];
  gboolean was_empty = FALSE;
  guint depth = 0;

  for (guint i = 0; i < json_array_get_length (trace->events); i++) {
    JsonObject *event = json_array_get_object_element (trace->events, i);
    if (!has (event, "ph", "X") || json_object_get_int_member (event, "tid") != tid)
      continue;

    double start = json_object_get_double_member (event, "ts"),
           length = json_object_get_double_member (event, "dur");
    first = isnan (first) ? start : first;
    start -= first;
    g_assert_true (start > last || (start == last && length > 0 && !was_empty));
    while (depth > 0 && ends[depth - 1] <= start)
      depth--;
    g_assert_true (depth == 0 || start + length <= ends[depth - 1]);
    ends[depth++] = start + length;
    last = start;
    was_empty = length == 0;
  }
}

static guint64
count_phase (const Trace *trace, const char *phase)
{
  guint64 count = 0;

  for (guint i = 0; i < json_array_get_length (trace->events); i++)
    count += has (json_array_get_object_element (trace->events, i), "ph", phase);
  return count;
}

static void
test_standard_phases (void)
{
  for (guint32 seed = 0; seed < 20; seed++) {
    g_autoptr (ZoeCapture) capture = random_capture (seed);
    g_auto (Trace) trace = export_trace (capture);
    const ZoeTotals *totals = &capture->totals;

    g_assert_cmpuint (count_phase (&trace, "i"), ==,
                      totals->markers + totals->messages + totals->node_events);
    g_assert_cmpuint (count_phase (&trace, "C"), ==, totals->counter_samples);
    g_assert_cmpuint (count_phase (&trace, "b"), ==, totals->async_zones);
    g_assert_cmpuint (count_phase (&trace, "e"), ==, totals->async_zones);
    g_assert_cmpuint (count_phase (&trace, "s"), ==, totals->flows);
    g_assert_cmpuint (count_phase (&trace, "f"), ==, totals->flows);
    assert_nested_in_doubles (&trace, 2);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/chrome/sample", test_sample);
  g_test_add_func ("/chrome/awkward", test_awkward);
  g_test_add_func ("/chrome/overlapping", test_overlapping);
  g_test_add_func ("/chrome/standard-phases", test_standard_phases);
  return g_test_run ();
}
