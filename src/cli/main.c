#include "cli/command.h"
#include "cli/report-kinds.h"

#include <locale.h>
#include <stdio.h>

static const struct {
  const char *name;
  int (*run) (char **arguments);
} commands[] = {
  { "record", run_record },   { "export", run_export }, { "explain", run_explain },
  { "compare", run_compare }, { "check", run_check },
};

static char *
describe_commands (void)
{
  GString *help =
      g_string_new ("Usage: zoetrope-cli COMMAND [OPTION…]\n"
                    "\n"
                    "  record -o FILE -- PROGRAM [ARG…]   Run a program and save its capture\n"
                    "  record -o FILE --connect ADDRESS   Save the capture of a running program\n"
                    "  record --report tree -- PROGRAM    Run a program and print a report\n"
                    "  export FILE -o OUT                 Write a trace, a capture, a table or a picture\n"
                    "  explain FILE [--frame N]           Say why a frame was slow\n"
                    "  compare OLD NEW                    Say what changed, and exit 1 for a regression\n"
                    "  check FILE --budgets FILE          Exit 1 if a capture breaks a budget\n"
                    "\n"
                    "Reports, each of a FILE that is a capture or a Chrome trace:\n"
                    "\n");

  for (const ReportKind *kind = report_kinds; kind->name != NULL; kind++)
    g_string_append_printf (help, "  %-10s %s\n", kind->name, kind->summary);
  g_string_append (help, "\n“zoetrope-cli COMMAND --help” lists a command's options.\n");
  return g_string_free (help, FALSE);
}

int
main (int argc, char **argv)
{
  g_autofree char *help = describe_commands ();

  /* Only the character set, so that numbers in options read the same everywhere. */
  (void) setlocale (LC_CTYPE, "");

  if (argc < 2) {
    (void) fputs (help, stderr);
    return EXIT_ERROR;
  }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1]))
    return deliver (help, NULL);
  if (g_str_equal (argv[1], "--version"))
    return deliver ("zoetrope-cli " ZOE_VERSION "\n", NULL);

  if (report_kind_find (argv[1]) != NULL)
    return run_report (argv + 1);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i].name))
      return commands[i].run (argv + 1);
  return fail ("There is no command “%s”. See “zoetrope-cli --help”.", argv[1]);
}
