#include "cli/command.h"

#include "io/output.h"
#include "store/text.h"

#include <errno.h>
#include <glib/gstdio.h>

G_GNUC_PRINTF (1, 0)
static void
say_list (const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autofree char *printable = zoe_printable (text);

  (void) fprintf (stderr, "zoetrope-cli: %s\n", printable);
}

void
say (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say_list (format, arguments);
  va_end (arguments);
}

void
say_notices (GStrv notices)
{
  for (; *notices != NULL; notices++)
    say ("%s", *notices);
}

int
fail (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say_list (format, arguments);
  va_end (arguments);
  return EXIT_ERROR;
}

int
fail_with (const GError *error)
{
  return fail ("%s", error->message);
}

GStrv
parse_options (char **arguments, const char *usage, const char *summary, const GOptionEntry *entries)
{
  g_autofree char *name = g_strconcat ("zoetrope-cli ", arguments[0], NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_auto (GStrv) words = g_strdupv (arguments);
  g_autoptr (GError) error = NULL;
  GStrv operands = NULL;
  const GOptionEntry rest[] = { { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands },
                                { NULL } };

  g_set_prgname (name);
  g_option_context_set_summary (context, summary);
  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (context, rest, NULL);
  if (!g_option_context_parse_strv (context, &words, &error)) {
    fail ("%s. See “%s --help”.", error->message, name);
    return NULL;
  }
  return operands != NULL ? operands : g_new0 (char *, 1);
}

gboolean
is_same_file (const char *path, const char *other)
{
  GStatBuf first, second;

  return other != NULL && g_stat (path, &first) == 0 && g_stat (other, &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int
deliver (const char *text, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (path != NULL)
    return zoe_output_save_text (path, text, &error) ? EXIT_SUCCESS : fail_with (error);
  if (fputs (text, stdout) == EOF || fflush (stdout) == EOF)
    return fail ("Cannot write to standard output: %s", g_strerror (errno));
  return EXIT_SUCCESS;
}
