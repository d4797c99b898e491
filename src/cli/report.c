#include "cli/report.h"

#include "cli/command.h"
#include "cli/input.h"
#include "cli/report-kinds.h"

static GArray *
list_options (Report *report)
{
  GArray *entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  const GOptionEntry common[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &report->output, "Write to a file", "OUT" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &report->json, "Print JSON" },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &report->csv, "Print CSV" },
  };

  if (report->kind->add_options != NULL)
    report->kind->add_options (report, entries);
  g_array_append_vals (entries, common, G_N_ELEMENTS (common) - !report->kind->has_csv);
  if (report->kind->takes >= TAKES_RANGE)
    range_add_options (&report->range, entries);
  if (report->kind->takes >= TAKES_RANGE_AND_NAME)
    range_add_name_option (&report->range, entries);
  if (report->kind->takes >= TAKES_SCOPE)
    range_add_track_options (&report->range, entries);
  return entries;
}

/* With `files`, it also takes the options that concern them. */
static Report *
parse (char **arguments, GStrv *files)
{
  g_autoptr (Report) report = g_new0 (Report, 1);

  if ((report->kind = report_kind_find (arguments[0] != NULL ? arguments[0] : "")) == NULL) {
    fail ("There is no report “%s”. See “zoetrope-cli --help”.", arguments[0] != NULL ? arguments[0] : "");
    return NULL;
  }

  g_autoptr (GArray) entries = list_options (report);
  g_autofree char *summary = g_strconcat (report->kind->summary, ".", NULL);
  g_auto (GStrv) operands = (files != NULL ? parse_input_options : parse_options) (
      arguments, files != NULL ? "FILE…" : "", summary, (const GOptionEntry *) entries->data);
  if (operands == NULL || !range_check (&report->range) ||
      (report->kind->check != NULL && !report->kind->check (report)))
    return NULL;
  if (report->json && report->csv) {
    fail ("Give only one of --json and --csv.");
    return NULL;
  }
  if (files == NULL && *operands != NULL) {
    fail ("The report is of the recording, so it cannot take “%s”.", *operands);
    return NULL;
  }

  report->style = report->json ? ZOE_REPORT_JSON : report->csv ? ZOE_REPORT_CSV : ZOE_REPORT_TEXT;
  if (files != NULL)
    *files = g_steal_pointer (&operands);
  return g_steal_pointer (&report);
}

Report *
report_parse (char **arguments)
{
  return parse (arguments, NULL);
}

void
report_free (Report *report)
{
  range_clear (&report->range);
  g_free (report->output);
  g_free (report->depth);
  g_free (report->iterations);
  g_free (report->columns);
  g_free (report->sort);
  g_free (report->split);
  g_free (report);
}

int
report_print (Report *report, ZoeCapture *capture)
{
  if (!range_resolve (&report->range, capture))
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  g_autofree char *text = report->kind->make (report, capture, &error);
  return text != NULL ? deliver (text, report->output) : fail_with (error);
}

int
run_report (char **arguments)
{
  g_auto (GStrv) files = NULL;
  g_autoptr (Report) report = parse (arguments, &files);
  g_auto (Input) input = { 0 };

  if (report == NULL || !input_open (&input, files, report->output))
    return EXIT_ERROR;
  return report_print (report, input.capture);
}
