/* The commands that read a capture. */
#include "cli/command.h"
#include "io/chrome-export.h"
#include "report/frame-report.h"
#include "report/info.h"

#include <math.h>

int
run_info (char **arguments)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = { { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" }, { NULL } };
  g_auto (GStrv) operands = parse_options (
      arguments, "FILE", "Says what a capture holds, and what was dropped or repaired.", entries);
  g_autoptr (ZoeSession) session = operands != NULL ? open_input (operands, NULL) : NULL;

  if (session == NULL)
    return EXIT_ERROR;

  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_session_get_store (session));
  g_autofree char *text = json ? zoe_info_to_json (capture) : zoe_info_to_text (capture);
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
      parse_options (arguments, "FILE", "Prints what each zone costs a frame, on average.", entries);

  if (operands == NULL)
    return EXIT_ERROR;
  if (depth < 0 || depth > ZOE_REPORT_MOST_DEPTH)
    return fail ("--depth must be from 0 to %d.", ZOE_REPORT_MOST_DEPTH);
  if (!isfinite (options.min_ms) || options.min_ms < 0)
    return fail ("--min-ms must be 0 or more.");
  options.depth = (guint) depth;

  g_autoptr (ZoeSession) session = open_input (operands, output);
  if (session == NULL)
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_session_get_store (session));
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (capture, &options, NULL, &error);
  if (report == NULL)
    return fail_with (error);

  g_autofree char *text = json ? zoe_frame_report_to_json (report) : zoe_frame_report_to_text (report);
  say_notices (report->notices);
  return deliver (text, output);
}

int
run_export (char **arguments)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "A .json file for a Chrome trace, or a .zoe file",
      "OUT" },
    { NULL },
  };
  g_auto (GStrv) operands = parse_options (
      arguments, "FILE -o OUT", "Writes a capture as a Chrome trace, or as a compressed capture.", entries);

  if (operands == NULL)
    return EXIT_ERROR;
  if (output == NULL)
    return fail ("Name the file to write, with -o.");

  g_autofree char *lowered = g_ascii_strdown (output, -1);
  gboolean is_trace = g_str_has_suffix (lowered, ".json");
  if (!is_trace && !g_str_has_suffix (lowered, ".zoe"))
    return fail ("Cannot tell the format from “%s”. End it in .json for a Chrome trace, or in .zoe.", output);

  g_autoptr (ZoeSession) session = open_input (operands, output);
  if (session == NULL)
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeCapture) capture = zoe_frame_store_dup_capture (zoe_session_get_store (session));
  say_notices (capture->notices);
  if (!(is_trace ? zoe_chrome_export (capture, output, NULL, &error)
                 : zoe_session_save (session, output, NULL, &error)))
    return fail_with (error);
  return EXIT_SUCCESS;
}
