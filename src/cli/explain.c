#include "analysis/hitches.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/range.h"

int
run_explain (char **arguments)
{
  g_auto (Range) range = { 0 };
  g_autofree char *chosen = NULL;
  gboolean json = FALSE, all = FALSE;
  const GOptionEntry own[] = {
    { "frame", 0, 0, G_OPTION_ARG_STRING, &chosen, "The frame's number; by default, the slowest", "N" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, "List the small causes too" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" },
  };
  g_autoptr (GArray) entries =
      g_array_append_vals (g_array_new (TRUE, TRUE, sizeof *own), own, G_N_ELEMENTS (own));

  range_add_options (&range, entries);
  g_auto (GStrv) operands = parse_input_options (
      arguments, "FILE", "Says why a frame was slow, and groups the capture's hitches by cause.",
      (const GOptionEntry *) entries->data);
  g_auto (Input) input = { 0 };
  guint64 number = 0;

  if (operands == NULL || !range_check (&range))
    return EXIT_ERROR;
  if (chosen != NULL && !g_ascii_string_to_unsigned (chosen, 10, 0, G_MAXUINT64, &number, NULL))
    return fail ("--frame takes a frame's number, and “%s” is not one.", chosen);
  if (!input_open (&input, operands, NULL) || !range_resolve (&range, input.capture))
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeExplanation) explanation = NULL;
  g_autoptr (ZoeHitches) hitches = NULL;
  gsize frame;
  say_notices (input.capture->notices);
  if (!(chosen != NULL ? zoe_find_numbered_frame (input.capture, number, &frame, &error)
                       : zoe_find_slowest_frame (input.capture, range.scope.range, &frame, &error)) ||
      (explanation = zoe_explain (input.capture, frame, NULL, &error)) == NULL ||
      (chosen == NULL &&
       (hitches = zoe_hitches_new (input.capture, range.scope.range, NULL, &error)) == NULL))
    return fail_with (error);

  g_autofree char *text =
      zoe_explanation_print (explanation, hitches, json ? ZOE_REPORT_JSON : ZOE_REPORT_TEXT, all);
  return deliver (text, NULL);
}
