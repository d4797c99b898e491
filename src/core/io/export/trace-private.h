/* The Chrome trace's writer, shared by its files. docs/export.md gives what it writes. */
#pragma once

#include "io/export/json-text.h"
#include "io/export/selection.h"
#include "io/export/ties.h"

#define ZOE_TRACE_HEAD_ROOM 64 /* for zoe_trace_put_head() */
#define ZOE_TRACE_EVENT_ROOM                                                                                 \
  (ZOE_TRACE_HEAD_ROOM + 8 * (16 + ZOE_NUMBER_ROOM)) /* but for names and details */

typedef struct {
  guint pid;
  guint tid;
} ZoeTraceThread;

typedef struct {
  const ZoeCapture *capture;
  ZoeSelection *selection;
  ZoeTextWriter *text;
  ZoeFragment *quoted;  /* by name id. These two are made when first needed */
  ZoeFragment *members; /* by site: those that name it in a slice or an instant */
  GStringChunk *fragments;
  GHashTable *indices; /* from a track's key to its place in the capture's, plus one */
} ZoeTrace;

/* Writes the header, the processes and their facts. */
void zoe_trace_start (ZoeTrace *trace, ZoeSelection *selection, ZoeTextWriter *text);
void zoe_trace_finish (ZoeTrace *trace);

/* Of the capture's track at `index`. Tids that no track has start at that of n_tracks. */
ZoeTraceThread zoe_trace_get_thread (const ZoeTrace *trace, gsize index);

/* `fallback` if no track has this key. */
ZoeTraceThread zoe_trace_find_thread (const ZoeTrace *trace, guint64 key, ZoeTraceThread fallback);

/* Starts an event, up to and with its tid. */
char *zoe_trace_put_head (char *out, char phase, ZoeTraceThread thread);

/* Both add a member to an object that has one already, unless the value is NULL or 0. */
void zoe_trace_add_text (ZoeTrace *trace, const char *key, const char *value);
void zoe_trace_add_number (ZoeTrace *trace, const char *key, guint64 value);

/* The caller may add members to its arguments, and then closes them and the event. */
void zoe_trace_start_thread_name (ZoeTrace *trace, ZoeTraceThread thread, const char *name, const char *kind);

ZoeFragment zoe_trace_quote (ZoeTrace *trace, guint32 site);

void zoe_trace_write_site (ZoeTrace *trace, guint32 site, ZoeTraceThread thread);

/* Makes the site's members, and writes its definition if it is a place. So call it between events. */
void zoe_trace_define_site (ZoeTrace *trace, guint32 site, ZoeTraceThread thread);

/* `index` is as for zoe_selection_get_frames(). */
void zoe_trace_write_frames (ZoeTrace *trace, gsize index);

/* Adds `args` and, where that does not say it all, `zx`. */
void zoe_trace_add_details (ZoeTrace *trace, const ZoeEvent *event);

static inline char *
zoe_trace_put_time (char *out, const ZoeTrace *trace, gint64 time)
{
  return zoe_put_thousandths (zoe_put_text (out, ",\"ts\":"), (guint64) (time - trace->capture->span.start));
}

static inline char *
zoe_trace_put_length (char *out, gint64 length)
{
  return zoe_put_thousandths (zoe_put_text (out, ",\"dur\":"), (guint64) length);
}

static inline char *
zoe_trace_put_slice_times (char *out, const ZoeTrace *trace, ZoeTies *ties, gint64 start, gint64 end)
{
  ZoeTrim trim = zoe_ties_add (ties, start - trace->capture->span.start, end - start);

  out = zoe_trace_put_time (out, trace, start);
  if (G_UNLIKELY (trim.delay > 0))
    out = zoe_put_triple (out, trim.delay, 0);
  out = zoe_trace_put_length (out, end - start - (trim.cut > 0));
  return G_UNLIKELY (trim.cut > 0) ? zoe_put_triple (out, 1000 - trim.cut, 0) : out;
}
