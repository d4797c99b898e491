#include "ui/launch.h"

#include "ui/settings.h"

#include <signal.h>
#include <sys/prctl.h>

#define WAIT_SECONDS "10" /* so that even a short program is seen */

static ZoeDocument *
launch (GSubprocessLauncher *launcher, const char *const *argv, gboolean is_ours, GError **error)
{
  g_autofree char *token = g_uuid_string_random (), *name = g_filename_display_basename (argv[0]);
  g_subprocess_launcher_setenv (launcher, "ZOETROPE_LISTEN", "0", TRUE);
  g_subprocess_launcher_setenv (launcher, "ZOETROPE_TOKEN", token, TRUE);
  g_subprocess_launcher_setenv (launcher, "ZOETROPE_WAIT", WAIT_SECONDS, TRUE);

  g_autoptr (GSubprocess) process = g_subprocess_launcher_spawnv (launcher, argv, error);
  if (!process)
    return NULL;

  ZoeDocument *document = zoe_document_new_for_target (zoe_target_new_for_token (token, name));
  zoe_document_set_process (document, process, is_ours);
  return document;
}

/* A URI can spell a path that is not UTF-8, which a field cannot hold. */
static char *
read_path (const char *text)
{
  char *path = g_filename_from_uri (text, NULL, NULL);
  return path ? path : g_strdup (text);
}

char *
zoe_launch_spell_path (const char *path)
{
  return g_utf8_validate (path, -1, NULL) ? g_strdup (path) : g_filename_to_uri (path, NULL, NULL);
}

ZoeDocument *
zoe_launch_command (const char *command, const char *folder, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_auto (GStrv) words = NULL;
  if (!g_shell_parse_argv (command, NULL, &words, error))
    return NULL;

  char **argv = words;
  for (; argv[1] && g_regex_match_simple ("^\\w+=", *argv, 0, 0); argv++) {
    g_auto (GStrv) variable = g_strsplit (*argv, "=", 2);
    g_subprocess_launcher_setenv (launcher, variable[0], variable[1], TRUE);
  }

  g_autofree char *program = *argv, *place = read_path (folder);
  *argv = read_path (program);
  if (*place)
    g_subprocess_launcher_set_cwd (launcher, place);
  return launch (launcher, (const char *const *) argv, FALSE, error);
}

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

ZoeDocument *
zoe_launch_demo (GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *installed = zoe_path_from_program ("zoetrope-demo");
  g_autofree char *built = zoe_path_from_program ("../../src/demo/zoetrope-demo");
  const char *argv[] = { g_file_test (built, G_FILE_TEST_IS_EXECUTABLE) ? built : installed, NULL };
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  return launch (launcher, argv, TRUE, error);
}
