#include "analysis/check.h"

#include "cli/command.h"
#include "cli/verdicts.h"

static char *
print_check (gconstpointer check, ZoeVerdictStyle style)
{
  return zoe_check_print (check, style);
}

int
run_check (char **arguments)
{
  g_auto (Verdicts) verdicts = { 0 };
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "budgets", 0, 0, G_OPTION_ARG_FILENAME, &path, "The key file that sets the limits", "FILE" },
    { NULL },
  };
  g_auto (GStrv) operands =
      verdicts_parse (&verdicts, arguments, "FILE --budgets FILE",
                      "Holds a capture to its budgets, and exits 1 if it breaks one.", entries);

  if (operands == NULL)
    return EXIT_ERROR;
  if (path == NULL)
    return fail ("Name the file of budgets, with --budgets.");
  if (is_same_file (path, verdicts.markdown) || is_same_file (path, verdicts.junit))
    return fail ("Cannot write over the file of budgets.");

  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) budgets = zoe_budgets_load (path, &error);
  g_auto (Input) input = { 0 };
  if (budgets == NULL)
    return fail_with (error);
  if (!verdicts_open (&verdicts, &input, operands))
    return EXIT_ERROR;

  g_autoptr (ZoeCheck) check = zoe_check_new (input.capture, &verdicts.range.scope, budgets, NULL, &error);
  if (check != NULL)
    return verdicts_deliver (&verdicts, print_check, check, check->notices, check->n_broken > 0);
  say_notices (input.capture->notices);
  return fail_with (error);
}
