/* The commands that read a capture. */
#include "cli/command.h"
#include "cli/input.h"
#include "report/frame-report.h"
#include "report/info.h"

#include <math.h>

int
run_info (char **arguments)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = { { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" }, { NULL } };
  g_auto (GStrv) operands = parse_input_options (
      arguments, "FILE", "Says what a capture holds, and what was dropped or repaired.", entries);
  g_auto (Input) input = { 0 };

  if (operands == NULL || !input_open (&input, operands, NULL))
    return EXIT_ERROR;

  g_autofree char *text = json ? zoe_info_to_json (input.capture) : zoe_info_to_text (input.capture);
  return deliver (text, NULL);
}

int
run_report (char **arguments)
{
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;
  g_autofree char *output = NULL;
  gboolean json = FALSE;
  int depth = (int) options.depth;
  const GOptionEntry entries[] = {
    { "depth", 0, 0, G_OPTION_ARG_INT, &depth, "Levels beneath the outermost zones (8)", "N" },
    { "min-ms", 0, 0, G_OPTION_ARG_DOUBLE, &options.min_ms, "Hide rows shorter than this", "X" },
    { "by-time", 0, 0, G_OPTION_ARG_NONE, &options.by_time, "Put the longest rows first" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to a file", "OUT" },
    { NULL },
  };
  g_auto (GStrv) operands =
      parse_input_options (arguments, "FILE", "Prints what each zone costs a frame, on average.", entries);

  if (operands == NULL)
    return EXIT_ERROR;
  if (depth < 0 || depth > ZOE_REPORT_MOST_DEPTH)
    return fail ("--depth must be from 0 to %d.", ZOE_REPORT_MOST_DEPTH);
  if (!isfinite (options.min_ms) || options.min_ms < 0)
    return fail ("--min-ms must be 0 or more.");
  options.depth = (guint) depth;

  g_auto (Input) input = { 0 };
  if (!input_open (&input, operands, output))
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (input.capture, &options, NULL, &error);
  if (report == NULL)
    return fail_with (error);

  g_autofree char *text = json ? zoe_frame_report_to_json (report) : zoe_frame_report_to_text (report);
  say_notices (report->notices);
  return deliver (text, output);
}
