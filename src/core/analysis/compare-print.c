#include "analysis/compare.h"
#include "analysis/words.h"
#include "report/json.h"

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

  g_auto (GStrv) names = zoe_paths_list_names (comparison->paths, row->path);
  return zoe_word_path (thread_of (comparison, row), names);
}

static JsonObject *
row_to_json (const ZoeComparisonRow *row)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", row->name);
  json_object_set_string_member (object, "change", kind_names[row->kind]);
  json_object_set_boolean_member (object, "regression", row->is_regression);
  json_object_set_string_member (object, "basis", row->basis == ZOE_BASIS_MEAN ? "mean" : "typical");
  json_object_set_double_member (object, "old_ns", row->before);
  json_object_set_double_member (object, "new_ns", row->after);
  json_object_set_double_member (object, "change_ns", row->after - row->before);
  json_object_set_double_member (object, "low_ns", row->low);
  json_object_set_double_member (object, "high_ns", row->high);
  return object;
}

static char *
print_json (const ZoeComparison *comparison)
{
  static const char *const keys[ZOE_N_MEASURES] = { "frame", "busy", "gpu" };
  JsonObject *object = json_object_new ();
  JsonArray *zones = json_array_new ();

  json_object_set_int_member (object, "regressions", comparison->n_regressions);
  for (int i = 0; i < ZOE_N_MEASURES; i++)
    json_object_set_object_member (
        object, keys[i],
        comparison->measures[i].name != NULL ? row_to_json (&comparison->measures[i]) : NULL);
  for (const ZoeComparisonRow *row = comparison->rows; row != comparison->rows + comparison->n_rows; row++) {
    if (row->depth == 0)
      continue;

    JsonObject *zone = row_to_json (row);
    g_auto (GStrv) names = zoe_paths_list_names (comparison->paths, row->path);
    zoe_json_set_texts (zone, "path", names);
    json_object_set_string_member (zone, "thread", thread_of (comparison, row));
    json_object_set_boolean_member (zone, "wait", row->is_wait);
    json_object_set_double_member (zone, "old_calls", row->calls_before);
    json_object_set_double_member (zone, "new_calls", row->calls_after);
    json_array_add_object_element (zones, zone);
  }
  json_object_set_array_member (object, "zones", zones);
  zoe_json_set_notices (object, comparison->notices);
  return zoe_json_print (object);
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
