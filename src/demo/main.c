/* zoetrope-demo: a program to profile. It uses only the installed headers, as yours would. */
#include "audio.h"
#include "flock.h"
#include "renderer.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <zoetrope.h>

#define SECOND_NS 1000000000
#define FRAME_NS (SECOND_NS / STEPS_PER_SECOND)
#define EXIT_ERROR 2

typedef struct {
  unsigned long long frames; /* 0 for no limit */
  unsigned voices;
  bool is_cpu_only;
} Options;

static const char help[] =
    "Usage: zoetrope-demo [--frames N] [--voices N] [--cpu-only]\n"
    "\n"
    "Simulates a flock at 60 frames a second and draws it off screen, for Zoetrope to profile.\n"
    "One frame in 150 is slow, and the timeline shows why.\n"
    "\n"
    "  --frames N   Stop after N frames, rather than at Ctrl+C\n"
    "  --voices N   Mix this many voices (100); 110 makes one zone a tenth slower\n"
    "  --cpu-only   Do not draw, even where there is OpenGL\n"
    "  --version    Show the version\n"
    "  -h, --help   Show this help\n"
    "\n"
    "Set ZOETROPE_LISTEN=7420 to watch it live, or ZOETROPE_OUTPUT=demo.zoe to record it.\n";

static volatile sig_atomic_t is_stopping;

static void
on_stop_signal (int number)
{
  is_stopping = 1;
}

static _Noreturn void
refuse (const char *problem, const char *argument)
{
  if (problem != NULL)
    (void) fprintf (stderr, "zoetrope-demo: %s \"%s\"\n", problem, argument);
  (void) fputs ("Try \"zoetrope-demo --help\".\n", stderr);
  exit (EXIT_ERROR);
}

static unsigned long long
parse_count (const char *text, unsigned long long most, const char *problem)
{
  char *end;

  errno = 0;
  unsigned long long count = strtoull (text, &end, 10);
  if (*text < '0' || *text > '9' || *end != '\0' || errno != 0 || count == 0 || count > most)
    refuse (problem, text);
  return count;
}

static Options
parse_options (int argc, char **argv)
{
  static const struct option known[] = {
    { "frames", required_argument, NULL, 'f' }, { "voices", required_argument, NULL, 'a' },
    { "cpu-only", no_argument, NULL, 'c' },     { "version", no_argument, NULL, 'v' },
    { "help", no_argument, NULL, 'h' },         { 0 },
  };
  Options options = { .voices = AUDIO_VOICES };

  for (int option; (option = getopt_long (argc, argv, "h", known, NULL)) != -1;) {
    if (option == 'f')
      options.frames = parse_count (optarg, ULLONG_MAX, "--frames needs a whole number from 1 up, not");
    else if (option == 'a')
      options.voices = (unsigned) parse_count (optarg, AUDIO_MOST_VOICES,
                                               "--voices needs a whole number from 1 to 10000, not");
    else if (option == 'c')
      options.is_cpu_only = true;
    else if (option == 'h' || option == 'v')
      exit (fputs (option == 'h' ? help : "zoetrope-demo " ZOE_VERSION "\n", stdout) < 0 ? EXIT_ERROR : 0);
    else
      refuse (NULL, NULL);
  }
  if (optind < argc)
    refuse ("unexpected argument", argv[optind]);
  return options;
}

static Renderer *
start_renderer (const Options *options)
{
  const char *reason = "as asked";
  Renderer *renderer = options->is_cpu_only ? NULL : renderer_new (&reason);

  zoe_set_info ("renderer", renderer != NULL ? renderer_get_name (renderer) : "none");
  if (renderer != NULL)
    (void) fprintf (stderr, "zoetrope-demo: drawing with %s\n", renderer_get_name (renderer));
  else
    (void) fprintf (stderr, "zoetrope-demo: running on the CPU alone (%s)\n", reason);
  return renderer;
}

/* Returns when the next frame starts. A late frame is not made up for with short ones. */
static int64_t
wait_until (int64_t deadline)
{
  ZOE_WAIT (ZOE_FOR_DISPLAY, "Wait for next frame");
  const struct timespec time = { deadline / SECOND_NS, deadline % SECOND_NS };
  int64_t now = zoe_now ();

  if (now >= deadline)
    return now;
  clock_nanosleep (CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
  return deadline;
}

static void
run (const Options *options, Flock *flock, Jobs *jobs)
{
  Renderer *renderer = start_renderer (options);

  /* Drivers compile at the first draw, which would otherwise be the slowest frame. */
  if (renderer != NULL) {
    ZOE_ZONE ("Warm up");
    renderer_draw (renderer, flock);
  }
  zoe_marker ("World ready");
  zoe_frame ();
  for (int64_t start = zoe_now (); !is_stopping && (options->frames == 0 || flock->step < options->frames);) {
    flock_update (flock, jobs);

    float peak = audio_mix (flock->step, options->voices);
    zoe_counter_set ("Audio peak", peak);
    if (renderer != NULL)
      renderer_draw (renderer, flock);
    start = wait_until (start + FRAME_NS);
    zoe_frame ();
  }
  renderer_free (renderer);
}

int
main (int argc, char **argv)
{
  const Options options = parse_options (argc, argv);
  const struct sigaction stop = { .sa_handler = on_stop_signal, .sa_flags = SA_RESTART };

  /* Returning from main() lets the collector finish its file and say goodbye to its viewers. */
  sigaction (SIGINT, &stop, NULL);
  sigaction (SIGTERM, &stop, NULL);
  zoe_set_thread_name ("Main");
  zoe_set_info ("build", ZOE_VERSION);
  zoe_set_info ("scene", "Flock");

  Flock *flock = flock_new ();
  Jobs *jobs = jobs_new ();
  bool has_memory = flock != NULL && jobs != NULL;

  if (has_memory)
    run (&options, flock, jobs);
  else
    (void) fputs ("zoetrope-demo: out of memory\n", stderr);
  jobs_free (jobs);
  free (flock);
  return has_memory ? 0 : EXIT_ERROR;
}
