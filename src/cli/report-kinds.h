/* What each report command has of its own: its options, and how it makes its text. */
#pragma once

#include "cli/range.h"
#include "cli/report.h"
#include "report/frame-report.h"
#include "report/stats.h"
#include "report/tree.h"

typedef struct {
  const char *name;
  const char *summary;
  enum {
    TAKES_NO_SCOPE,
    TAKES_RANGE,
    TAKES_RANGE_AND_NAME,
    TAKES_SCOPE
  } takes;
  gboolean has_csv;
  char *(*make) (const Report *report, ZoeCapture *capture, GError **error); /* says the notices */
  void (*add_options) (Report *report, GArray *entries);                     /* these two may be NULL */
  gboolean (*check) (Report *report);                                        /* FALSE after saying why */
} ReportKind;

struct _Report {
  const ReportKind *kind;
  Range range;
  gboolean json;
  gboolean csv;
  char *output;
  ZoeReportStyle style;

  char *depth;
  char *iterations;
  char *columns;
  char *sort;
  char *split;
  double budget_ms;
  gboolean each;

  ZoeTreeOptions tree; /* the frame-averaged report shares three of these */
  ZoeTreeColumns tree_columns;
  guint n_iterations;
  ZoeStatsOptions stats;
};

/* The last has no name. */
extern const ReportKind report_kinds[];

/* NULL if there is none. */
const ReportKind *report_kind_find (const char *name);

/* The whole command, on files. */
int run_report (char **arguments);
