#include "cli/report-kinds.h"

#include "cli/command.h"
#include "report/counters.h"
#include "report/frame-times.h"
#include "report/info.h"
#include "report/locks.h"
#include "report/messages.h"
#include "report/nodes.h"

#include <math.h>

#define LONGEST_BUDGET_MS 1e9

/* In the orders of ZoeTreeColumns and ZoeStatsOrder. */
#define COLUMNS "mean, min, max, mean-self, share, allocations, counters, ticks, overhead, all"
#define ORDERS "total, self, calls, mean, min, max, median, p95, p99, name"

static gboolean
parse_number (const char *option, const char *text, guint least, guint most, guint *number)
{
  guint64 value;

  if (!g_ascii_string_to_unsigned (text, 10, least, most, &value, NULL)) {
    fail ("%s must be from %u to %u.", option, least, most);
    return FALSE;
  }
  *number = (guint) value;
  return TRUE;
}

/* Returns its place in the list, or -1 after saying why. */
static int
parse_choice (const char *option, const char *text, const char *choices)
{
  g_auto (GStrv) words = g_strsplit (choices, ", ", -1);

  for (int i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (words[i], text) == 0)
      return i;
  fail ("%s has no “%s”. It takes %s.", option, text, choices);
  return -1;
}

static void
add_filter_options (Report *report, GArray *entries)
{
  const GOptionEntry own[] = {
    { "depth", 0, 0, G_OPTION_ARG_STRING, &report->depth, "Levels beneath the outermost zones", "N" },
    { "min-ms", 0, 0, G_OPTION_ARG_DOUBLE, &report->tree.min_ms, "Hide rows shorter than this", "X" },
    { "by-time", 0, 0, G_OPTION_ARG_NONE, &report->tree.by_time, "Put the longest rows first" },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
}

static gboolean
check_filters (Report *report)
{
  if (report->depth != NULL &&
      !parse_number ("--depth", report->depth, 0, ZOE_REPORT_MOST_DEPTH, &report->tree.levels))
    return FALSE;
  report->tree.levels += report->depth != NULL;
  if (report->tree.min_ms >= 0 && report->tree.min_ms <= G_MAXDOUBLE)
    return TRUE;
  fail ("--min-ms must be 0 or more.");
  return FALSE;
}

static void
add_tree_options (Report *report, GArray *entries)
{
  ZoeTreeOptions *tree = &report->tree;
  const GOptionEntry own[] = {
    { "iterations", 0, 0, G_OPTION_ARG_STRING, &report->iterations, "Divide times and calls by this", "N" },
    { "fold-recursion", 0, 0, G_OPTION_ARG_NONE, &tree->fold_recursion,
      "Merge a recursion into its first call" },
    { "by-site", 0, 0, G_OPTION_ARG_NONE, &tree->by_site, "Do not group by function: keep call sites apart" },
    { "inverted", 0, 0, G_OPTION_ARG_NONE, &tree->inverted, "Show who calls each name, or those of --name" },
    { "columns", 0, 0, G_OPTION_ARG_STRING, &report->columns, "Add any of " COLUMNS, "A,B" },
    { "subtract-overhead", 0, 0, G_OPTION_ARG_NONE, &tree->subtract_overhead,
      "Take the cost of zones out of times" },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
  add_filter_options (report, entries);
}

static gboolean
check_tree (Report *report)
{
  g_auto (GStrv) names = g_strsplit (report->columns != NULL ? report->columns : "", ",", -1);

  for (char **name = names; *name != NULL; name++) {
    int place = parse_choice ("--columns", g_strstrip (*name), COLUMNS);
    if (place < 0)
      return FALSE;
    report->tree_columns |= 1U << place > ZOE_COLUMN_OVERHEAD ? (1U << place) - 1 : 1U << place;
  }
  if (!check_filters (report) ||
      !parse_number ("--iterations", report->iterations != NULL ? report->iterations : "1", 1, G_MAXINT,
                     &report->n_iterations))
    return FALSE;
  report->tree.min_ms *= report->n_iterations;
  return TRUE;
}

static void
add_stats_options (Report *report, GArray *entries)
{
  const GOptionEntry own[] = {
    { "per-frame", 0, 0, G_OPTION_ARG_NONE, &report->stats.per_frame,
      "Figures for a frame, and not for a call" },
    { "sort", 0, 0, G_OPTION_ARG_STRING, &report->sort, "By one of " ORDERS, "KEY" },
    { "split", 0, 0, G_OPTION_ARG_STRING, &report->split, "A row for each value of this argument", "NAME" },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
}

static gboolean
check_stats (Report *report)
{
  int order = report->sort != NULL ? parse_choice ("--sort", report->sort, ORDERS) : 0;

  report->stats.order = MAX (order, 0);
  report->stats.split = report->split;
  return order >= 0;
}

static void
add_frames_options (Report *report, GArray *entries)
{
  const GOptionEntry own[] = {
    { "budget-ms", 0, 0, G_OPTION_ARG_DOUBLE, &report->budget_ms,
      "The longest that a frame should take (16.667)", "X" },
    { "each", 0, 0, G_OPTION_ARG_NONE, &report->each, "List every frame, with what bound it" },
  };

  report->budget_ms = (double) ZOE_DEFAULT_BUDGET / 1e6;
  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
}

static gboolean
check_frames (Report *report)
{
  if (report->budget_ms > 0 && report->budget_ms <= LONGEST_BUDGET_MS)
    return TRUE;
  fail ("--budget-ms must be more than 0, and at most %.0f.", LONGEST_BUDGET_MS);
  return FALSE;
}

static char *
make_info (const Report *report, ZoeCapture *capture, GError **error)
{
  return report->json ? zoe_info_to_json (capture) : zoe_info_to_text (capture);
}

static char *
make_averages (const Report *report, ZoeCapture *capture, GError **error)
{
  ZoeReportOptions options = { report->depth != NULL ? report->tree.levels - 1 : ZOE_REPORT_DEFAULTS.depth,
                               report->tree.min_ms, report->tree.by_time, .scope = report->range.scope };
  g_autoptr (ZoeFrameReport) averages = zoe_frame_report_new (capture, &options, NULL, error);

  if (averages == NULL)
    return NULL;
  say_notices (averages->notices);
  return report->json ? zoe_frame_report_to_json (averages) : zoe_frame_report_to_text (averages);
}

/* For a report that may be NULL. */
#define PRINTED(result, text) ((result) != NULL ? (say_notices ((result)->notices), (text)) : NULL)

static char *
make_tree (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeTree) tree = zoe_tree_new (capture, &report->range.scope, &report->tree, NULL, error);
  return PRINTED (tree, zoe_tree_print (tree, report->style, report->n_iterations, report->tree_columns));
}

static char *
make_totals (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeStats) stats = zoe_stats_new (capture, &report->range.scope, NULL, NULL, error);
  return PRINTED (stats, zoe_stats_print_totals (stats, report->style));
}

static char *
make_stats (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeStats) stats = zoe_stats_new (capture, &report->range.scope, &report->stats, NULL, error);
  return PRINTED (stats, zoe_stats_print (stats, report->style));
}

static char *
make_frames (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeFrameTimes) times =
      zoe_frame_times_new (capture, &report->range.scope, llround (report->budget_ms * 1e6));
  return PRINTED (times, zoe_frame_times_print (times, report->style, report->each));
}

static char *
make_counters (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeCounters) counters = zoe_counters_new (capture, &report->range.scope, NULL, NULL, error);
  return PRINTED (counters, zoe_counters_print (counters, report->style));
}

static char *
make_locks (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeLocks) locks = zoe_locks_new (capture, &report->range.scope, NULL, error);
  return PRINTED (locks, zoe_locks_print (locks, report->style));
}

static char *
make_nodes (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeNodes) nodes = zoe_nodes_new (capture, &report->range.scope, NULL, error);
  return PRINTED (nodes, zoe_nodes_print (nodes, report->style));
}

static char *
make_messages (const Report *report, ZoeCapture *capture, GError **error)
{
  g_autoptr (ZoeMessages) messages = zoe_messages_new (capture, &report->range.scope, NULL, error);
  return PRINTED (messages, zoe_messages_print (messages, report->style));
}

const ReportKind report_kinds[] = {
  { "info", "What a capture holds, and what was dropped or repaired", TAKES_NO_SCOPE, FALSE, make_info },
  { "report", "What each zone costs a frame, on average", TAKES_SCOPE, FALSE, make_averages,
    add_filter_options, check_filters },
  { "tree", "The call tree", TAKES_SCOPE, TRUE, make_tree, add_tree_options, check_tree },
  { "totals", "The total time for each name", TAKES_SCOPE, TRUE, make_totals },
  { "stats", "A row of statistics for each name", TAKES_SCOPE, TRUE, make_stats, add_stats_options,
    check_stats },
  { "frames", "Frame times, and what bound each frame", TAKES_RANGE, TRUE, make_frames, add_frames_options,
    check_frames },
  { "counters", "Each counter's final value and extremes", TAKES_RANGE_AND_NAME, TRUE, make_counters },
  { "locks", "Who waited for each lock, and for whom", TAKES_SCOPE, TRUE, make_locks },
  { "nodes", "Statistics for the nodes of graphs", TAKES_SCOPE, TRUE, make_nodes },
  { "messages", "The program's messages", TAKES_SCOPE, TRUE, make_messages },
  { NULL },
};

const ReportKind *
report_kind_find (const char *name)
{
  for (const ReportKind *kind = report_kinds; kind->name != NULL; kind++)
    if (g_str_equal (kind->name, name))
      return kind;
  return NULL;
}
