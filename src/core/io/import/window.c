#include "io/import/window.h"

#include "io/error.h"

#define READ_SIZE ((gsize) 128 << 10) /* small enough to stay in the processor's cache */

void
zoe_text_window_init (ZoeTextWindow *window, ZoeImport *import, ZoeJson *json, GError **error)
{
  gsize capacity = import->read_size > 0 ? import->read_size : READ_SIZE;

  *window = (ZoeTextWindow){ import, json, error, g_malloc0 (capacity + ZOE_JSON_PADDING), capacity };
  window->at = json->end = window->buffer;
  json->line = 1;
}

void
zoe_text_window_clear (ZoeTextWindow *window)
{
  g_free (window->buffer);
}

/* Drops what is before `at`, and reads on. FALSE if the end had been reached already. */
static gboolean
advance (ZoeTextWindow *window)
{
  ZoeImport *import = window->import;
  gsize kept = (gsize) (window->json->end - window->at);

  if (window->has_ended || *window->error != NULL)
    return FALSE;

  /* A value is scanned again from its start, so doubling keeps the time linear. */
  memmove (window->buffer, window->at, kept);
  if (kept > window->capacity / 2) {
    window->capacity *= 2;
    window->buffer = g_realloc (window->buffer, window->capacity + ZOE_JSON_PADDING);
  }

  gssize count = zoe_source_read (import->source, window->buffer + kept, window->capacity - kept,
                                  import->cancellable, window->error);
  gsize size = kept + (gsize) MAX (count, 0);
  memset (window->buffer + size, 0, ZOE_JSON_PADDING);
  window->at = window->buffer;
  window->json->end = window->buffer + size;
  window->has_ended = size < window->capacity;
  import->report_progress (import->data, zoe_source_get_progress (import->source) * ZOE_READING_SHARE);
  return TRUE;
}

static inline gboolean
has_byte (ZoeTextWindow *window)
{
  return window->at < window->json->end || (advance (window) && window->at < window->json->end);
}

int
zoe_text_window_peek (ZoeTextWindow *window)
{
  for (; *window->error == NULL && has_byte (window); window->at++) {
    char byte = *window->at;

    if (byte != ',' && byte != '\n' && byte != ' ' && byte != '\r' && byte != '\t' && byte != '\0')
      return (guint8) byte;
    window->json->line += byte == '\n';
  }
  return -1;
}

ZoeOutcome
zoe_text_window_scan (ZoeTextWindow *window, ZoeScanFunc scan, gpointer result, gsize most)
{
  ZoeJson *json = window->json;

  for (guint64 line = json->line;;) {
    if (G_UNLIKELY (json->decoded->len > 0))
      g_ptr_array_set_size (json->decoded, 0);
    json->oddities = 0;

    const char *after = scan (json, window->at, result), *reached = after != NULL ? after : json->failed_at;
    gboolean is_too_large = (gsize) (reached - window->at) > most;

    if (G_LIKELY (after != NULL && !is_too_large && (after < json->end || window->has_ended))) {
      window->at = after;
      return ZOE_OUTCOME_DONE;
    }

    json->line = line;
    if (json->is_too_deep && *window->error == NULL)
      g_set_error (window->error, ZOE_ERROR, ZOE_ERROR_LIMIT,
                   "Cannot read “%s”: the value on line %" G_GUINT64_FORMAT " is nested more than %d deep",
                   zoe_source_get_name (window->import->source), line, ZOE_JSON_MAX_DEPTH);
    if (is_too_large)
      return ZOE_OUTCOME_TOO_LARGE;
    if (reached < json->end && !json->is_too_deep)
      return ZOE_OUTCOME_BROKEN;
    if (!advance (window))
      return ZOE_OUTCOME_CUT;
  }
}

guint64
zoe_text_window_skip_value (ZoeTextWindow *window)
{
  gboolean is_in_string = FALSE, is_escaped = FALSE;
  guint64 size = 0;

  for (gint64 depth = 0; has_byte (window); window->at++, size++) {
    char byte = *window->at;

    if (is_in_string) {
      is_in_string = is_escaped || byte != '"';
      is_escaped = !is_escaped && byte == '\\';
    } else if (depth == 0 && (byte == ',' || byte == '}' || byte == ']')) {
      break;
    } else {
      is_in_string = byte == '"';
      depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
    }
    window->json->line += byte == '\n';
  }
  return size;
}

void
zoe_text_window_seek_event (ZoeTextWindow *window)
{
  for (gboolean is_due = FALSE; has_byte (window) && !(is_due && *window->at == '{'); window->at++) {
    char byte = *window->at;

    is_due = byte == '}' || byte == '\n' || (is_due && (byte == ',' || g_ascii_isspace (byte)));
    window->json->line += byte == '\n';
  }
}
