/* Captures that do not fit under the memory cap. */
#include "bench-process.h"
#include "bench-repaint.h"
#include "bench.h"
#include "io/session.h"
#include "store/find.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#define BILLION 1000000000L
#define SOAK_ZONES 600000000L /* a minute */
#define SOAK_CAP ((guint64) 256 << 20)

typedef struct {
  ZoeSession *session;
  gboolean is_done; /* atomic */
} Work;

static gpointer
load (gpointer data)
{
  Work *work = data;

  if (!zoe_session_load (work->session, bench_path ("large.zoe"), NULL, NULL))
    g_error ("The capture did not load");
  g_atomic_int_set (&work->is_done, TRUE);
  return NULL;
}

static gpointer
receive (gpointer data)
{
  Work *work = data;

  if (!zoe_session_receive (work->session, NULL, NULL))
    g_error ("The stream was cut");
  g_atomic_int_set (&work->is_done, TRUE);
  return NULL;
}

static ZoeCapture *
look (const Work *work)
{
  return zoe_frame_store_dup_capture (zoe_session_get_store (work->session));
}

static void
drop_from_page_cache (const char *path)
{
  int file = open (path, O_RDONLY | O_CLOEXEC);

  if (file < 0 || fdatasync (file) != 0 || posix_fadvise (file, 0, 0, POSIX_FADV_DONTNEED) != 0)
    g_error ("The capture could not be dropped from the page cache");
  close (file);
}

void
bench_billion (void)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  Work work = { session };
  double first_zones = 0;
  struct rusage usage;

  bench_record ("given", BILLION, bench_path ("large.zoe"));
  drop_from_page_cache (bench_path ("large.zoe"));

  gint64 began = g_get_monotonic_time ();
  GThread *thread = g_thread_new ("load", load, &work);
  for (; first_zones == 0; g_usleep (1000)) {
    g_autoptr (ZoeCapture) capture = look (&work);
    first_zones = capture->totals.zones > 0 && capture->n_frames > 0
                      ? (double) (g_get_monotonic_time () - began) / 1e6
                      : 0;
  }
  g_thread_join (thread);

  double seconds = (double) (g_get_monotonic_time () - began) / 1e6;
  g_autoptr (ZoeCapture) capture = look (&work);
  bench_print ("Opening a billion zones, a zone", seconds * 1e9 / (double) capture->totals.zones, "ns",
               bench_floor (), "floor", 0);
  bench_print ("  until the first picture", first_zones, "s", MAX (seconds / 100, 0.5), "allowed", 1);
  bench_print ("  repainting, p99", bench_repaint_p99_ms (capture), "ms", bench_plain_paint_ms (),
               "cairo_paint", 20);
  getrusage (RUSAGE_SELF, &usage);
  bench_print ("  peak memory", (double) usage.ru_maxrss / (1 << 20), "GiB", 8, "allowed", 1);
}

/* The first zones left memory long ago. */
static void
bring_back_start (const ZoeCapture *capture)
{
  ZoeFound found;

  for (int tries = 0;
       !zoe_track_find_longest (capture->tracks[0], (ZoeRowKey){ 0, 0 },
                                (ZoeSpan){ capture->frames->start, capture->frames->end }, &found);
       tries++) {
    if (tries == 1000)
      g_error ("The first zones did not come back");
    g_usleep (1000);
  }
}

static gpointer
finish_workload (gpointer workload)
{
  return g_memdup2 (&(BenchUsage[]){ bench_finish (*(BenchChild *) workload) }, sizeof (BenchUsage));
}

void
bench_soak (void)
{
  g_autofree char *count = g_strdup_printf ("%ld", SOAK_ZONES);
  BenchChild workload = bench_start (LIST (WORKLOAD, "paced", count), "0");
  g_autofree char *port = bench_await_port (workload.pid);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  Work work = { session };
  double halfway = 0;

  g_object_set (zoe_session_get_store (session), "memory-cap", SOAK_CAP, NULL);
  if (!zoe_session_connect (session, port, NULL, NULL))
    g_error ("Could not connect");

  GThread *receiver = g_thread_new ("receive", receive, &work),
          *runner = g_thread_new ("run", finish_workload, &workload);
  for (; halfway == 0 && !g_atomic_int_get (&work.is_done); g_usleep (100000)) {
    g_autoptr (ZoeCapture) capture = look (&work);
    halfway = capture->totals.zones > SOAK_ZONES / 2 ? bench_resident_bytes () : 0;
  }
  g_thread_join (receiver);

  g_autofree BenchUsage *program = g_thread_join (runner);
  g_autoptr (ZoeCapture) capture = look (&work);
  bench_print ("10 million zones a second: zones sent", SOAK_ZONES / 1e6, "M",
               (double) capture->totals.zones / 1e6, "received", 1);
  bench_print ("  the viewer's memory at the end", bench_resident_bytes () / 1e6, "MB", halfway / 1e6,
               "half way", 1.1);
  bench_print ("  the program's peak memory", program->peak / (1 << 20), "MiB", 64 + 16, "allowed", 1);
  bring_back_start (capture);

  g_autoptr (ZoeSession) saved = zoe_session_new ();
  if (!zoe_session_save (session, bench_path ("large.zoe"), NULL, NULL) ||
      !zoe_session_load (saved, bench_path ("large.zoe"), NULL, NULL))
    g_error ("The capture could not be saved and opened");

  g_autoptr (ZoeCapture) again = look (&(Work){ saved });
  bench_print ("  zones received", (double) capture->totals.zones / 1e6, "M",
               again->complete ? (double) again->totals.zones / 1e6 : 0, "saved", 1);
}
