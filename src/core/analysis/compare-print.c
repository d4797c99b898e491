#include "analysis/compare.h"
#include "analysis/words.h"
#include "report/outline.h"

static const char *const kind_names[] = { "unchanged", "slower", "faster", "appeared", "went" };

static const char *
thread_of (const ZoeComparison *comparison, const ZoeComparisonRow *row)
{
  return zoe_paths_get (comparison->paths, zoe_paths_get (comparison->paths, row->path)->root)->name;
}

char *
zoe_comparison_name_row (const ZoeComparison *comparison, const ZoeComparisonRow *row)
{
  if (row->depth == 0)
    return g_strdup (row->name);

  char *names[ZOE_PATH_MOST_NAMES + 1];
  zoe_paths_list_names (comparison->paths, row->path, names);
  return zoe_word_path (thread_of (comparison, row), names);
}

static void
open_row (ZoeOutline *json, const char *key, const ZoeComparisonRow *row)
{
  zoe_outline_open (json, key, '{');
  zoe_outline_add_text (json, "name", row->name);
  zoe_outline_add_text (json, "change", kind_names[row->kind]);
  zoe_outline_add_flag (json, "regression", row->is_regression);
  zoe_outline_add_text (json, "basis", row->basis == ZOE_BASIS_MEAN ? "mean" : "typical");
  zoe_outline_add_real (json, "old_ns", row->before);
  zoe_outline_add_real (json, "new_ns", row->after);
  zoe_outline_add_real (json, "change_ns", row->after - row->before);
  zoe_outline_add_real (json, "low_ns", row->low);
  zoe_outline_add_real (json, "high_ns", row->high);
}

static char *
print_json (const ZoeComparison *comparison)
{
  static const char *const keys[ZOE_N_MEASURES] = { "frame", "busy", "gpu" };
  ZoeOutline outline = zoe_outline_start (), *json = &outline;

  zoe_outline_add_integer (json, "regressions", comparison->n_regressions);
  for (int i = 0; i < ZOE_N_MEASURES; i++) {
    if (comparison->measures[i].name != NULL) {
      open_row (json, keys[i], &comparison->measures[i]);
      zoe_outline_close (json, '}');
    } else {
      zoe_outline_add_text (json, keys[i], NULL);
    }
  }
  zoe_outline_open (json, "zones", '[');
  for (const ZoeComparisonRow *row = comparison->rows; row != comparison->rows + comparison->n_rows; row++) {
    if (row->depth == 0)
      continue;

    char *names[ZOE_PATH_MOST_NAMES + 1];
    zoe_paths_list_names (comparison->paths, row->path, names);
    open_row (json, NULL, row);
    zoe_outline_add_texts (json, "path", names);
    zoe_outline_add_text (json, "thread", thread_of (comparison, row));
    zoe_outline_add_flag (json, "wait", row->is_wait);
    zoe_outline_add_real (json, "old_calls", row->calls_before);
    zoe_outline_add_real (json, "new_calls", row->calls_after);
    zoe_outline_close (json, '}');
  }
  zoe_outline_close (json, ']');
  return zoe_outline_finish (json, comparison->notices);
}

static void
add_row (ZoeVerdicts *verdicts, const ZoeComparison *comparison, const ZoeComparisonRow *row)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *name = zoe_comparison_name_row (comparison, row);
  g_autofree char *percent = row->before > 0
                                 ? g_strconcat (g_ascii_formatd (digits, sizeof digits, "%+.1f",
                                                                 100 * (row->after / row->before - 1)),
                                                "%", NULL)
                                 : g_strdup ("");
  g_autofree char *interval =
      g_strdup_printf ("%s to %s", zoe_word_change (row->low).text, zoe_word_change (row->high).text);
  const char *remark = row->is_wait && row->kind == ZOE_CHANGE_SLOWER && !row->is_regression
                           ? "A wait, which did not lengthen the frame."
                       : row->basis == ZOE_BASIS_TYPICAL ? "In typical frames. The mean is too noisy to tell."
                                                         : "";

  zoe_verdicts_add (verdicts, row->is_regression,
                    (const char *[]){ name,
                                      row->is_regression             ? "REGRESSION"
                                      : row->kind != ZOE_CHANGE_NONE ? kind_names[row->kind]
                                                                     : "",
                                      zoe_word_time (row->before).text, zoe_word_time (row->after).text,
                                      percent, interval, remark });
}

char *
zoe_comparison_print (const ZoeComparison *comparison, ZoeVerdictStyle style, gboolean all)
{
  if (style == ZOE_VERDICTS_JSON)
    return print_json (comparison);

  g_autofree char *summary = comparison->n_regressions == 0
                                 ? g_strdup ("No regressions.")
                                 : g_strdup_printf ("Regressions: %u.", comparison->n_regressions);
  g_autoptr (ZoeVerdicts) verdicts = zoe_verdicts_new (
      "zoetrope.compare", summary,
      (const char *[]){ "Each frame", "Result", "Old", "New", "Change", "Interval", "Remark", NULL });

  for (int i = 0; i < ZOE_N_MEASURES; i++)
    if (comparison->measures[i].name != NULL)
      add_row (verdicts, comparison, &comparison->measures[i]);
  for (const ZoeComparisonRow *row = comparison->rows; row != comparison->rows + comparison->n_rows; row++)
    if (row->depth > 0 && (all || row->kind != ZOE_CHANGE_NONE || style == ZOE_VERDICTS_JUNIT))
      add_row (verdicts, comparison, row);
  return zoe_verdicts_print (verdicts, style, comparison->notices);
}
