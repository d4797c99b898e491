/* How often `compare` is right about real runs of the demo. Runs take five seconds each, so every trial draws
 * its five a side from one interleaved pool. */
#include "analysis/compare.h"
#include "bench-process.h"
#include "bench.h"

#define PLAIN_RUNS 16
#define SLOWER_RUNS 8
#define A_SIDE 5
#define TRIALS 200
#define WARM_UP 10

static ZoeCapture *
record_demo (const char *voices)
{
  bench_best (LIST (CLI, "record", "-o", bench_path ("run.zoe"), "--", DEMO, "--cpu-only", "--frames", "310",
                    "--voices", voices),
              1);

  /* The next run replaces the file, so all of this one stays in memory. */
  return bench_open_whole (bench_path ("run.zoe"), 1);
}

static void
shuffle (GPtrArray *runs, GRand *random)
{
  for (guint i = runs->len; i > 1; i--)
    g_ptr_array_add (runs, g_ptr_array_steal_index (runs, (guint) g_rand_int_range (random, 0, (gint32) i)));
}

/* Whether any regression is found or, with a name, that zone's. */
static gboolean
raises_alarm (gpointer *old, gpointer *new, const char *name)
{
  g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();

  for (guint i = 0; i < 2 * A_SIDE; i++) {
    const ZoeCapture *capture = i < A_SIDE ? old[i] : new[i - A_SIDE];
    ZoeScope scope = ZOE_SCOPE_ALL;

    if (!zoe_range_skip_frames (capture, WARM_UP, &scope.range, NULL) ||
        !zoe_comparer_add (comparer, i >= A_SIDE, capture, &scope, NULL, NULL))
      g_error ("A run could not be compared");
  }

  g_autoptr (ZoeComparison) comparison = zoe_comparer_finish (comparer, ZOE_DEFAULT_THRESHOLDS, NULL);
  for (guint i = 0; name != NULL && i < comparison->n_rows; i++)
    if (g_str_equal (comparison->rows[i].name, name))
      return comparison->rows[i].is_regression;
  return name == NULL && comparison->n_regressions > 0;
}

void
bench_rates (void)
{
  g_autoptr (GPtrArray) plain = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_capture_unref);
  g_autoptr (GPtrArray) slower = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_capture_unref);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint alarms = 0, missed = 0;

  for (guint i = 0; i < PLAIN_RUNS + SLOWER_RUNS; i++)
    g_ptr_array_add (i % 3 == 1 ? slower : plain, record_demo (i % 3 == 1 ? "110" : "100"));
  for (guint i = 0; i < TRIALS; i++) {
    shuffle (plain, random);
    shuffle (slower, random);
    alarms += raises_alarm (plain->pdata, plain->pdata + A_SIDE, NULL);
    missed += !raises_alarm (plain->pdata, slower->pdata, "Mix audio");
  }
  bench_print ("False alarms between runs of the demo", alarms, "", TRIALS, "trials", 0.05);
  bench_print ("A zone a tenth slower, missed", missed, "", TRIALS, "trials", 0.05);
}
