#include "cli/command.h"
#include "cli/input.h"
#include "io/export/chrome-export.h"

int
run_export (char **arguments)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "A .json file for a Chrome trace, or a .zoe file",
      "OUT" },
    { NULL },
  };
  g_auto (GStrv) operands = parse_input_options (
      arguments, "FILE -o OUT", "Writes a capture as a Chrome trace, or as a compressed capture.", entries);

  if (operands == NULL)
    return EXIT_ERROR;
  if (output == NULL)
    return fail ("Name the file to write, with -o.");

  g_autofree char *lowered = g_ascii_strdown (output, -1);
  gboolean is_trace = g_str_has_suffix (lowered, ".json");
  if (!is_trace && !g_str_has_suffix (lowered, ".zoe"))
    return fail ("Cannot tell the format from “%s”. End it in .json for a Chrome trace, or in .zoe.", output);

  g_auto (Input) input = { 0 };
  if (!input_open (&input, operands, output))
    return EXIT_ERROR;

  g_autoptr (GError) error = NULL;
  say_notices (input.capture->notices);
  if (!(is_trace ? zoe_chrome_export (input.capture, output, NULL, &error)
                 : zoe_session_save (input.session, output, NULL, &error)))
    return fail_with (error);
  return EXIT_SUCCESS;
}
