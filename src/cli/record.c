#include "cli/record.h"

#include "cli/command.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/signalfd.h>

#define MOST_SECONDS 2000000

/* Unlike GLib's handlers, a signalfd says who sent a signal. It needs them blocked before any thread starts.
 */
static int
open_signals (void)
{
  const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2 };
  sigset_t set;

  sigemptyset (&set);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    struct sigaction inherited;
    sigaction (numbers[i], NULL, &inherited);
    if (numbers[i] != SIGHUP || inherited.sa_handler != SIG_IGN) /* as under nohup */
      sigaddset (&set, numbers[i]);
  }
  sigprocmask (SIG_BLOCK, &set, NULL);
  return signalfd (-1, &set, SFD_CLOEXEC);
}

static gboolean
is_the_program (const char *output, const char *program)
{
  g_autofree char *found = g_find_program_in_path (program);
  GStatBuf a, b;

  return found != NULL && g_stat (found, &a) == 0 && g_stat (output, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

int
run_record (char **arguments)
{
  g_autofree char *output = NULL, *address = NULL;
  double seconds = G_MAXDOUBLE;
  gint64 frames = G_MAXINT64;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The capture to write", "FILE" },
    { "connect", 0, 0, G_OPTION_ARG_STRING, &address, "Record a running program: PORT, or TOKEN@HOST:PORT",
      "ADDRESS" },
    { "seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "Stop after this long", "N" },
    { "frames", 0, 0, G_OPTION_ARG_INT64, &frames, "Stop after this many frames", "N" },
    { NULL },
  };
  g_auto (GStrv) command =
      parse_options (arguments, "-o FILE [-- PROGRAM [ARG…]]",
                     "Saves the capture of a program that it runs, or of one that is listening.", entries);

  if (command == NULL)
    return EXIT_ERROR;
  if (output == NULL)
    return fail ("Name the capture to write, with -o.");
  if ((command[0] != NULL) == (address != NULL))
    return fail ("Give either a program after “--”, or --connect ADDRESS.");
  if (seconds != G_MAXDOUBLE && !(seconds > 0 && seconds <= MOST_SECONDS))
    return fail ("--seconds must be above 0, and at most %d.", MOST_SECONDS);
  if (frames < 1)
    return fail ("--frames must be 1 or more.");
  if (command[0] != NULL && is_the_program (output, command[0]))
    return fail ("Cannot write over “%s”, which is the program.", output);

  int signals = open_signals ();
  if (signals < 0)
    return fail ("Cannot watch for signals: %s", g_strerror (errno));

  g_autoptr (GError) error = NULL;
  g_autoptr (Recording) recording = recording_new (output, seconds != G_MAXDOUBLE ? seconds : 0,
                                                   frames != G_MAXINT64 ? (guint64) frames : 0, &error);
  if (recording == NULL)
    return fail_with (error);
  return address != NULL ? record_address (recording, address, signals)
                         : record_program (recording, command, signals);
}
