#include "report/info.h"

#include "report/json.h"
#include "store/text.h"

typedef struct {
  const char *key;
  const char *label; /* NULL for a kind of event that nothing records yet */
  guint64 value;
} Count;

#define N_COUNTS 10

static void
list_counts (const ZoeCapture *capture, Count counts[N_COUNTS])
{
  const ZoeTotals *totals = &capture->totals;
  const Count all[N_COUNTS] = {
    { "frames", "Frames", capture->n_frames },
    { "zones", "Zones", totals->zones },
    { "gpu_zones", "GPU zones", totals->gpu_zones },
    { "unfinished_zones", "Unfinished zones", totals->unfinished_zones },
    { "dropped_zones", "Dropped zones", totals->dropped_zones },
    { "markers", "Markers", totals->markers },
    { "counters", "Counters", totals->counters },
    { "counter_samples", "Counter samples", totals->counter_samples },
    { "async_zones", NULL, 0 },
    { "flows", NULL, 0 },
  };

  memcpy (counts, all, sizeof all);
}

char *
zoe_info_to_text (const ZoeCapture *capture)
{
  GString *text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  Count counts[N_COUNTS];

  for (gsize i = 0; i < capture->n_processes; i++) {
    g_autofree char *name = zoe_printable (capture->processes[i].name);
    g_string_append_printf (text, "%-18s%s (pid %u)\n", "Program", name, capture->processes[i].pid);
  }
  g_ascii_formatd (number, sizeof number, "%.3f", (double) (capture->span.end - capture->span.start) / 1e6);
  g_string_append_printf (text, "%-18s%s ms\n%-18s%s\n", "Duration", number, "Complete",
                          capture->complete ? "yes" : "no");

  list_counts (capture, counts);
  for (int i = 0; i < N_COUNTS; i++)
    if (counts[i].label != NULL)
      g_string_append_printf (text, "%-18s%" G_GUINT64_FORMAT "\n", counts[i].label, counts[i].value);

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    g_autofree char *name = zoe_printable (track->name);
    g_string_append_printf (text, "%-18s%s (%" G_GUINT64_FORMAT " zone%s)\n",
                            track->kind == ZOE_TRACK_GPU ? "GPU queue" : "Thread", name, track->zones,
                            track->zones == 1 ? "" : "s");
  }
  for (char **notice = capture->notices; *notice != NULL; notice++)
    g_string_append_printf (text, "%-18s%s\n", "Notice", *notice);
  return g_string_free (text, FALSE);
}

static JsonArray *
tracks_to_json (const ZoeCapture *capture)
{
  JsonArray *tracks = json_array_new ();

  for (gsize i = 0; i < capture->n_tracks; i++) {
    const ZoeTrack *track = capture->tracks[i];
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "name", track->name);
    json_object_set_string_member (object, "kind", track->kind == ZOE_TRACK_GPU ? "gpu" : "cpu");
    json_object_set_string_member (object, "program", capture->processes[track->process].name);
    json_object_set_int_member (object, "pid", capture->processes[track->process].pid);
    json_object_set_int_member (object, "zones", (gint64) track->zones);
    json_array_add_object_element (tracks, object);
  }
  return tracks;
}

char *
zoe_info_to_json (const ZoeCapture *capture)
{
  JsonObject *object = json_object_new ();
  Count counts[N_COUNTS];

  json_object_set_boolean_member (object, "complete", capture->complete);
  json_object_set_int_member (object, "duration_ns", capture->span.end - capture->span.start);
  list_counts (capture, counts);
  for (int i = 0; i < N_COUNTS; i++)
    json_object_set_int_member (object, counts[i].key, (gint64) counts[i].value);
  json_object_set_array_member (object, "tracks", tracks_to_json (capture));
  zoe_json_set_notices (object, capture->notices);
  return zoe_json_print (object);
}
