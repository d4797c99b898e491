/* Every way of reading a track, against a plain list of its zones. */
#include "model.h"
#include "store/find.h"
#include "store/row.h"
#include "store/sample.h"
#include "store/walk.h"
#include "support.h"

#define SEEDS 40
#define BUCKETS 200

static void
check_walk (const Model *model)
{
  g_autoptr (ZoeWalk) walk = zoe_walk_new (model->track, 0);
  g_autoptr (GError) error = NULL;
  ZoeZone zone;
  guint32 depth;

  for (guint i = 0; i < model->zones->len; i++) {
    g_assert_true (zoe_walk_next (walk, &zone, &depth, &error));
    g_assert_cmpint (zone.start, ==, model_zone (model, i)->start);
    g_assert_cmpint (zone.end, ==, model_zone (model, i)->end);
    g_assert_cmpuint (depth, ==, model_zone (model, i)->depth);
    g_assert_cmpuint (model_name_of (model, zone.site), ==, model_zone (model, i)->name);
  }
  g_assert_false (zoe_walk_next (walk, &zone, &depth, &error));
  g_assert_no_error (error);
}

static void
for_random_models (void (*check) (const Model *model, GRand *random), guint64 memory_cap)
{
  for (guint32 seed = 1; seed <= SEEDS; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Model) model = model_new (random, model_random_shape (random), memory_cap);

    g_test_message ("seed %u", seed);
    check (model, random);
  }
}

static void
check_walk_only (const Model *model, GRand *random)
{
  check_walk (model);
}

static void
test_walk (void)
{
  for_random_models (check_walk_only, G_MAXUINT64);
}

static void
test_walk_from_disk (void)
{
  for_random_models (check_walk_only, 0);
}

static gboolean
next_from (ZoeWalk *walk, gint64 from, ZoeZone *zone, guint32 *depth)
{
  while (zoe_walk_next (walk, zone, depth, NULL))
    if (zone->end >= from)
      return TRUE;
  return FALSE;
}

static void
check_skipping (const Model *model, GRand *random)
{
  g_autoptr (ZoeWalk) walk = zoe_walk_new (model->track, 0);
  gint64 from = model_zone (model, g_rand_int_range (random, 0, (gint32) model->zones->len))->end;
  ZoeZone zone;
  guint32 depth;

  zoe_walk_skip_before (walk, from);
  for (guint i = 0; i < model->zones->len; i++) {
    if (model_zone (model, i)->end < from)
      continue;
    g_assert_true (next_from (walk, from, &zone, &depth));
    g_assert_cmpint (zone.start, ==, model_zone (model, i)->start);
    g_assert_cmpint (zone.end, ==, model_zone (model, i)->end);
    g_assert_cmpuint (depth, ==, model_zone (model, i)->depth);
  }
  g_assert_false (next_from (walk, from, &zone, &depth));
}

static void
test_skipping (void)
{
  for_random_models (check_skipping, G_MAXUINT64);
}

static void
check_wide (const Model *model, guint depth, const ZoeRowSample *sample, ZoeSpan view)
{
  gint64 bucket = (gint64) 1 << sample->shift, slack = bucket / 4;
  guint next = 0;

  for (guint i = 0; i < model->zones->len; i++) {
    const ModelZone *zone = model_zone (model, i);
    const ZoeZone *wide = (const ZoeZone *) sample->wide->data;

    if (zone->depth != depth || zone->end - zone->start < bucket || zone->end - slack <= view.start ||
        zone->start >= view.end)
      continue;
    while (next < sample->wide->len && wide[next].start < zone->start - slack)
      next++;
    g_assert_cmpuint (next, <, sample->wide->len);
    g_assert_cmpint (ABS (wide[next].start - zone->start), <=, slack);
    g_assert_cmpint (ABS (wide[next].end - zone->end), <=, slack);
    g_assert_cmpuint (model_name_of (model, wide[next].site), ==, zone->name);
  }
}

static void
check_sample (const Model *model, guint depth, gint64 first_bucket, guint shift)
{
  ZoeBucket buckets[BUCKETS];
  gint64 longest[BUCKETS], total[BUCKETS] = { 0 }, bucket = (gint64) 1 << shift;
  guint32 longest_names[BUCKETS] = { 0 };
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (ZoeZone));
  ZoeRowSample sample = { first_bucket, shift, BUCKETS, buckets, wide };

  for (int i = 0; i < BUCKETS; i++)
    longest[i] = -1;
  for (guint i = 0; i < model->zones->len; i++) {
    const ModelZone *zone = model_zone (model, i);
    gint64 at = (zone->start >> shift) - first_bucket, length = zone->end - zone->start;

    if (zone->depth != depth || length >= bucket || at < 0 || at >= BUCKETS)
      continue;
    total[at] += length;
    if ((float) length > (float) longest[at])
      longest_names[at] = 0;
    if ((float) length >= (float) longest[at]) {
      longest_names[at] |= 1U << zone->name;
      longest[at] = length;
    }
  }

  zoe_track_sample_row (model->track, (ZoeRowKey){ 0, depth }, &sample);
  g_assert_false (sample.is_coarse);
  for (int i = 0; i < BUCKETS; i++) {
    g_assert_cmpfloat (buckets[i].longest, ==, (float) longest[i]);
    g_assert_cmpfloat_with_epsilon ((double) buckets[i].busy / ZOE_BUCKET_FULL,
                                    (double) total[i] / (double) bucket, 0.05);
    g_assert_true (longest[i] < 0 || longest_names[i] & 1U << model_name_of (model, buckets[i].site));
  }
  check_wide (model, depth, &sample, (ZoeSpan){ first_bucket * bucket, (first_bucket + BUCKETS) * bucket });
}

static void
check_samples (const Model *model, GRand *random)
{
  for (guint shift = 0; shift < 42; shift++) {
    const ModelZone *zone = model_zone (model, g_rand_int_range (random, 0, (gint32) model->zones->len));
    check_sample (model, zone->depth, (zone->start >> shift) - g_rand_int_range (random, -2, BUCKETS + 2),
                  shift);
  }
}

static void
test_sample (void)
{
  for_random_models (check_samples, G_MAXUINT64);
}

static void
test_sample_of_full_segments (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (Model) model = model_new (random, (ModelShape){ 1200000, 3, 60000 }, G_MAXUINT64);

  g_assert_cmpuint (model->track->n_nodes, <, 16); /* some are grouped */
  check_samples (model, random);
}

static guint64
item_of (const Model *model, int index)
{
  guint64 item = 0;
  for (int i = 0; i < index; i++)
    item += model_zone (model, i)->depth == model_zone (model, index)->depth;
  return item;
}

/* A sanitizer sees any look at the block after the last. */
static void
test_sample_of_whole_blocks (void)
{
  for (guint32 seed = 0; seed < SEEDS; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Model) model = model_new (random, (ModelShape){ 2 * ZOE_BLOCK_ZONES, 1, 1000 }, G_MAXUINT64);

    g_assert_cmpuint (item_of (model, (int) model->zones->len - 1), ==, 2 * ZOE_BLOCK_ZONES - 1);
    check_samples (model, random);
  }
}

static void
check_relative (const Model *model, const ZoeFound *from, ZoeRelative relative, int expected)
{
  ZoeFound found;

  g_assert_cmpint (zoe_track_find_relative (model->track, from, relative, &found), ==, expected >= 0);
  if (expected >= 0) {
    g_assert_cmpuint (found.row.depth, ==, model_zone (model, expected)->depth);
    g_assert_cmpuint (found.item, ==, item_of (model, expected));
    g_assert_cmpint (found.zone.end, ==, model_zone (model, expected)->end);
  }
}

static int
along_row (const Model *model, int index, int step)
{
  for (int i = index + step; i >= 0 && i < (int) model->zones->len; i += step)
    if (model_zone (model, i)->depth == model_zone (model, index)->depth)
      return i;
  return -1;
}

static void
check_find (const Model *model, GRand *random)
{
  for (int round = 0; round < 30; round++) {
    int index = g_rand_int_range (random, 0, (gint32) model->zones->len);
    const ModelZone *zone = model_zone (model, index);
    gboolean has_child = index + 1 < (int) model->zones->len && zone[1].parent == index;
    ZoeFound from = { { zone->start, zone->end }, { 0, zone->depth }, item_of (model, index) }, found;
    ZoeSpan span = { zone->end, zone->end + g_rand_int_range (random, 0, 5000) };
    gint64 longest = 0;

    check_relative (model, &from, ZOE_RELATIVE_PARENT, zone->parent);
    check_relative (model, &from, ZOE_RELATIVE_FIRST_CHILD, has_child ? index + 1 : -1);
    check_relative (model, &from, ZOE_RELATIVE_PREVIOUS, along_row (model, index, -1));
    check_relative (model, &from, ZOE_RELATIVE_NEXT, along_row (model, index, 1));

    for (const ModelZone *other = model_zone (model, 0); other < model_zone (model, model->zones->len);
         other++)
      if (other->depth == zone->depth && other->end >= span.start && other->start <= span.end)
        longest = MAX (longest, other->end - other->start);
    g_assert_true (zoe_track_find_longest (model->track, from.row, span, &found));
    g_assert_cmpint (found.zone.end - found.zone.start, ==, longest);
  }
}

static void
test_find (void)
{
  for_random_models (check_find, G_MAXUINT64);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/track/walk", test_walk);
  g_test_add_func ("/track/walk-from-disk", test_walk_from_disk);
  g_test_add_func ("/track/skipping", test_skipping);
  g_test_add_func ("/track/sample", test_sample);
  g_test_add_func ("/track/sample-of-full-segments", test_sample_of_full_segments);
  g_test_add_func ("/track/sample-of-whole-blocks", test_sample_of_whole_blocks);
  g_test_add_func ("/track/find", test_find);
  return g_test_run ();
}
