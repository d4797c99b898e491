#include "report/child-index.h"
#include "report/distribution.h"
#include "report/order.h"
#include "report/tree.h"
#include "store/large.h"
#include "store/spans.h"
#include "support.h"

typedef struct {
  guint32 tie;
  gint64 key;
} Row;

static int
compare_ties (gconstpointer a, gconstpointer b, gpointer rows)
{
  return (int) ((const Row *) rows)[*(const guint32 *) a].tie -
         (int) ((const Row *) rows)[*(const guint32 *) b].tie;
}

static void
assert_in_order (const Row *rows, guint32 count, ZoeOrderKeys keys)
{
  g_autofree guint32 *order = zoe_order_new (count, keys);

  for (guint32 i = 1; i < count; i++) {
    const Row *left = &rows[order[i - 1]], *right = &rows[order[i]];

    g_assert_cmpuint (MAX (order[i - 1], order[i]), <, count);
    if (left->key != right->key)
      g_assert_true ((left->key > right->key) == keys.is_descending);
    else if (keys.break_tie != NULL && left->tie != right->tie)
      g_assert_cmpuint (left->tie, <, right->tie);
    else
      g_assert_cmpuint (order[i - 1], <, order[i]);
  }
}

static void
test_order (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 400; round++) {
    guint32 count = round % 5 == 0 ? round / 5 : (guint32) g_rand_int_range (random, 0, 3000);
    g_autofree Row *rows = g_new0 (Row, count + 1);
    int fewest_bits = g_rand_int_range (random, 0, 64);

    for (guint32 i = 0; i < count; i++)
      rows[i] = (Row){ g_rand_int (random) % 3,
                       (gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random)) >>
                           g_rand_int_range (random, fewest_bits, 64) };
    assert_in_order (rows, count,
                     (ZoeOrderKeys){ &rows->key, sizeof *rows, round % 2 == 1,
                                     round % 4 < 2 ? compare_ties : NULL, rows });
  }
}

/* Long chains are mixed with wide levels, and nodes of both are asked for again. */
static void
test_child_index (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GTree) known =
      g_tree_new_full ((GCompareDataFunc) (GCallback) zoe_compare_starts, NULL, g_free, NULL);
  g_auto (ZoeChildIndex) index;

  zoe_child_index_init (&index);
  for (guint32 step = 0, parent = G_MAXUINT32; step < 200000; step++) {
    guint32 label = g_rand_int (random) % 3;
    guint64 key = zoe_child_key (parent, label);
    gpointer node;

    if (!g_tree_lookup_extended (known, &key, NULL, &node)) {
      g_tree_insert (known, g_memdup2 (&key, sizeof key), node = GUINT_TO_POINTER (keys->len));
      g_array_append_val (keys, key);
    }
    parent = zoe_child_index_get (&index, parent, label);
    g_assert_cmpuint (parent, ==, GPOINTER_TO_UINT (node));
    if (step % 1000 > 200)
      parent = g_rand_int (random) % keys->len;
  }
  g_assert_cmpuint (index.n_used, <, index.count);
  for (guint32 i = 0; i < keys->len; i++) {
    guint64 key = g_array_index (keys, guint64, i);
    g_assert_cmpuint (zoe_child_index_get (&index, (guint32) (key >> 32), (guint32) key), ==, i);
  }
}

static void
test_growth_keeps_items (void)
{
  const guint32 count = 9 << 20;
  g_autofree guint32 *items = NULL;
  gsize capacity = 0;
  guint32 wrong = 0;

  for (guint32 i = 0; i < count; i++) {
    zoe_large_reserve (items, capacity, i + 1);
    items[i] = i;
  }
  for (guint32 i = 0; i < count; i++)
    wrong += items[i] != i;
  g_assert_cmpuint (wrong, ==, 0);
}

static void
test_edges_of_buckets (void)
{
  guint bucket = 0;

  for (; bucket < 1 << ZOE_BUCKET_BITS; bucket++)
    g_assert_cmpuint (zoe_bucket_of (bucket), ==, bucket);
  for (guint shift = 0; shift < 63 - ZOE_BUCKET_BITS; shift++) {
    for (guint64 top = 1 << ZOE_BUCKET_BITS; top < 2 << ZOE_BUCKET_BITS; top++, bucket++) {
      g_assert_cmpuint (zoe_bucket_of ((gint64) (top << shift)), ==, bucket);
      g_assert_cmpuint (zoe_bucket_of ((gint64) (((top + 1) << shift) - 1)), ==, bucket);
    }
  }
}

static void
give_tree (GRand *random, gint64 *time, int depth, int deepest)
{
  static const char *const names[] = { "Walk", "Run", "Jump" };

  zoe_begin_at (names[depth < 5 ? g_rand_int_range (random, 0, 3) : depth % 3],
                *time += g_rand_int (random) % 3);
  for (int i = depth < deepest ? 1 + (depth < 4 && g_rand_boolean (random)) : 0; i > 0; i--)
    give_tree (random, time, depth + 1, deepest);
  zoe_end_at (NULL, *time += g_rand_int (random) % 200);
}

/* A few paths come again and again, with recursion and equal times, some beneath a zone that spans segments.
 */
TEST_SCENARIO (few_paths)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gint64 time = 0;

  for (int i = 0; i < 50000; i++) {
    if (i % 1000 == 0)
      zoe_frame_at (time);
    if (i == 15000)
      zoe_begin_at ("Run", time);
    give_tree (random, &time, 0, i % 9000 == 0 ? 20 : i % 6);
  }
  zoe_end_at (NULL, time);
}

/* Series need every self time, so with them no batch is taken raw. */
static void
test_raw_batches (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("few_paths", NULL);
  char *texts[2][2];

  for (int with_series = 0; with_series < 2; with_series++) {
    g_autoptr (ZoeTree) tree =
        zoe_tree_new (capture, NULL, &(ZoeTreeOptions){ .with_series = with_series }, NULL, NULL);
    g_autoptr (ZoeStats) stats =
        zoe_stats_new (capture, NULL, &(ZoeStatsOptions){ .with_series = with_series }, NULL, NULL);

    texts[with_series][0] = zoe_tree_print (tree, ZOE_REPORT_CSV, 1, 0);
    texts[with_series][1] = zoe_stats_print (stats, ZOE_REPORT_CSV);
  }
  for (int report = 0; report < 2; report++) {
    g_autofree char *raw = texts[FALSE][report], *settled = texts[TRUE][report];
    g_assert_cmpstr (raw, ==, settled);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/large/order", test_order);
  g_test_add_func ("/large/child-index", test_child_index);
  g_test_add_func ("/large/growth-keeps-items", test_growth_keeps_items);
  g_test_add_func ("/large/edges-of-buckets", test_edges_of_buckets);
  g_test_add_func ("/large/raw-batches", test_raw_batches);
  return g_test_run ();
}
