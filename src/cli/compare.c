#include "analysis/compare.h"

#include "cli/command.h"
#include "cli/verdicts.h"

#include <math.h>

static gboolean lists_all;

static char *
print_comparison (gconstpointer comparison, ZoeVerdictStyle style)
{
  return zoe_comparison_print (comparison, style, lists_all);
}

static gboolean
add_side (ZoeComparer *comparer, gboolean is_new, Verdicts *verdicts, GStrv paths)
{
  for (; *paths != NULL; paths++) {
    g_auto (Input) input = { 0 };
    g_autoptr (GError) error = NULL;

    if (!verdicts_open (verdicts, &input, (char *[]){ *paths, NULL }))
      return FALSE;
    if (!zoe_comparer_add (comparer, is_new, input.capture, &verdicts->range.scope, NULL, &error)) {
      g_autofree char *name = g_filename_display_name (*paths);
      fail ("Cannot compare “%s”: %s", name, error->message);
      return FALSE;
    }
  }
  return TRUE;
}

int
run_compare (char **arguments)
{
  g_auto (Verdicts) verdicts = { 0 };
  g_auto (GStrv) old = NULL, new = NULL;
  double of_zone = 100 * ZOE_DEFAULT_THRESHOLDS.of_zone, of_frame = 100 * ZOE_DEFAULT_THRESHOLDS.of_frame;
  const GOptionEntry entries[] = {
    { "old", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &old, "A capture from before; repeat it for each run",
      "FILE" },
    { "new", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &new, "A capture from after; likewise", "FILE" },
    { "threshold", 0, 0, G_OPTION_ARG_DOUBLE, &of_zone,
      "Least change that counts, in percent of the zone (5)", "X" },
    { "frame-threshold", 0, 0, G_OPTION_ARG_DOUBLE, &of_frame, "And in percent of the frame (0.1)", "X" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &lists_all, "List the zones that did not change, too" },
    { NULL },
  };
  g_auto (GStrv) operands = verdicts_parse (
      &verdicts, arguments, "OLD NEW", "Says what changed, and exits 1 if something is slower.", entries);

  if (operands == NULL)
    return EXIT_ERROR;
  if (old == NULL && new == NULL && g_strv_length (operands) == 2) {
    old = g_strdupv ((char *[]){ operands[0], NULL });
    new = g_strdupv (operands + 1);
  } else if (old == NULL || new == NULL || *operands != NULL) {
    return fail ("Give two captures, OLD and NEW, or else --old and --new for each of several.");
  }
  if (!isfinite (of_zone) || !isfinite (of_frame) || of_zone < 0 || of_frame < 0)
    return fail ("A threshold must be 0 or more.");

  g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();
  if (!add_side (comparer, FALSE, &verdicts, old) || !add_side (comparer, TRUE, &verdicts, new))
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeComparison) comparison =
      zoe_comparer_finish (comparer, (ZoeThresholds){ of_zone / 100, of_frame / 100 }, &error);
  if (comparison == NULL)
    return fail_with (error);
  return verdicts_deliver (&verdicts, print_comparison, comparison, comparison->notices,
                           comparison->n_regressions > 0);
}
