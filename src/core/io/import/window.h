/* The part of a trace's text that is in memory. It grows only to hold one value. */
#pragma once

#include "io/import/import.h"
#include "io/import/json.h"

#define ZOE_MAX_EVENT_SIZE ((gsize) 128 << 20)

typedef struct {
  ZoeImport *import;
  ZoeJson *json;
  GError **error; /* once it is set, the text seems to end */
  char *buffer;
  gsize capacity;
  const char *at;
  gboolean has_ended;
} ZoeTextWindow;

typedef enum {
  ZOE_OUTCOME_DONE,
  ZOE_OUTCOME_BROKEN,
  ZOE_OUTCOME_CUT, /* by the end of the text, or by an error */
  ZOE_OUTCOME_TOO_LARGE,
} ZoeOutcome;

typedef const char *(*ZoeScanFunc) (ZoeJson *json, const char *at, gpointer result);

void zoe_text_window_init (ZoeTextWindow *window, ZoeImport *import, ZoeJson *json, GError **error);
void zoe_text_window_clear (ZoeTextWindow *window);

/* Steps over white space and commas, and gives the byte after them, or -1 at the end. */
int zoe_text_window_peek (ZoeTextWindow *window);

/* Scans one thing of at most `most` bytes. Only if that is done does the window move past it. Nesting that is
 * too deep sets the error. What was scanned lasts until the window's next use. */
ZoeOutcome zoe_text_window_scan (ZoeTextWindow *window, ZoeScanFunc scan, gpointer result, gsize most);

/* Steps over a value of any size, without checking it. Returns how many bytes that was. */
guint64 zoe_text_window_skip_value (ZoeTextWindow *window);

/* Steps on to a brace that follows a closing brace or starts a line, as the next event would. */
void zoe_text_window_seek_event (ZoeTextWindow *window);
