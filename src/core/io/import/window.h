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
} ZoeWindow;

typedef enum {
  ZOE_SCAN_DONE,
  ZOE_SCAN_BROKEN,
  ZOE_SCAN_CUT, /* by the end of the text, or by an error */
  ZOE_SCAN_TOO_LARGE,
} ZoeScan;

typedef const char *(*ZoeScanFunc) (ZoeJson *json, const char *at, gpointer result);

void zoe_window_init (ZoeWindow *window, ZoeImport *import, ZoeJson *json, GError **error);
void zoe_window_clear (ZoeWindow *window);

/* Steps over white space and commas, and gives the byte after them, or -1 at the end. */
int zoe_window_peek (ZoeWindow *window);

/* Scans one thing of at most `most` bytes. Only if that is done does the window move past it. Nesting that is
 * too deep sets the error. What was scanned lasts until the window's next use. */
ZoeScan zoe_window_scan (ZoeWindow *window, ZoeScanFunc scan, gpointer result, gsize most);

/* Steps over a value of any size, without checking it. Returns how many bytes that was. */
guint64 zoe_window_skip_value (ZoeWindow *window);

/* Steps on to a brace that follows a closing brace or starts a line, as the next event would. */
void zoe_window_seek_event (ZoeWindow *window);
