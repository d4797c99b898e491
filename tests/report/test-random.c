/* The tree and the statistics against slow and obvious versions. */
#include "story.h"

#include "report/stats.h"
#include "report/tree.h"
#include "store/spans.h"

#include <sched.h>

#define LARGE 280000 /* zones, for several segments on a thread */

typedef struct {
  guint64 calls;
  gint64 total;
  gint64 self;
  gint64 max;
  guint64 allocations;
  double delta;
  gint64 frame_totals[STORY_FRAMES];
  gint64 frame_selves[STORY_FRAMES];
} Sums;

static void
add_zone (Sums *sums, const StoryZone *zone, gint64 total)
{
  sums->total += total;
  if (!zone->counts)
    return;

  sums->self += zone->self;
  sums->allocations += zone->allocations;
  sums->delta += zone->delta;
  if (zone->flags != ZOE_END_SUSPENDED) {
    sums->calls++;
    sums->max = MAX (sums->max, zone->end - zone->start + zone->earlier);
  }
  if (zone->frame >= 0) {
    sums->frame_totals[zone->frame] += total;
    sums->frame_selves[zone->frame] += zone->self;
  }
}

static void
check_series (const ZoeSeries *series, const Sums *sums)
{
  for (guint32 frame = 0; frame < STORY_FRAMES; frame++) {
    const ZoeFrameCell *cell = zoe_series_find (series, frame);

    g_assert_cmpint (cell != NULL ? cell->total : 0, ==, sums->frame_totals[frame]);
    g_assert_cmpint (cell != NULL ? cell->self : 0, ==, sums->frame_selves[frame]);
  }
}

static void
check_percentile (gint64 given, const GArray *lengths, guint percent)
{
  guint rank = 0;

  while (100 * (rank + 1) < percent * lengths->len)
    rank++;

  gint64 exact = g_array_index (lengths, gint64, rank);
  g_assert_cmpint (ABS (given - exact), <=, lengths->len > ZOE_STATS_EXACT_CALLS ? exact / 128 : 0);
}

static void
check_name (const Story *story, guint name, const ZoeStatsRow *row)
{
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (gint64));
  Sums sums = { 0 };

  for (guint i = 0; i < story->zones->len; i++) {
    const StoryZone *zone = story_zone (story, i);
    gboolean is_outermost = TRUE;

    if (zone->name != name || !zone->counts)
      continue;
    for (int above = zone->parent; above >= 0; above = story_zone (story, above)->parent)
      is_outermost &= story_zone (story, above)->name != name || !story_zone (story, above)->counts;
    add_zone (&sums, zone, is_outermost ? zone->shown : 0);
    if (zone->flags != ZOE_END_SUSPENDED)
      g_array_append_vals (lengths, &(gint64){ zone->shown + zone->earlier }, 1);
  }

  g_assert_cmpuint (row->calls, ==, sums.calls);
  g_assert_cmpint (row->total, ==, sums.total);
  g_assert_cmpint (row->self, ==, sums.self);
  g_assert_cmpint (row->per_call.max, ==, sums.max);
  check_series (&row->series, &sums);
  if (lengths->len == 0)
    return;

  g_array_sort (lengths, zoe_compare_starts);
  check_percentile (row->per_call.median, lengths, 50);
  check_percentile (row->per_call.p95, lengths, 95);
  check_percentile (row->per_call.p99, lengths, 99);
  g_assert_cmpuint (row->n_outliers, ==, MIN (lengths->len, ZOE_STATS_OUTLIERS));
  for (guint i = 0; i < row->n_outliers; i++)
    g_assert_cmpint (row->outliers[i].length, ==, g_array_index (lengths, gint64, lengths->len - 1 - i));
}

static void
check_stats (const Story *story, const ZoeScope *scope)
{
  g_autoptr (ZoeStats) stats =
      zoe_stats_new (story->capture, scope, &(ZoeStatsOptions){ .with_series = TRUE }, NULL, NULL);

  for (guint name = 0; name < STORY_NAMES; name++) {
    const ZoeStatsRow *row = &(ZoeStatsRow){ 0 };

    for (gsize i = 0; i < stats->n_rows; i++)
      row = g_str_equal (stats->rows[i].name, story_name (name)) ? &stats->rows[i] : row;
    check_name (story, name, row);
  }
}

/* Each name is a letter, and so is each root. */
static GHashTable *
sum_paths (const Story *story, gboolean folds)
{
  GHashTable *sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < story->zones->len; i++) {
    const StoryZone *zone = story_zone (story, i);
    const char *above = zone->parent >= 0 ? paths->pdata[zone->parent] : zone->thread == 0 ? "M" : "W";
    char *path = g_strconcat (above, zone->is_hidden ? "" : story_name (zone->name), NULL);

    g_ptr_array_add (paths, path);
    if (zone->is_hidden)
      continue;
    if (folds)
      strstr (path, story_name (zone->name))[1] = '\0';
    if (!zone->counts && zone->shown == 0)
      continue;
    if (!g_hash_table_contains (sums, path))
      g_hash_table_insert (sums, g_strdup (path), g_new0 (Sums, 1));
    add_zone (g_hash_table_lookup (sums, path), zone, zone->shown);
  }
  return sums;
}

static void
check_tree (const Story *story, const ZoeScope *scope, gboolean folds)
{
  g_autoptr (ZoeTree) tree = zoe_tree_new (
      story->capture, scope, &(ZoeTreeOptions){ .with_series = TRUE, .fold_recursion = folds }, NULL, NULL);
  g_autoptr (GHashTable) expected = sum_paths (story, folds);
  gint64 roots = 0, selves = 0;
  char path[16];

  for (guint32 i = 0; i < tree->n_nodes; i++) {
    const ZoeTreeNode *node = &tree->nodes[i];
    guint64 allocations = 0;

    roots += node->depth == 0 ? node->total : 0;
    selves += node->self;
    for (guint32 j = i; j < node->after; j++)
      allocations += tree->nodes[j].own.allocations;
    g_assert_cmpuint (node->inclusive.allocations, ==, allocations);
    g_strlcpy (path + node->depth, node->name, 2);
    if (node->flags & (ZOE_NODE_IS_TRACK | ZOE_NODE_IS_MARKER))
      continue;

    const Sums *sums =
        g_hash_table_contains (expected, path) ? g_hash_table_lookup (expected, path) : &(Sums){ 0 };
    g_assert_cmpuint (node->calls, ==, sums->calls);
    g_assert_cmpint (node->self, ==, sums->self);
    g_assert_cmpint (node->max, ==, sums->max);
    g_assert_cmpuint (node->own.allocations, ==, sums->allocations);
    g_assert_cmpfloat (node->own.overhead, ==, 2.5 * (double) sums->calls);
    g_assert_cmpfloat_with_epsilon (node->n_deltas > 0 ? node->deltas->own : 0, sums->delta, 1e-6);
    if (!folds) {
      g_assert_cmpint (node->total, ==, sums->total);
      check_series (&node->series, sums);
    }
    g_hash_table_remove (expected, path);
  }
  g_assert_cmpuint (g_hash_table_size (expected), ==, 0);
  if (folds || scope->range.start == G_MININT64)
    g_assert_cmpint (selves, ==, roots);
}

static void
check_inverted (const Story *story, const ZoeScope *scope)
{
  g_autoptr (ZoeTree) tree =
      zoe_tree_new (story->capture, scope, &(ZoeTreeOptions){ .inverted = TRUE }, NULL, NULL);

  for (guint32 i = 0; i < tree->n_nodes; i++) {
    const ZoeTreeNode *node = &tree->nodes[i];
    Sums sums = { 0 };

    for (guint32 child = i + 1; child < node->after; child = tree->nodes[child].after) {
      sums.calls += tree->nodes[child].calls;
      sums.self += tree->nodes[child].self;
    }
    for (guint z = 0; node->depth == 0 && z < story->zones->len; z++)
      if (g_str_equal (story_name (story_zone (story, z)->name), node->name))
        add_zone (&sums, story_zone (story, z), 0);
    if (!(node->flags & ZOE_NODE_IS_TRACK)) {
      g_assert_cmpuint (node->calls * (node->depth == 0 ? 2 : 1), ==, sums.calls);
      g_assert_cmpint (node->self * (node->depth == 0 ? 2 : 1), ==, sums.self);
    }
  }
}

static void
test_against_slow_versions (void)
{
  for (guint32 seed = 1; seed <= 22; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Story) story = story_new (random, seed <= 20 ? 8 * seed * seed : LARGE);

    g_test_message ("seed %u", seed);
    for (int round = 0; round < 4; round++) {
      ZoeScope scope = story_judge (story, random);

      check_stats (story, &scope);
      check_tree (story, &scope, FALSE);
      check_tree (story, &scope, TRUE);
      if (seed <= 20)
        check_inverted (story, &scope);
    }
  }
}

static char *
print_everything (const Story *story)
{
  g_autoptr (ZoeTree) tree =
      zoe_tree_new (story->capture, NULL, &(ZoeTreeOptions){ .levels = 4 }, NULL, NULL);
  g_autoptr (ZoeStats) stats = zoe_stats_new (story->capture, NULL, NULL, NULL, NULL);
  g_autofree char *rows = zoe_tree_print (tree, ZOE_REPORT_JSON, 1, 0),
                  *names = zoe_stats_print (stats, ZOE_REPORT_JSON);

  return g_strconcat (rows, names, NULL);
}

static void
test_any_number_of_cores (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Story) story = story_new (random, LARGE);
  g_autofree char *with_all = print_everything (story);
  cpu_set_t all, one;

  CPU_ZERO (&one);
  CPU_SET ((gsize) sched_getcpu (), &one);
  g_assert_no_errno (sched_getaffinity (0, sizeof all, &all));
  g_assert_no_errno (sched_setaffinity (0, sizeof one, &one));
  g_autofree char *with_one = print_everything (story);
  g_assert_no_errno (sched_setaffinity (0, sizeof all, &all));
  g_assert_cmpstr (with_one, ==, with_all);
}

static void
test_ranges_add_up (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (Story) story = story_new (random, LARGE / 2);
  g_autoptr (ZoeTree) whole = zoe_tree_new (story->capture, NULL, NULL, NULL, NULL);
  g_autoptr (ZoeAggregate) aggregate = zoe_aggregate_new (NULL);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_int64_hash, g_int64_equal);
  gint64 step = story->capture->span.end / 7;

  for (gint64 start = 0; start <= story->capture->span.end; start += step)
    g_assert_true (
        zoe_aggregate_add (aggregate, story->capture, &(ZoeScope){ { start, start + step } }, NULL, NULL));

  g_autoptr (ZoeTree) parts = zoe_aggregate_view (aggregate, NULL, NULL);
  for (guint32 i = 0; i < whole->n_nodes; i++)
    g_assert_true (g_hash_table_insert (by_id, &whole->nodes[i].id, &whole->nodes[i]));
  g_assert_cmpuint (parts->n_nodes, ==, whole->n_nodes);
  for (guint32 i = 0; i < parts->n_nodes; i++) {
    const ZoeTreeNode *node = g_hash_table_lookup (by_id, &parts->nodes[i].id);

    g_assert_cmpuint (parts->nodes[i].calls, ==, node->calls);
    g_assert_cmpint (parts->nodes[i].total, ==, node->total);
    g_assert_cmpint (parts->nodes[i].self, ==, node->self);
  }
}

/* Rows are read a depth at a time, so the hidden zone's child is met last. */
static void
test_order_of_ties (void)
{
  ZoeComposer *composer = test_compose ();

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  for (const char *step = "(R(H(B))(A)(H(H(C)))(B))"; *step != '\0'; step++) {
    ZoeSiteTraits traits = { .category = test_site (*step == 'H' ? "Hidden" : "Shown") };

    if (*step == ')')
      zoe_composer_end (composer, 5, 0, ZOE_NO_DETAILS);
    else if (*step != '(')
      zoe_composer_begin (
          composer, zoe_composer_add_place (composer, test_site ((char[]){ *step, '\0' }), 0, 0, &traits), 5);
  }

  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autoptr (ZoeTree) tree = zoe_tree_new (
      capture, &(ZoeScope){ ZOE_RANGE_ALL, .categories = (char *[]){ "Shown", NULL } }, NULL, NULL, NULL);
  g_assert_cmpuint (tree->n_nodes, ==, 5);
  for (guint i = 1; i < tree->n_nodes; i++)
    g_assert_cmpstr (tree->nodes[i].name, ==, TEST_LIST ("R", "B", "A", "C")[i - 1]);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/random/against-slow-versions", test_against_slow_versions);
  g_test_add_func ("/random/any-number-of-cores", test_any_number_of_cores);
  g_test_add_func ("/random/ranges-add-up", test_ranges_add_up);
  g_test_add_func ("/random/order-of-ties", test_order_of_ties);
  return g_test_run ();
}
