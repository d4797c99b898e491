#include "report/info.h"

#include "report/identity.h"
#include "report/notices.h"
#include "report/table.h"
#include "store/text.h"

typedef struct {
  const char *key;
  const char *label;
  guint64 value;
} Count;

#define N_COUNTS 12

static const char *const fact_kinds[] = {
  [ZOE_FACT_INFO] = "Info", [ZOE_FACT_SWITCH] = "Switch", [ZOE_FACT_CATEGORY] = "Category",
  [ZOE_FACT_UNIT] = "Unit", [ZOE_FACT_NOTE] = "Note",
};

/* NULL for a notice, which is listed with the others, and for a kind that is new. */
static const char *
name_fact_kind (const ZoeFact *fact)
{
  return fact->kind < G_N_ELEMENTS (fact_kinds) ? fact_kinds[fact->kind] : NULL;
}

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
    { "async_zones", "Async zones", totals->async_zones },
    { "markers", "Markers", totals->markers },
    { "messages", "Messages", totals->messages },
    { "flows", "Flows", totals->flows },
    { "node_events", "Node events", totals->node_events },
    { "counters", "Counters", totals->counters },
    { "counter_samples", "Counter samples", totals->counter_samples },
  };

  memcpy (counts, all, sizeof all);
}

G_GNUC_PRINTF (3, 4)
static void
append_line (GString *text, const char *label, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_string_append_printf (text, "%-18s", label);
  zoe_append_printable (text, line);
  g_string_append_c (text, '\n');
}

static void
append_track (GString *text, const ZoeCapture *capture, const ZoeTrack *track)
{
  static const char *const labels[] = { "Thread", "GPU queue", "Async track" };

  append_line (text, labels[track->kind], "%s (%" G_GUINT64_FORMAT " zone%s%s%s%s%s)", track->name,
               track->zones, track->zones == 1 ? "" : "s", track->group != 0 ? ", in " : "",
               track->group != 0 ? capture->sites[track->group].name : "",
               track->flags & ZOE_TRACK_SAMPLED ? ", sampled" : "",
               track->flags & ZOE_TRACK_INVENTED ? ", a summary of others" : "");
}

char *
zoe_info_to_text (const ZoeCapture *capture)
{
  GString *text = g_string_new (NULL);
  g_autofree char *alignment = zoe_capture_describe_alignment (capture);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  Count counts[N_COUNTS];

  for (gsize i = 0; i < capture->n_processes; i++)
    append_line (text, "Program", "%s (pid %u)", capture->processes[i].name, capture->processes[i].pid);
  g_ascii_formatd (number, sizeof number, "%.3f", (double) (capture->span.end - capture->span.start) / 1e6);
  append_line (text, "Duration", "%s ms", number);
  append_line (text, "Complete", "%s", capture->complete ? "yes" : "no");

  list_counts (capture, counts);
  for (int i = 0; i < N_COUNTS; i++)
    append_line (text, counts[i].label, "%" G_GUINT64_FORMAT, counts[i].value);
  for (gsize i = 0; i < capture->n_frame_sets; i++)
    append_line (text, "Frame set", "%s (%" G_GSIZE_FORMAT " frame%s)", capture->frame_sets[i].name,
                 capture->frame_sets[i].n_frames, capture->frame_sets[i].n_frames == 1 ? "" : "s");
  for (gsize i = 0; i < capture->n_tracks && capture->tracks[i]->kind != ZOE_TRACK_SHARED; i++)
    append_track (text, capture, capture->tracks[i]);
  if (alignment != NULL)
    append_line (text, "GPU clock", "%s", alignment);
  for (gsize i = 0; i < capture->n_facts; i++) {
    const ZoeFact *fact = &capture->facts[i];
    g_autofree char *whose = capture->n_processes > 1
                                 ? g_strdup_printf (" (pid %u)", capture->processes[fact->process].pid)
                                 : g_strdup ("");

    if (name_fact_kind (fact) != NULL)
      append_line (text, name_fact_kind (fact), "%s: %s%s", fact->key, fact->value, whose);
  }
  for (char **notice = capture->notices; *notice != NULL; notice++)
    append_line (text, "Notice", "%s", *notice);
  return g_string_free (text, FALSE);
}

static JsonObject *
add_item (JsonArray *array, const char *name, const ZoeProcess *process)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", name);
  if (process != NULL) {
    json_object_set_string_member (object, "program", process->name);
    json_object_set_int_member (object, "pid", process->pid);
  }
  json_array_add_object_element (array, object);
  return object;
}

static void
add_lists (JsonObject *root, const ZoeCapture *capture)
{
  JsonArray *sets = json_array_new (), *tracks = json_array_new (), *facts = json_array_new ();

  for (gsize i = 0; i < capture->n_frame_sets; i++)
    json_object_set_int_member (add_item (sets, capture->frame_sets[i].name, NULL), "frames",
                                (gint64) capture->frame_sets[i].n_frames);
  for (gsize i = 0; i < capture->n_tracks && capture->tracks[i]->kind != ZOE_TRACK_SHARED; i++) {
    const ZoeTrack *track = capture->tracks[i];
    JsonObject *object = add_item (tracks, track->name, &capture->processes[track->process]);

    json_object_set_string_member (object, "kind", zoe_track_kind_get_key (track->kind));
    json_object_set_int_member (object, "zones", (gint64) track->zones);
    json_object_set_string_member (object, "group",
                                   track->group != 0 ? capture->sites[track->group].name : NULL);
    json_object_set_boolean_member (object, "sampled", (track->flags & ZOE_TRACK_SAMPLED) != 0);
    json_object_set_boolean_member (object, "summary", (track->flags & ZOE_TRACK_INVENTED) != 0);
  }
  for (gsize i = 0; i < capture->n_facts; i++) {
    const ZoeFact *fact = &capture->facts[i];
    if (name_fact_kind (fact) == NULL)
      continue;

    JsonObject *object = add_item (facts, fact->key, &capture->processes[fact->process]);
    g_autofree char *kind = g_ascii_strdown (name_fact_kind (fact), -1);
    json_object_set_string_member (object, "kind", kind);
    json_object_set_string_member (object, "value", fact->value);
  }
  json_object_set_array_member (root, "frame_sets", sets);
  json_object_set_array_member (root, "tracks", tracks);
  json_object_set_array_member (root, "facts", facts);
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
  add_lists (object, capture);
  zoe_json_set_alignment (object, capture);
  zoe_json_set_notices (object, capture->notices);
  return zoe_json_print (object);
}
