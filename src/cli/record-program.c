/* Runs a program with a private socket as its output file. Unlike a viewer, that loses nothing, and each
 * process that the program starts connects by itself. */
#include "cli/command.h"
#include "cli/record-preload.h"
#include "cli/record.h"

#include <fcntl.h>
#include <gio/gunixsocketaddress.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/signalfd.h>

#define TERMINATION_MS 5000
#define FAMILY_CHECK_MS 50
#define CHECKS_BEFORE_SAYING 20

typedef struct {
  Recording *recording;
  const char *name;
  char *folder;
  char *socket_path;
  char *family_path; /* each process that has the collector, and each fork of one, holds a lock on this */
  guint family_checks;
  GSocket *listener;
  GSubprocess *program;
  gboolean has_exited;
  GPtrArray *threads;
  int draining; /* atomic: how many of them are still running */
} Launch;

typedef struct {
  Launch *launch;
  GSocket *socket;
} Arrival;

static void
clear_launch (Launch *launch)
{
  if (launch->folder != NULL) {
    g_unlink (launch->socket_path);
    g_unlink (launch->family_path);
    g_rmdir (launch->folder);
  }
  g_free (launch->folder);
  g_free (launch->socket_path);
  g_free (launch->family_path);
  g_clear_object (&launch->listener);
  g_clear_object (&launch->program);
  g_ptr_array_unref (launch->threads);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Launch, clear_launch)

static gpointer
drain (gpointer data)
{
  g_autofree Arrival *arrival = data;
  Launch *launch = arrival->launch;
  g_autoptr (GError) error = NULL;
  ZoeConnection *connection =
      zoe_connection_adopt (arrival->socket, launch->name, recording_get_stop (launch->recording), &error);

  if (connection != NULL)
    recording_drain (launch->recording, connection, &error);
  /* A process that is killed or replaces itself just stops, and its status says enough. */
  if (g_error_matches (error, ZOE_ERROR, ZOE_ERROR_NEWER_FORMAT) ||
      g_error_matches (error, ZOE_ERROR, ZOE_ERROR_DAMAGED))
    say ("%s", error->message);

  g_clear_pointer (&connection, zoe_connection_free);
  g_object_unref (arrival->socket);
  g_atomic_int_add (&launch->draining, -1);
  g_main_context_wakeup (NULL);
  return NULL;
}

static gboolean
accept_arrivals (GSocket *listener, GIOCondition condition, gpointer data)
{
  Launch *launch = data;

  for (GSocket *socket; (socket = g_socket_accept (listener, NULL, NULL)) != NULL;) {
    g_atomic_int_inc (&launch->draining);
    g_ptr_array_add (
        launch->threads,
        g_thread_new ("drain", drain, g_memdup2 (&(Arrival){ launch, socket }, sizeof (Arrival))));
  }
  return G_SOURCE_CONTINUE;
}

static gboolean
listen_privately (Launch *launch, GError **error)
{
  if ((launch->folder = g_dir_make_tmp ("zoetrope-XXXXXX", error)) == NULL)
    return FALSE;

  launch->socket_path = g_build_filename (launch->folder, "output", NULL);
  launch->family_path = g_strconcat (launch->socket_path, ".family", NULL);
  if (!g_file_set_contents_full (launch->family_path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, error))
    return FALSE;

  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (launch->socket_path);
  if (g_strcmp0 (g_unix_socket_address_get_path (G_UNIX_SOCKET_ADDRESS (address)), launch->socket_path) !=
      0) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FILENAME_TOO_LONG, "TMPDIR is too long to hold a socket");
    return FALSE;
  }
  if ((launch->listener = g_socket_new (G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, error)) == NULL)
    return FALSE;
  g_socket_set_blocking (launch->listener, FALSE);
  g_socket_set_listen_backlog (launch->listener, 256);
  return g_socket_bind (launch->listener, address, FALSE, error) && g_socket_listen (launch->listener, error);
}

static void
unblock_signals (gpointer unused)
{
  sigset_t none;

  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
}

static void
on_exit_of_program (GObject *program, GAsyncResult *result, gpointer launch)
{
  ((Launch *) launch)->has_exited = TRUE;
}

static gboolean
start_program (Launch *launch, char **command, gboolean allocations, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_INHERIT | G_SUBPROCESS_FLAGS_INHERIT_FDS);

  if (allocations && !preload_allocator (launcher, error))
    return FALSE;
  g_subprocess_launcher_setenv (launcher, "ZOETROPE_OUTPUT", launch->socket_path, TRUE);
  g_subprocess_launcher_set_child_setup (launcher, unblock_signals, NULL, NULL);
  launch->program = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, error);
  if (launch->program != NULL)
    g_subprocess_wait_async (launch->program, NULL, on_exit_of_program, launch);
  return launch->program != NULL;
}

static gboolean
on_signal (int signals, GIOCondition condition, gpointer data)
{
  Launch *launch = data;
  struct signalfd_siginfo info;

  if (read (signals, &info, sizeof info) != sizeof info)
    return G_SOURCE_CONTINUE;

  /* The terminal sends Ctrl+C to the program as well, and a second one would often mean "quit now". */
  if (launch->has_exited)
    g_cancellable_cancel (recording_get_stop (launch->recording));
  else if (info.ssi_code != SI_KERNEL || info.ssi_signo == SIGHUP)
    g_subprocess_send_signal (launch->program, (int) info.ssi_signo);
  return G_SOURCE_CONTINUE;
}

static gboolean
is_family_alive (const Launch *launch)
{
  int file = g_open (launch->family_path, O_RDONLY | O_CLOEXEC, 0);
  gboolean is_held = file >= 0 && flock (file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;

  if (file >= 0)
    close (file);
  return is_held;
}

/* It also wakes the loop, since nothing tells of a lock's release. */
static gboolean
on_family_check (gpointer data)
{
  Launch *launch = data;

  if (launch->has_exited && ++launch->family_checks == CHECKS_BEFORE_SAYING)
    say ("Waiting for the processes that “%s” left running. Ctrl+C stops and saves.", launch->name);
  return G_SOURCE_CONTINUE;
}

/* Until the recording stops, or the program and every process that could still connect have ended. */
static void
record_all (Launch *launch)
{
  GCancellable *stop = recording_get_stop (launch->recording);
  g_autoptr (GSource) arrivals = g_socket_create_source (launch->listener, G_IO_IN, NULL);

  g_source_set_callback (arrivals, G_SOURCE_FUNC (accept_arrivals), launch, NULL);
  g_source_attach (arrivals, NULL);
  guint check = g_timeout_add (FAMILY_CHECK_MS, on_family_check, launch);
  for (gboolean is_over = FALSE; !is_over && !g_cancellable_is_cancelled (stop);) {
    g_main_context_iteration (NULL, TRUE);
    is_over = launch->has_exited && !is_family_alive (launch);
    accept_arrivals (launch->listener, G_IO_IN, launch); /* after that, for one that has come and gone */
    is_over &= g_atomic_int_get (&launch->draining) == 0;
  }
  g_source_remove (check);
  g_source_destroy (arrivals);
  g_socket_close (launch->listener, NULL);
  g_ptr_array_set_size (launch->threads, 0);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
end_program (Launch *launch)
{
  gboolean has_timed_out = FALSE;
  guint timeout = g_timeout_add_once (TERMINATION_MS, set_flag, &has_timed_out);

  g_subprocess_send_signal (launch->program, SIGTERM);
  while (!launch->has_exited && !has_timed_out)
    g_main_context_iteration (NULL, TRUE);
  if (has_timed_out)
    say ("“%s” has not ended on SIGTERM, and is left running.", launch->name);
  else
    g_source_remove (timeout);
}

static int
status_of (Launch *launch)
{
  if (g_subprocess_get_if_exited (launch->program))
    return g_subprocess_get_exit_status (launch->program);

  int number = g_subprocess_get_term_sig (launch->program);
  say ("“%s” was ended by a signal: %s.", launch->name, g_strsignal (number));
  return 128 + number;
}

static void
join_thread (gpointer thread)
{
  g_thread_join (thread);
}

int
record_program (Recording *recording, char **command, gboolean allocations, int signals)
{
  g_auto (Launch) launch = { recording, command[0], .threads = g_ptr_array_new_with_free_func (join_thread) };
  g_autoptr (GError) error = NULL;
  int own_status = EXIT_SUCCESS;

  if (!listen_privately (&launch, &error) || !start_program (&launch, command, allocations, &error))
    return fail_with (error);

  guint watch = g_unix_fd_add (signals, G_IO_IN, on_signal, &launch);
  record_all (&launch);
  if (recording_is_empty (recording))
    own_status = fail ("Nothing was recorded. Does “%s” link libzoetrope and mark zones?", command[0]);
  else if (!recording_finish (recording, &error))
    own_status = fail_with (error);

  /* After a write error the program is left to finish. */
  gboolean is_cut_off = recording_reached_limit (recording) && !launch.has_exited;
  if (is_cut_off)
    end_program (&launch);
  while (!is_cut_off && !launch.has_exited)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (watch);

  int program_status = is_cut_off ? EXIT_SUCCESS : status_of (&launch);
  return program_status != EXIT_SUCCESS ? program_status : own_status;
}
