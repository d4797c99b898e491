#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#define MOST_SCENARIOS 64

static struct {
  const char *name;
  void (*run) (void);
} scenarios[MOST_SCENARIOS];
static guint n_scenarios;
static char *root;

void
test_scenario_register (const char *name, void (*run) (void))
{
  g_assert_cmpuint (n_scenarios, <, MOST_SCENARIOS);
  scenarios[n_scenarios].name = name;
  scenarios[n_scenarios++].run = run;
}

G_NORETURN static void
run_scenario (const char *name)
{
  for (guint i = 0; i < n_scenarios; i++) {
    if (g_str_equal (scenarios[i].name, name)) {
      scenarios[i].run ();
      exit (0);
    }
  }
  g_error ("there is no scenario named %s", name);
}

void
test_scenario_tell (gint64 number)
{
  g_assert_cmpint (dprintf (STDOUT_FILENO, "%" G_GINT64_FORMAT "\n", number), >, 0);
}

void
test_scenario_pause (void)
{
  char byte;
  while (read (STDIN_FILENO, &byte, 1) < 0)
    g_assert_cmpint (errno, ==, EINTR);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  (void) g_remove (path);
  return 0;
}

static void
remove_root (void)
{
  nftw (root, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static char *
make_folder (const char *name)
{
  char *folder = g_build_filename (root, name, NULL);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return folder;
}

static void
set_folder (const char *variable, const char *name)
{
  g_autofree char *folder = make_folder (name);
  g_setenv (variable, folder, TRUE);
}

void
test_init (int *argc, char ***argv)
{
  if (*argc == 3 && g_str_equal ((*argv)[1], "--scenario"))
    run_scenario ((*argv)[2]);

  /* Not g_dir_make_tmp(), since GLib would remember the old TMPDIR. */
  const char *temporary = g_getenv ("TMPDIR");
  root = g_build_filename (temporary != NULL && *temporary != '\0' ? temporary : "/tmp", "zoe-XXXXXX", NULL);
  g_assert_nonnull (g_mkdtemp (root));
  g_assert_cmpint (atexit (remove_root), ==, 0);

  set_folder ("TMPDIR", "tmp");
  set_folder ("XDG_RUNTIME_DIR", "run");
  set_folder ("XDG_CACHE_HOME", "cache");
  set_folder ("XDG_CONFIG_HOME", "config");
  set_folder ("XDG_DATA_HOME", "data");
  (void) signal (SIGPIPE, SIG_IGN);
  g_test_init (argc, argv, NULL);
}

void
test_forbid_raising_priority (void)
{
  struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3 };
  struct __user_cap_data_struct capabilities[_LINUX_CAPABILITY_U32S_3];

  prctl (PR_CAPBSET_DROP, CAP_SYS_NICE); /* it fails for those who have nothing to drop */
  g_assert_no_errno ((int) syscall (SYS_capget, &header, capabilities));
  capabilities[CAP_TO_INDEX (CAP_SYS_NICE)].effective &= ~CAP_TO_MASK (CAP_SYS_NICE);
  g_assert_no_errno ((int) syscall (SYS_capset, &header, capabilities));
}

char *
test_path (const char *name)
{
  g_autofree char *test_case = g_strdup_printf ("%08x", g_str_hash (g_test_get_path ()));
  g_autofree char *folder = make_folder (test_case);
  return g_build_filename (folder, name, NULL);
}

char *
test_write_file (const char *name, gconstpointer bytes, gssize size)
{
  g_autoptr (GError) error = NULL;
  char *path = test_path (name);

  (void) g_remove (path);
  g_file_set_contents_full (path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0666, &error);
  g_assert_no_error (error);
  return path;
}

GBytes *
test_read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *bytes = NULL;
  gsize size = 0;

  g_file_get_contents (path, &bytes, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (bytes, size);
}
