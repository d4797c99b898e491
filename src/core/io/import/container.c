#include "io/import/container.h"

#include "io/error.h"
#include "io/import/metadata.h"
#include "io/import/own.h"
#include "io/import/refusal.h"
#include "io/import/samples.h"
#include "io/import/stage.h"
#include "io/import/window.h"

#define MOST_INFORMATION ((gsize) 64 << 10) /* of a member that is kept as file information */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  ZoeStaging *trace;
  ZoeTextWindow window;
  ZoeRawEvent *event;
  gboolean is_trace;  /* something was found that only a trace has */
  gboolean has_other; /* something was found that a trace would not have */
  gboolean has_members;
  gboolean is_lost; /* after a broken event, and until a sound one */
} Reader;

typedef void (*TakeFunc) (Reader *reader);

static const char *
scan_event (ZoeJson *json, const char *at, gpointer event)
{
  return zoe_event_scan (json, at, event);
}

static const char *
scan_value (ZoeJson *json, const char *at, gpointer value)
{
  return zoe_json_scan_value (json, at, value, 1);
}

static const char *
scan_key (ZoeJson *json, const char *at, gpointer key)
{
  return zoe_json_scan_key (json, at, key);
}

/* Succeeds, without moving, on an object that has a phase. */
static const char *
scan_for_phase (ZoeJson *json, const char *start, gpointer unused)
{
  guint64 line = json->line;
  ZoeValue value;

  for (const char *at = zoe_json_skip_space (json, start + 1);
       (at = zoe_json_scan_key (json, at, &value)) != NULL;) {
    if (zoe_string_is ((ZoeString){ value.at, value.size }, "ph")) {
      json->line = line;
      return start;
    }
    if (zoe_string_is ((ZoeString){ value.at, value.size }, "traceEvents"))
      return zoe_json_fail (json, start);
    if ((at = zoe_json_scan_value (json, at, &value, 1)) == NULL ||
        (at = zoe_json_scan_comma (json, at, '}')) == NULL)
      break;
  }
  return NULL;
}

static void
note_cut (Reader *reader)
{
  if (reader->trace->repairs[ZOE_REPAIR_CUT].count == 0)
    zoe_note_repair (reader->trace, ZOE_REPAIR_CUT, reader->trace->json.line);
  reader->trace->import->is_incomplete = TRUE;
  reader->window.at = reader->trace->json.end;
}

static void
note_broken (Reader *reader)
{
  if (!reader->is_lost)
    zoe_note_repair (reader->trace, ZOE_REPAIR_BROKEN, reader->trace->json.line);
  reader->has_other = TRUE;
}

static void
lose_place (Reader *reader)
{
  note_broken (reader);
  reader->is_lost = TRUE;
  zoe_text_window_seek_event (&reader->window);
}

/* Returns whether it was read. Otherwise the reader has moved on as well as it can. */
static gboolean
scan_whole (Reader *reader, ZoeScanFunc scan, gpointer result)
{
  ZoeOutcome outcome = zoe_text_window_scan (&reader->window, scan, result, ZOE_MAX_EVENT_SIZE);

  if (outcome == ZOE_OUTCOME_BROKEN)
    lose_place (reader);
  else if (outcome == ZOE_OUTCOME_CUT)
    note_cut (reader);
  else if (outcome == ZOE_OUTCOME_TOO_LARGE)
    zoe_staging_fail (reader->trace, "the event on line %" G_GUINT64_FORMAT " is larger than %d MiB",
                      reader->trace->json.line, (int) (ZOE_MAX_EVENT_SIZE >> 20));
  return outcome == ZOE_OUTCOME_DONE;
}

static void
take_event (Reader *reader)
{
  ZoeStaging *trace = reader->trace;
  const ZoeRawEvent *event = reader->event;

  if (G_LIKELY (zoe_event_has (event, ZOE_FIELD_PHASE))) {
    reader->is_trace = TRUE;
    reader->is_lost = FALSE;
    (trace->own != NULL ? zoe_own_add_event : zoe_stage_event) (trace, event);
    if (G_UNLIKELY (trace->json.oddities & ZOE_JSON_BAD_ESCAPE))
      zoe_note_repair (trace, ZOE_REPAIR_ESCAPE, event->line);
    if (G_UNLIKELY (trace->json.oddities & ZOE_JSON_BAD_UNICODE))
      zoe_note_repair (trace, ZOE_REPAIR_UNICODE, event->line);
  } else if (!reader->is_lost && event->present + event->others.count + event->arguments.count > 0) {
    reader->has_other = TRUE;
    zoe_note_repair (trace, ZOE_REPAIR_PHASE, event->line);
  }
}

static void
take_sample (Reader *reader)
{
  reader->is_lost = FALSE;
  zoe_stage_sample (reader->trace, reader->event);
}

/* From inside an array. Returns FALSE if the text ends first. While it is lost, a bracket may be any array's.
 */
static gboolean
read_array (Reader *reader, TakeFunc take)
{
  ZoeValue stray;

  for (int next; (next = zoe_text_window_peek (&reader->window)) >= 0;) {
    if (G_LIKELY (next == '{')) {
      if (scan_whole (reader, scan_event, reader->event))
        take (reader);
    } else if (reader->is_lost) {
      lose_place (reader);
    } else if (next == ']') {
      reader->window.at++;
      return TRUE;
    } else if (scan_whole (reader, scan_value, &stray)) {
      note_broken (reader);
    }
  }
  return FALSE;
}

/* From inside an object. It calls `read` at each value, with a key that is padded. */
static void
read_object (Reader *reader, void (*read) (Reader *reader, ZoeString key))
{
  ZoeValue key;

  for (int next; (next = zoe_text_window_peek (&reader->window)) != '}';) {
    if (next < 0 && !reader->is_lost)
      note_cut (reader);
    if (next < 0 || !scan_whole (reader, scan_key, &key))
      return;

    ZoeString text = zoe_json_text (&reader->trace->json, &key);
    g_autofree char *copy = memcpy (g_malloc0 (text.size + ZOE_JSON_PADDING), text.at, text.size);
    read (reader, (ZoeString){ copy, text.size });
  }
  reader->window.at++;
}

static void
read_stack_frame (Reader *reader, ZoeString id)
{
  ZoeValue frame;

  if (scan_whole (reader, scan_value, &frame))
    zoe_stage_stack_frame (reader->trace, id, frame);
}

static void
read_information (Reader *reader, ZoeString key)
{
  ZoeStaging *trace = reader->trace;
  guint64 line = trace->json.line;
  ZoeValue value;
  ZoeOutcome outcome =
      zoe_text_window_scan (&reader->window, scan_value, &value,
                            zoe_string_is (key, "zoetrope") ? ZOE_MAX_EVENT_SIZE : MOST_INFORMATION);

  if (zoe_string_is (key, "systemTraceEvents")) {
    reader->is_trace = TRUE;
    if (outcome != ZOE_OUTCOME_DONE || value.size > 0)
      zoe_note_repair (trace, ZOE_REPAIR_SYSTEM_TRACE, line);
  }
  if (outcome != ZOE_OUTCOME_DONE) {
    g_autofree char *size = g_format_size (zoe_text_window_skip_value (&reader->window));
    g_autofree char *text = g_strdup_printf ("(%s, not read)", size);
    zoe_staging_add_information (trace, key, zoe_string (text));
  } else if (reader->has_members || reader->is_trace || !zoe_own_start (trace, key, value)) {
    if (zoe_string_is (key, "zoetrope") && trace->own == NULL)
      zoe_note_repair (trace, ZOE_REPAIR_NOT_OWN, line);
    zoe_stage_file_member (trace, key, value);
  }
}

static void
read_member (Reader *reader, ZoeString key)
{
  int next = zoe_text_window_peek (&reader->window);
  gboolean has_events = zoe_string_is (key, "traceEvents");

  if (next == '[' && (has_events || zoe_string_is (key, "samples"))) {
    reader->window.at++;
    reader->is_trace |= has_events;
    read_array (reader, has_events ? take_event : take_sample);
  } else if (next == '{' && zoe_string_is (key, "stackFrames")) {
    reader->window.at++;
    reader->is_trace = TRUE;
    read_object (reader, read_stack_frame);
  } else {
    read_information (reader, key);
  }
  reader->has_members = TRUE;
}

static void
read_top_value (Reader *reader, int first)
{
  ZoeTextWindow *window = &reader->window;

  if (first == '[') {
    window->at++;
    read_array (reader, take_event);
  } else if (first != '{') {
    lose_place (reader);
  } else if (reader->is_lost ||
             zoe_text_window_scan (window, scan_for_phase, NULL, ZOE_MAX_DETAILS) == ZOE_OUTCOME_DONE) {
    if (scan_whole (reader, scan_event, reader->event))
      take_event (reader);
  } else {
    window->at++;
    reader->has_other = TRUE;
    read_object (reader, read_member);
  }
}

void
zoe_read_container (ZoeStaging *trace)
{
  g_autofree ZoeRawEvent *event = g_new (ZoeRawEvent, 1);
  ZoeSource *source = trace->import->source;
  Reader reader = { trace, .event = event };
  char mark[sizeof BYTE_ORDER_MARK - 1];
  gsize size;
  const guint8 *head = zoe_source_peek (source, &size);

  memset (event, 0, offsetof (ZoeRawEvent, arguments)); /* the rest is megabytes, and each scan starts it */
  if (size >= sizeof mark && memcmp (head, BYTE_ORDER_MARK, sizeof mark) == 0)
    zoe_source_read (source, mark, sizeof mark, NULL, &trace->error);
  zoe_text_window_init (&reader.window, trace->import, &trace->json, &trace->error);

  int next = zoe_text_window_peek (&reader.window);
  gboolean is_json = next == '[' || next == '{';
  for (; is_json && next >= 0; next = zoe_text_window_peek (&reader.window))
    read_top_value (&reader, next);
  if (zoe_source_is_broken (source))
    zoe_note_repair (trace, ZOE_REPAIR_GZIP, 0);
  trace->import->is_incomplete |= zoe_source_is_broken (source);
  zoe_text_window_clear (&reader.window);

  if (trace->error == NULL && !is_json)
    zoe_refuse (source, next < 0 ? "it is blank" : "it is not JSON", &trace->error);
  else if (trace->error == NULL && !reader.is_trace && reader.has_other && trace->profiles->len == 0)
    zoe_refuse (source, "it has no “traceEvents”, no “samples” and no event with a “ph”", &trace->error);
}
