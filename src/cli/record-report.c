#include "cli/record-report.h"

#include "cli/command.h"
#include "cli/input.h"

#include <glib/gstdio.h>

gboolean
reporting_prepare (Reporting *reporting, const char *command, const char *output)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = NULL;

  if (!g_shell_parse_argv (command, NULL, &arguments, &error)) {
    fail ("--report takes a command and its options: %s", error->message);
    return FALSE;
  }
  if ((reporting->report = report_parse (arguments)) == NULL)
    return FALSE;
  if (output != NULL) {
    reporting->path = g_strdup (output);
    return TRUE;
  }

  /* Unlike /tmp, the cache folder is seldom in memory. */
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "zoetrope-XXXXXX", NULL);
  if (g_mkdir_with_parents (g_get_user_cache_dir (), 0700) != 0 || g_mkdtemp (folder) == NULL) {
    fail ("Cannot keep the capture in “%s”: %s", g_get_user_cache_dir (), g_strerror (errno));
    return FALSE;
  }
  reporting->path = g_build_filename (folder, "capture.zoe", NULL);
  reporting->folder = g_steal_pointer (&folder);
  return TRUE;
}

static void
remove_folder (Reporting *reporting)
{
  if (reporting->folder != NULL) {
    g_unlink (reporting->path);
    g_rmdir (reporting->folder);
  }
  g_clear_pointer (&reporting->folder, g_free);
}

int
reporting_print (Reporting *reporting)
{
  g_auto (Input) input = { NULL };
  sigset_t none;

  if (!input_open (&input, (char *[]){ reporting->path, NULL }, NULL))
    return EXIT_ERROR;

  /* The file stays open, and with its name gone a signal leaves nothing behind. */
  remove_folder (reporting);
  sigemptyset (&none);
  pthread_sigmask (SIG_SETMASK, &none, NULL);
  return report_print (reporting->report, input.capture);
}

void
reporting_clear (Reporting *reporting)
{
  remove_folder (reporting);
  g_free (reporting->path);
  g_clear_pointer (&reporting->report, report_free);
}
