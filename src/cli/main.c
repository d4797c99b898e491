#include "cli/command.h"

#include <locale.h>
#include <stdio.h>

static const char help[] =
    "Usage: zoetrope-cli COMMAND [OPTION…]\n"
    "\n"
    "  record -o FILE -- PROGRAM [ARG…]   Run a program and save its capture\n"
    "  record -o FILE --connect ADDRESS   Save the capture of a running program\n"
    "  info FILE                          Say what a capture holds\n"
    "  report FILE                        Print what each zone costs a frame\n"
    "  export FILE -o OUT                 Write a Chrome trace or a compressed capture\n"
    "\n"
    "“zoetrope-cli COMMAND --help” lists a command's options.\n";

static const struct {
  const char *name;
  int (*run) (char **arguments);
} commands[] = {
  { "record", run_record },
  { "info", run_info },
  { "report", run_report },
  { "export", run_export },
};

int
main (int argc, char **argv)
{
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

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i].name))
      return commands[i].run (argv + 1);
  return fail ("There is no command “%s”. See “zoetrope-cli --help”.", argv[1]);
}
