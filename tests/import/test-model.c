/* Random slices, against the rules done the slow and obvious way. */
#include "traces.h"

#define COUNT 40

typedef struct {
  int start;
  int end;
  int order;
  int lane;
  int depth;
  int parent; /* an order, or -1 */
} Slice;

static int
compare_slices (gconstpointer a, gconstpointer b, gpointer parents_last)
{
  const Slice *left = a, *right = b;

  if (left->start != right->start || left->end != right->end)
    return left->start != right->start ? left->start - right->start : right->end - left->end;
  return *(gboolean *) parents_last && left->start < left->end ? right->order - left->order
                                                               : left->order - right->order;
}

/* Returns whether more parents were written after their child than before it. */
static gboolean
nest (Slice *slices, gboolean parents_last)
{
  int votes = 0;

  g_qsort_with_data (slices, COUNT, sizeof *slices, compare_slices, &parents_last);
  for (Slice *slice = slices; slice < slices + COUNT; slice++) {
    const Slice *parent;

    for (slice->lane = 0;; slice->lane++) {
      parent = NULL;
      for (const Slice *earlier = slices; earlier < slice; earlier++)
        parent = earlier->lane == slice->lane && earlier->end > slice->start ? earlier : parent;
      if (parent == NULL || parent->end >= slice->end)
        break;
    }
    slice->depth = parent != NULL ? parent->depth + 1 : 0;
    slice->parent = parent != NULL ? parent->order : -1;
    if (parent != NULL && (parent->start != slice->start || parent->end != slice->end))
      votes += parent->order > slice->order ? 1 : -1;
  }
  return votes > 0;
}

static void
check_against (const char *text, Slice *slices)
{
  g_autoptr (ZoeCapture) capture = load_trace (text);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  int path[COUNT + 1] = { -1 };

  nest (slices, nest (slices, FALSE));
  g_assert_cmpuint (zones->len, ==, COUNT);
  for (guint i = 0; i < COUNT; i++) {
    const TestZone *zone = test_zone (zones, i);
    int order = path[zone->depth + 1] = (int) g_ascii_strtoll (zone->name, NULL, 10);
    g_autofree char *details = g_strdup_printf ("n=%d", order);
    const Slice *slice = slices;

    while (slice->order != order)
      slice++;
    g_assert_true (zone->start == slice->start * (gint64) 1000 && zone->end == slice->end * (gint64) 1000);
    g_assert_cmpuint (zone->depth, ==, slice->depth);
    g_assert_cmpint (path[zone->depth], ==, slice->parent);
    g_assert_cmpint (zone->lane == 0, ==, slice->lane == 0);
    g_assert_cmpstr (zone->details, ==, details);
  }
}

/* Each is an X, or a B with its E beside it. */
static void
test_nesting (void)
{
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = g_string_new ("[");
    int range = g_rand_int_range (random, 3, 60);
    Slice slices[COUNT];

    for (int i = 0; i < COUNT; i++) {
      int start = g_rand_int_range (random, -range, range), length = g_rand_int_range (random, 0, range);

      slices[i] = (Slice){ start, start + length, i };
      if (g_rand_boolean (random))
        g_string_append_printf (text, "{'ph':'X','name':'%d','ts':%d,'dur':%d,'args':{'n':%d}},", i, start,
                                length, i);
      else
        g_string_append_printf (text, "{'ph':'B','name':'%d','ts':%d},{'ph':'E','ts':%d,'args':{'n':%d}},", i,
                                start, start + length, i);
    }
    check_against (text->str, slices);
  }
}

/* With no two times alike and no two names, the order of the file cannot matter. */
static void
test_shuffled_pairs (void)
{
  for (guint32 seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_free);
    Slice slices[COUNT];

    for (int i = 0; i < COUNT; i++) {
      int start = g_rand_int_range (random, 0, 20) * 2 * COUNT + 2 * i,
          end = start + 1 + g_rand_int_range (random, 0, 5) * 2 * COUNT;

      slices[i] = (Slice){ start, end, i };
      g_ptr_array_insert (events, g_rand_int_range (random, 0, 2 * i + 1),
                          g_strdup_printf ("{'ph':'B','name':'%d','ts':%d,'args':{'n':%d}}", i, start, i));
      g_ptr_array_insert (events, g_rand_int_range (random, 0, 2 * i + 2),
                          g_strdup_printf ("{'ph':'E','name':'%d','ts':%d}", i, end));
    }
    g_ptr_array_add (events, NULL);

    g_autofree char *text = g_strjoinv ("\n", (GStrv) events->pdata);
    check_against (text, slices);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/model/nesting", test_nesting);
  g_test_add_func ("/model/shuffled-pairs", test_shuffled_pairs);
  return g_test_run ();
}
