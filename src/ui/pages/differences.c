#include "ui/pages/differences.h"

#include "analysis/compare.h"
#include "ui/pages/compared-run.h"
#include "ui/timeline/describe.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIELD(member) ZOE_FIELD (ZoeComparisonRow, member)

static const char *
get_zone (gconstpointer data)
{
  const ZoeComparisonRow *row = data;
  return row->depth > 0 ? row->name : NULL;
}

static double
get_change (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeComparisonRow *row = data;
  return row->after - row->before;
}

static double
get_growth (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeComparisonRow *row = data;
  return row->before > 0 ? 100 * (row->after / row->before - 1) : NAN;
}

static const char *
get_sign (const ZoeComparisonRow *row)
{
  static const char *const signs[] = { "", "▲ ", "▼ ", "+ ", "− " };
  return signs[row->kind];
}

static char *
name_result (const ZoeSheet *sheet, gconstpointer data)
{
  static const char *const results[] = { NULL, N_ ("Slower"), N_ ("Faster"), N_ ("Appeared"), N_ ("Went") };
  const ZoeComparisonRow *row = data;

  if (row->kind == ZOE_CHANGE_NONE)
    return NULL;
  return g_strconcat (get_sign (row), row->is_regression ? _ ("Regression") : _ (results[row->kind]), NULL);
}

static char *
remark (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeComparisonRow *row = data;
  if (row->is_wait && row->kind == ZOE_CHANGE_SLOWER && !row->is_regression)
    return g_strdup (_ ("A wait, which did not lengthen the frame."));
  return row->basis == ZOE_BASIS_TYPICAL ? g_strdup (_ ("In typical frames. The mean is too noisy to tell."))
                                         : NULL;
}

/* By the larger side, so that what went can be seen too. A wait is no part of its parent's time. */
static double
weigh (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeComparisonRow *row = data;
  return row->depth > 0 && !row->is_wait ? MAX (row->before, row->after) : 0;
}

static ZoeColor
tint (const ZoeSheet *sheet, gconstpointer data, const ZoePalette *palette)
{
  const ZoeComparisonRow *row = data;
  double larger = MAX (row->before, row->after);
  return zoe_palette_change_color (
      palette, row->kind != ZOE_CHANGE_NONE && larger > 0 ? (row->after - row->before) / larger : 0);
}

static char *
label (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeComparisonRow *row = data;
  g_autofree char *name = zoe_abridge (row->name, 200);
  g_autofree char *change = zoe_format_figure (get_change (sheet, row), ZOE_UNIT_CHANGE);
  return g_strconcat (get_sign (row), name, " · ", change, NULL);
}

static const ZoeSheetColumn columns[] = {
  { N_ ("Zone"), ZOE_UNIT_TEXT, FIELD (name) },
  { N_ ("Result"), ZOE_UNIT_TEXT, .text = name_result, .width = 104 },
  { N_ ("Old"), ZOE_UNIT_TIME, FIELD (before), ZOE_EXTRA },
  { N_ ("New"), ZOE_UNIT_TIME, FIELD (after), ZOE_EXTRA },
  { N_ ("Percent"), ZOE_UNIT_GROWTH, .figure = get_growth },
  { N_ ("Change"), ZOE_UNIT_CHANGE, .figure = get_change },
  { N_ ("At Least"), ZOE_UNIT_CHANGE, FIELD (low) },
  { N_ ("At Most"), ZOE_UNIT_CHANGE, FIELD (high) },
  { N_ ("Old Calls"), ZOE_UNIT_NUMBER, FIELD (calls_before), ZOE_EXTRA },
  { N_ ("New Calls"), ZOE_UNIT_NUMBER, FIELD (calls_after), ZOE_EXTRA },
};

const ZoeSheetKind zoe_differences_kind = {
  "compare",
  columns,
  G_N_ELEMENTS (columns),
  sizeof (ZoeComparisonRow),
  FIELD (depth),
  .get_zone = get_zone,
  .remark = remark,
  weigh,
  tint,
  label,
};

/* The measures, and then the paths that are wanted, with their ancestors. */
static GArray *
choose_rows (const ZoeComparison *comparison, const ZoeScope *scope, gboolean only_changes)
{
  const char *names[ZOE_N_MEASURES] = { _ ("Frame time"), _ ("Busy time"), _ ("GPU time") };
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (ZoeComparisonRow));
  g_autofree gboolean *is_kept = g_new0 (gboolean, comparison->n_rows);
  guint kept_depth = 0; /* of the next row that is kept */

  for (guint i = 0; i < ZOE_N_MEASURES; i++) {
    ZoeComparisonRow row = comparison->measures[i];
    row.name = names[i];
    if (comparison->measures[i].name)
      g_array_append_val (rows, row);
  }
  for (guint i = comparison->n_rows; i-- > 0;) {
    const ZoeComparisonRow *row = &comparison->rows[i];
    is_kept[i] = row->depth < kept_depth ||
                 (MAX (row->before, row->after) > 0 && zoe_scope_has_name (scope, row->name) &&
                  !(only_changes && row->kind == ZOE_CHANGE_NONE));
    kept_depth = is_kept[i] ? row->depth : kept_depth;
  }
  for (guint i = 0; i < comparison->n_rows; i++)
    if (is_kept[i])
      g_array_append_val (rows, comparison->rows[i]);
  return rows;
}

static gboolean
add_run (ZoeComparer *comparer, const ZoeQuestion *question, ZoeComparedRun *run, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (ZoeCapture) loaded =
      run->session ? zoe_frame_store_dup_capture (zoe_session_get_store (run->session)) : NULL;
  guint64 skipped = (guint64) zoe_question_get_value (question, "skipped");
  ZoeRunExtent extent = { loaded, ((const ZoePageOptions *) question->options)->frame_marker, ZOE_RANGE_ALL,
                          skipped };

  /* A range that the user chose, or the latest frames, has no warm-up. */
  if (!loaded)
    extent = (ZoeRunExtent){ question->capture, NULL, question->range,
                             question->coverage == ZOE_COVERS_EVERYTHING ? skipped : 0 };

  g_autoptr (ZoeRunProfile) profile = zoe_compared_run_sum_up (run, &extent, cancellable, error);
  if (profile)
    zoe_comparer_add_profile (comparer, run->is_beside != zoe_question_get_value (question, "swapped"),
                              profile);
  else if (loaded)
    g_prefix_error (error, "%s: ", run->name);
  return profile && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static ZoeComparison *
compare (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  const GPtrArray *runs = ((const ZoePageOptions *) question->options)->inputs;
  g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();
  gboolean has_other = FALSE;

  for (guint i = 0; i < runs->len; i++)
    has_other |= !((const ZoeComparedRun *) runs->pdata[i])->is_beside;
  if (!has_other) {
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        _ ("See what changed between this capture and others. Several runs on each side give "
           "a surer answer."));
    return NULL;
  }

  for (guint i = 0; i < runs->len; i++)
    if (!add_run (comparer, question, runs->pdata[i], cancellable, error))
      return NULL;
  return zoe_comparer_finish (comparer, ZOE_DEFAULT_THRESHOLDS, error);
}

ZoeSheet *
zoe_differences_new (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeComparison *comparison = compare (question, cancellable, error);
  if (!comparison)
    return NULL;

  ZoeScope scope = zoe_question_get_scope (question);
  gboolean only_changes = zoe_question_get_value (question, "only-changes") != 0;
  GArray *rows = choose_rows (comparison, &scope, only_changes);
  ZoeSheet *sheet = zoe_sheet_new (&zoe_differences_kind, question->capture, rows->data, rows->len);
  guint count = comparison->n_regressions;
  g_autofree char *coverage = zoe_question_describe (question);
  g_autofree char *verdict =
      count > 0 ? g_strdup_printf (ngettext ("%u regression", "%u regressions", count), count)
                : g_strdup (_ ("No regressions"));

  zoe_sheet_keep (sheet, rows, (GDestroyNotify) g_array_unref);
  zoe_sheet_keep_report (sheet, comparison, comparison->notices, (GDestroyNotify) zoe_comparison_free);
  sheet->open_depth = only_changes || scope.name ? G_MAXUINT : 2;
  sheet->summary = g_strconcat (verdict, " · ", coverage, NULL);
  return sheet;
}
