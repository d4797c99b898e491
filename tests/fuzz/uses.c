#include "fuzz.h"

#include "analysis/check.h"
#include "analysis/compare.h"
#include "analysis/hitches.h"
#include "io/export/export.h"
#include "render/picture.h"
#include "report/counters.h"
#include "report/frame-report.h"
#include "report/frame-times.h"
#include "report/info.h"
#include "report/locks.h"
#include "report/messages.h"
#include "report/nodes.h"
#include "report/stats.h"
#include "report/tree.h"
#include "store/reframe.h"
#include "wire/checksum.h"

#define NOWHERE "/dev/null"
#define BUDGETS "[frame]\ntime = 1 us\nbusy.median = 1 us\n"

/* Takes the text. Whatever the names were, it is valid and cannot drive a terminal. */
static void
check_text (char *text, gboolean is_for_terminal)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  if (is_for_terminal)
    g_assert_null (strpbrk (text, "\033\a\b\r"));
  g_free (text);
}

#define PRINT(Type, make, ...)                                                                               \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autoptr (Type) report = (make);                                                                        \
    for (ZoeReportStyle style = 0; report != NULL && style <= ZOE_REPORT_CSV; style++)                       \
      check_text (__VA_ARGS__, style != ZOE_REPORT_CSV);                                                     \
  }                                                                                                          \
  G_STMT_END

static const ZoeScope *const all = &(const ZoeScope){ { G_MININT64, G_MAXINT64 }, .all_tracks = TRUE };

static void
make_trees (ZoeCapture *capture)
{
  PRINT (ZoeFrameReport, zoe_frame_report_new (capture, &ZOE_REPORT_DEFAULTS, NULL, NULL),
         style == ZOE_REPORT_TEXT ? zoe_frame_report_to_text (report) : zoe_frame_report_to_json (report));
  PRINT (ZoeTree, zoe_tree_new (capture, all, NULL, NULL, NULL),
         zoe_tree_print (report, style, 1, 2 * ZOE_COLUMN_OVERHEAD - 1));
  PRINT (
      ZoeTree,
      zoe_tree_new (capture, NULL,
                    &(ZoeTreeOptions){ .inverted = TRUE, .fold_recursion = TRUE, .subtract_overhead = TRUE },
                    NULL, NULL),
      zoe_tree_print_stacks (report));
}

static void
make_tables (ZoeCapture *capture)
{
  PRINT (ZoeStats, zoe_stats_new (capture, all, NULL, NULL, NULL), zoe_stats_print (report, style));
  PRINT (ZoeStats, zoe_stats_new (capture, NULL, &(ZoeStatsOptions){ .per_frame = TRUE }, NULL, NULL),
         zoe_stats_print_totals (report, style));
  PRINT (ZoeFrameTimes, zoe_frame_times_new (capture, all, ZOE_DEFAULT_BUDGET),
         zoe_frame_times_print (report, style, TRUE));
}

static void
list_events (ZoeCapture *capture)
{
  check_text (zoe_info_to_text (capture), TRUE);
  check_text (zoe_info_to_json (capture), TRUE);
  PRINT (ZoeCounters, zoe_counters_new (capture, all, NULL, NULL, NULL), zoe_counters_print (report, style));
  PRINT (ZoeLocks, zoe_locks_new (capture, all, NULL, NULL), zoe_locks_print (report, style));
  PRINT (ZoeNodes, zoe_nodes_new (capture, all, NULL, NULL), zoe_nodes_print (report, style));
  PRINT (ZoeMessages, zoe_messages_new (capture, all, NULL, NULL), zoe_messages_print (report, style));
}

static void
explain (ZoeCapture *capture)
{
  gsize frame;

  if (!zoe_find_slowest_frame (capture, ZOE_RANGE_ALL, &frame, NULL))
    return;

  g_autoptr (ZoeExplanation) explanation = zoe_explain (capture, frame, NULL, NULL);
  g_autoptr (ZoeHitches) hitches = zoe_hitches_new (capture, ZOE_RANGE_ALL, NULL, NULL);
  for (ZoeReportStyle style = 0; explanation != NULL && style <= ZOE_REPORT_JSON; style++)
    check_text (zoe_explanation_print (explanation, hitches, style, TRUE), TRUE);
}

static void
judge (ZoeCapture *capture)
{
  g_autoptr (GArray) budgets = zoe_budgets_parse (BUDGETS, strlen (BUDGETS), "budgets", NULL);
  g_autoptr (ZoeCheck) check = zoe_check_new (capture, &ZOE_SCOPE_ALL, budgets, NULL, NULL);
  g_autoptr (ZoeComparer) comparer = zoe_comparer_new ();
  g_autoptr (ZoeComparison) comparison = NULL;

  if (zoe_comparer_add (comparer, FALSE, capture, &ZOE_SCOPE_ALL, NULL, NULL) &&
      zoe_comparer_add (comparer, TRUE, capture, &ZOE_SCOPE_ALL, NULL, NULL))
    comparison = zoe_comparer_finish (comparer, ZOE_DEFAULT_THRESHOLDS, NULL);
  for (ZoeVerdictStyle style = 0; style <= ZOE_VERDICTS_JUNIT; style++) {
    if (check != NULL)
      check_text (zoe_check_print (check, style), TRUE);
    if (comparison != NULL)
      check_text (zoe_comparison_print (comparison, style, TRUE), TRUE);
  }
}

/* For half of all captures, the middle third. */
static const ZoeSpan *
choose_range (const ZoeCapture *capture, ZoeSpan *range)
{
  gint64 third = (capture->span.end - capture->span.start) / 3;

  *range = (ZoeSpan){ capture->span.start + third, capture->span.end - third };
  return (third + capture->totals.zones) % 2 == 0 ? range : NULL;
}

static void
write_files (ZoeCapture *capture)
{
  ZoeSpan range;
  const ZoeExportOptions options = { choose_range (capture, &range) };
  g_autofree char *trace = zoe_export_trace_text (capture, &options, NULL, NULL);

  g_assert_true (g_utf8_validate (trace, -1, NULL));
  g_assert_true (zoe_export (capture, ZOE_FILE_CAPTURE, NOWHERE, &options, NULL));
  g_assert_true (zoe_export (capture, ZOE_FILE_CSV, NOWHERE, &options, NULL));
}

static void
paint (ZoeCapture *capture)
{
  ZoeSpan range;
  const ZoePictureOptions options = { capture->n_sites % 2 == 0 ? ZOE_PICTURE_SVG : ZOE_PICTURE_PNG,
                                      choose_range (capture, &range), .width = 320, .height = 320 };

  g_assert_true (zoe_picture_save (capture, &options, NOWHERE, NULL, NULL));
}

static void
reframe (ZoeCapture *capture)
{
  g_autoptr (ZoeCapture) reframed =
      zoe_capture_reframe (capture, capture->sites[capture->n_sites / 2].name, NULL, NULL);

  if (reframed != NULL)
    explain (reframed);
}

void
fuzz_use_session (ZoeSession *session, GBytes *input)
{
  static void (*const uses[]) (ZoeCapture *) = { make_trees, make_tables, list_events, explain,
                                                 judge,      write_files, paint,       reframe };
  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_session_get_store (session));
  guint choice =
      zoe_checksum (g_bytes_get_data (input, NULL), g_bytes_get_size (input)) % (G_N_ELEMENTS (uses) + 1);

  if (choice < G_N_ELEMENTS (uses))
    uses[choice](capture);
  else
    g_assert_true (zoe_session_save (session, NOWHERE, NULL, NULL));

  /* The store's "changed" waits there. */
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}
