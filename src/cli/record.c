#include "cli/record.h"

#include "cli/command.h"
#include "cli/record-report.h"

#include <errno.h>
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
  return is_same_file (output, found);
}

typedef struct {
  char *output;
  char *address;
  char *report;
  GStrv switches;
  GStrv categories;
  gboolean allocations;
  double seconds;
  gint64 frames;
  GStrv command;
  GArray *requests; /* what the switches and the categories ask for */
} Options;

static void
clear_options (Options *options)
{
  g_free (options->output);
  g_free (options->address);
  g_free (options->report);
  g_strfreev (options->switches);
  g_strfreev (options->categories);
  g_strfreev (options->command);
  g_array_unref (options->requests);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

/* It cuts each text down to its name. */
static gboolean
add_requests (GArray *requests, ZoeFactKind kind, GStrv texts)
{
  for (; texts != NULL && *texts != NULL; texts++) {
    char *equals = strrchr (*texts, '=');
    if (equals == NULL || (!g_str_equal (equals, "=on") && !g_str_equal (equals, "=off")))
      return FALSE;

    SwitchRequest request = { kind, *texts, g_str_equal (equals, "=on") };
    *equals = '\0';
    if (kind == ZOE_FACT_SWITCH && !g_strv_contains ((const char *[]){ "all", "cpu", "gpu", NULL }, *texts))
      return FALSE;
    g_array_append_val (requests, request);
  }
  return TRUE;
}

/* Returns the exit status. */
static int
read_options (Options *options, char **arguments)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, "The capture to write", "FILE" },
    { "report", 0, 0, G_OPTION_ARG_STRING, &options->report, "Print a report, such as tree or 'stats --json'",
      "COMMAND" },
    { "connect", 0, 0, G_OPTION_ARG_STRING, &options->address,
      "Record a running program: PORT, or TOKEN@HOST:PORT", "ADDRESS" },
    { "switch", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->switches, "On connecting, switch all, cpu or gpu",
      "NAME=on|off" },
    { "category", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->categories,
      "On connecting, switch a category, or * for all", "NAME=on|off" },
    { "allocations", 0, 0, G_OPTION_ARG_NONE, &options->allocations,
      "Charge the program's calls of malloc and free to its zones" },
    { "seconds", 0, 0, G_OPTION_ARG_DOUBLE, &options->seconds, "Stop after this long", "N" },
    { "frames", 0, 0, G_OPTION_ARG_INT64, &options->frames, "Stop after this many frames", "N" },
    { NULL },
  };

  options->command = parse_options (
      arguments, "-o FILE [-- PROGRAM [ARG…]]",
      "Saves or reports on the capture of a program that it runs, or of one that is listening.", entries);
  if (options->command == NULL)
    return EXIT_ERROR;

  const char *program = options->command[0];
  if (options->output == NULL && options->report == NULL)
    return fail ("Name the capture to write, with -o, or a report to print, with --report.");
  if ((program != NULL) == (options->address != NULL))
    return fail ("Give either a program after “--”, or --connect ADDRESS.");
  if (options->seconds != G_MAXDOUBLE && !(options->seconds > 0 && options->seconds <= MOST_SECONDS))
    return fail ("--seconds must be above 0, and at most %d.", MOST_SECONDS);
  if (options->frames < 1)
    return fail ("--frames must be 1 or more.");
  if (!add_requests (options->requests, ZOE_FACT_SWITCH, options->switches))
    return fail ("--switch takes all, cpu or gpu, followed by =on or =off.");
  if (!add_requests (options->requests, ZOE_FACT_CATEGORY, options->categories))
    return fail ("--category takes a name, followed by =on or =off.");
  if (program != NULL && options->requests->len > 0)
    return fail ("--switch and --category need --connect. For a program that is yet to start, set "
                 "ZOETROPE_ENABLED or ZOETROPE_CATEGORIES.");
  if (program == NULL && options->allocations)
    return fail ("--allocations cannot be added to a program that is already running.");
  if (program != NULL && options->output != NULL && is_the_program (options->output, program))
    return fail ("Cannot write over “%s”, which is the program.", options->output);
  return EXIT_SUCCESS;
}

/* `is_saved` is apart from the status, which may be the program's. */
static int
record_to (const char *path, const Options *options, gboolean *is_saved)
{
  int signals = open_signals ();
  if (signals < 0)
    return fail ("Cannot watch for signals: %s", g_strerror (errno));

  g_autoptr (GError) error = NULL;
  g_autoptr (Recording) recording =
      recording_new (path, options->seconds != G_MAXDOUBLE ? options->seconds : 0,
                     options->frames != G_MAXINT64 ? (guint64) options->frames : 0, &error);
  if (recording == NULL)
    return fail_with (error);

  int status = options->address != NULL
                   ? record_address (recording, options->address, options->requests, signals)
                   : record_program (recording, options->command, options->allocations, signals);
  *is_saved = recording_get_summary (recording) != NULL;
  if (*is_saved)
    summary_say (recording_get_summary (recording), options->output);
  return status;
}

int
run_record (char **arguments)
{
  g_auto (Options) options = { .seconds = G_MAXDOUBLE,
                               .frames = G_MAXINT64,
                               .requests = g_array_new (FALSE, FALSE, sizeof (SwitchRequest)) };
  gboolean is_saved = FALSE;

  if (read_options (&options, arguments) != EXIT_SUCCESS)
    return EXIT_ERROR;
  if (options.report == NULL)
    return record_to (options.output, &options, &is_saved);

  g_auto (Reporting) reporting = { NULL };
  if (!reporting_prepare (&reporting, options.report, options.output))
    return EXIT_ERROR;

  int status = record_to (reporting.path, &options, &is_saved);
  int report_status = is_saved ? reporting_print (&reporting) : EXIT_SUCCESS;
  return status != EXIT_SUCCESS ? status : report_status;
}
