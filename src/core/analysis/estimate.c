#include "analysis/estimate.h"

#include "store/spans.h"

#include <math.h>

#define STRONGEST_CORRELATION 0.6 /* that ten batches are trusted to show */

static double
mean_of (const double *values, guint count)
{
  double sum = 0;

  for (guint i = 0; i < count; i++)
    sum += values[i];
  return sum / count;
}

/* Neighbouring batches still resemble each other when frames drift slowly, which makes their spread too
 * small. */
static ZoeEstimate
estimate_from_batches (const double *batches, guint count)
{
  double mean = mean_of (batches, count), squares = 0, products = 0;

  for (guint i = 0; i < count; i++) {
    squares += (batches[i] - mean) * (batches[i] - mean);
    products += i > 0 ? (batches[i] - mean) * (batches[i - 1] - mean) : 0;
  }
  if (squares == 0)
    return (ZoeEstimate){ mean, 0, count - 1 };

  double correlation = CLAMP (products / squares + 1.0 / count, 0, STRONGEST_CORRELATION);
  return (ZoeEstimate){ mean, squares / (count - 1) / count * (1 + correlation) / (1 - correlation),
                        count - 1 };
}

static double
sum_of (const gint64 *values, gsize count)
{
  double sum = 0;

  for (gsize i = 0; i < count; i++)
    sum += (double) values[i];
  return sum;
}

/* Of `size` frames, in all but `count` of which the value is 0. */
static double
middle_mean (gint64 *values, gsize count, gsize size)
{
  gsize cut = size / 4;
  double sum = 0;

  if (count <= cut)
    return 0;

  zoe_sort_times (values, count);
  for (gsize i = 0; i < count; i++) {
    gsize rank = values[i] < 0 ? i : i + size - count;
    sum += rank >= cut && rank < size - cut ? (double) values[i] : 0;
  }
  return sum / (double) (size - 2 * cut);
}

void
zoe_estimate_run (gint64 *values, const gint64 *places, gsize count, gsize frames,
                  ZoeEstimate estimates[ZOE_N_BASES])
{
  double batches[ZOE_N_BASES][ZOE_BATCHES], mean = sum_of (values, count) / (double) frames;
  guint n_batches = (guint) MIN (frames, ZOE_BATCHES);

  for (gsize batch = 0, first = 0, end = 0; batch < n_batches; batch++, first = end) {
    gsize until = frames * (batch + 1) / n_batches, size = until - frames * batch / n_batches;

    while (end < count && (places != NULL ? (gsize) places[end] : end) < until)
      end++;
    batches[ZOE_BASIS_MEAN][batch] = sum_of (values + first, end - first) / (double) size;
    batches[ZOE_BASIS_TYPICAL][batch] = middle_mean (values + first, end - first, size);
  }
  for (int basis = 0; basis < ZOE_N_BASES; basis++)
    estimates[basis] = estimate_from_batches (batches[basis], n_batches);
  estimates[ZOE_BASIS_MEAN].value = mean;
}

typedef struct {
  double mean;
  double squares; /* of the runs' distances from that */
  double within;  /* the variance of the mean, if runs differed only by the noise of their frames */
} Side;

static Side
sum_up (const ZoeEstimate *runs, guint count)
{
  Side side = { 0 };

  for (guint i = 0; i < count; i++) {
    side.mean += runs[i].value / count;
    side.within += runs[i].variance / count / count;
  }
  for (guint i = 0; i < count; i++)
    side.squares += (runs[i].value - side.mean) * (runs[i].value - side.mean);
  return side;
}

ZoeChange
zoe_estimate_change (const ZoeEstimate *before, guint n_before, const ZoeEstimate *after, guint n_after)
{
  Side old = sum_up (before, n_before), new = sum_up (after, n_after);
  double within = old.within + new.within;

  if (n_before + n_after > 2) {
    guint freedom = n_before + n_after - 2;
    double between = (old.squares + new.squares) / freedom * (1.0 / n_before + 1.0 / n_after);

    /* With its true freedom, a third capture would hide changes that two would show. */
    return (ZoeChange){ old.mean, new.mean, sqrt (MAX (between, within)),
                        MAX (freedom, ZOE_ENOUGH_RUNS - 2) };
  }
  if (within == 0 || before->freedom == 0 || after->freedom == 0)
    return (ZoeChange){ old.mean, new.mean, sqrt (within), MIN (before->freedom, after->freedom) };

  /* Welch and Satterthwaite's. */
  double freedom =
      within * within / (old.within * old.within / before->freedom + new.within *new.within / after->freedom);
  return (ZoeChange){ old.mean, new.mean, sqrt (within), (guint) lround (freedom) };
}

/* For whole degrees of freedom the distribution is a short series in this angle, whose tangent is t /
 * √freedom. */
static double
chance_within (double angle, guint freedom)
{
  double term = freedom % 2 == 0 ? 1 : cos (angle), sum = 0;

  for (guint k = freedom % 2; k + 2 <= freedom; k += 2) {
    sum += term;
    term *= cos (angle) * cos (angle) * (k + 1) / (k + 2);
  }
  return freedom % 2 == 0 ? sin (angle) * sum : (angle + sin (angle) * sum) / G_PI_2;
}

double
zoe_critical_t (guint freedom, double probability)
{
  double low = 0, high = G_PI_2;

  for (int i = 0; i < 60; i++) {
    double middle = (low + high) / 2;
    *(chance_within (middle, freedom) < 1 - probability ? &low : &high) = middle;
  }
  return tan (high) * sqrt (freedom);
}
