/* Checks GPU zones against the API's own timer, and against cause and effect. It exits with 1 if they fail.
 */
#include "api.h"
#include "support.h"

#include <math.h>

#define SHARE 0.01 /* a length may be off by this much, or by SLACK_NS if that is more */
#define SLACK_NS 2000
#define PAUSE_US 5000

/* Two stamps cannot be taken at one moment, so the API times the work from just inside the zone and from just
 * outside it. */
typedef struct {
  gint64 issued;
  gint64 seen;
  double inner;
  double outer;
} Sample;

static Sample
take_sample (const Api *api)
{
  Sample sample;
  double ns[4];

  api->start ();
  api->write_stamp (0);
  sample.issued = zoe_now ();
  api->begin_zone ();
  api->write_stamp (1);
  api->work ();
  api->write_stamp (2);
  api->end_zone ();
  api->write_stamp (3);
  api->submit ();
  api->wait ();
  sample.seen = zoe_now ();

  /* The library sees the result later than this program did, so it cannot pass by moving the zone. */
  g_usleep (PAUSE_US);
  api->collect ();
  api->read_stamps (G_N_ELEMENTS (ns), ns);
  sample.inner = ns[2] - ns[1];
  sample.outer = ns[3] - ns[0];
  return sample;
}

static gboolean
judge (const ZoeCapture *capture, const GArray *zones, const Sample *samples)
{
  guint wrong = 0, early = 0, late = 0;
  double length = 0, doubt = 0, worst = 0;
  gint64 least_wait = G_MAXINT64, least_lead = G_MAXINT64;

  for (guint i = 0; i < zones->len; i++) {
    const TestZone *zone = test_zone (zones, i);
    double timed = (double) (zone->end - zone->start);
    double error = fmax (0, fmax (samples[i].inner - timed, timed - samples[i].outer));

    wrong += error > fmax (SHARE * timed, SLACK_NS);
    early += zone->start < samples[i].issued;
    late += zone->end > samples[i].seen;
    length += timed / zones->len;
    doubt += (samples[i].outer - samples[i].inner) / zones->len;
    worst = fmax (worst, error);
    least_wait = MIN (least_wait, zone->start - samples[i].issued);
    least_lead = MIN (least_lead, samples[i].seen - zone->end);
  }

  printf ("%u zones, of %.1f us on average; the API's inner and outer times are %.1f us apart\n", zones->len,
          length / 1e3, doubt / 1e3);
  printf ("%u are outside those by more than 1%% and 2 us; the worst is by %.2f us\n", wrong, worst / 1e3);
  printf ("%u start before they were issued; the least margin is %.1f us\n", early,
          (double) least_wait / 1e3);
  printf ("%u end after they were seen; the least margin is %.1f us\n", late, (double) least_lead / 1e3);
  if (capture->gpu_alignment < 0)
    printf ("The clocks were aligned by an estimate\n");
  else
    printf ("The clocks were aligned to within %.1f us\n", (double) capture->gpu_alignment / 1e3);
  return wrong + early + late == 0;
}

int
main (int argc, char **argv)
{
  double minutes = argc == 4 ? g_ascii_strtod (argv[2], NULL) : 0;

  if (!(minutes > 0 && minutes < 1e6)) {
    g_printerr ("Usage: %s gl|vulkan|cuda MINUTES OUTPUT.zoe\n", argv[0]);
    return 2;
  }

  const Api *api = api_open (argv[1]);
  if (api == NULL || !zoe_output (argv[3]))
    return 2;

  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  gint64 end = zoe_now () + (gint64) (minutes * 60e9);
  do {
    zoe_frame ();
    Sample sample = take_sample (api);
    g_array_append_val (samples, sample);
  } while (zoe_now () < end);
  api->close ();
  zoe_flush ();

  g_autoptr (ZoeCapture) capture = test_load (argv[3]);
  g_autoptr (GArray) zones = test_list_zones (capture, test_find_track (capture, "GPU"));
  if (zones->len != samples->len) {
    printf ("Only %u of %u zones arrived\n", zones->len, samples->len);
    return 1;
  }
  return !judge (capture, zones, (const Sample *) samples->data);
}
