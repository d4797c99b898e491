/* Counts of instructions, which a noisy machine does not change. The baselines are from GCC 12 on x86-64. */
#include "bench-process.h"
#include "bench.h"

#include <sched.h>

#define ZONES 200000
#define TOLERANCE 1.05

/* Of all threads, while they are in functions that match the pattern. */
static double
count_instructions (const char *functions, const char *const *command)
{
  g_autofree char *toggle = g_strconcat ("--toggle-collect=", functions, NULL), *text = NULL;
  g_autofree char *out = g_strconcat ("--callgrind-out-file=", bench_path ("counts"), NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, "valgrind", "--tool=callgrind", toggle, out, NULL);
  g_strv_builder_addv (builder, (const char **) command);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  bench_finish (bench_start ((const char *const *) argv, g_str_equal (*command, WORKLOAD) ? "0" : NULL));

  const char *total =
      g_file_get_contents (bench_path ("counts"), &text, NULL, NULL) ? strstr (text, "\nsummary:") : NULL;
  double count = total != NULL ? g_ascii_strtod (total + strlen ("\nsummary:"), NULL) : 0;
  if (count == 0)
    g_error ("Callgrind counted nothing in %s", functions);
  return count;
}

/* Or the count would depend on which threads get the work, since each grows buffers of its own. */
static void
keep_to_one_core (void)
{
  cpu_set_t cores;

  CPU_ZERO (&cores);
  CPU_SET (sched_getcpu (), &cores);
  sched_setaffinity (0, sizeof cores, &cores);
}

void
bench_instructions (void)
{
  g_autofree char *valgrind = g_find_program_in_path ("valgrind");
  const char *capture = bench_path ("run.zoe"), *trace = bench_path ("run.json");

  if (valgrind == NULL) {
    g_print ("Instructions are not counted, since valgrind is not installed.\n");
    return;
  }

  bench_record ("paths", ZONES, capture);
  bench_best (LIST (CLI, "export", capture, "-o", trace), 1);
  keep_to_one_core ();
  g_setenv ("ZOETROPE_CLOCK", "counter", TRUE);
  bench_print ("Instructions a zone, calling thread",
               count_instructions ("run_regular", LIST (WORKLOAD, "regular", G_STRINGIFY (ZONES))) / ZONES,
               "", 38.2, "recorded", TOLERANCE);
  bench_print ("Instructions a zone, decoder",
               count_instructions ("zoe_decode_segment", LIST (CLI, "info", capture)) / ZONES, "", 145,
               "recorded", TOLERANCE);
  bench_print ("Instructions a byte, trace reader",
               count_instructions ("zoe_session_load_files", LIST (CLI, "info", trace)) /
                   bench_file_size (trace),
               "", 22.7, "recorded", TOLERANCE);
}
