/* Writes the events of a Chrome trace, one to a line. json-glib would hold the whole document in memory. */
#pragma once

#include "io/output.h"

typedef struct {
  ZoeOutput *output;
  GString *text;
  gint64 origin;
  gboolean has_events;
} ZoeTraceWriter;

/* A JSON string, quotes included. The text is valid UTF-8. */
char *zoe_trace_quote (const char *text);

gboolean zoe_trace_writer_open (ZoeTraceWriter *writer, const char *path, gint64 origin, GError **error);
gboolean zoe_trace_writer_commit (ZoeTraceWriter *writer, GError **error);
void zoe_trace_writer_clear (ZoeTraceWriter *writer);

/* An event is a start, with `name` already quoted; any members; and an end. */
void zoe_trace_start_event (ZoeTraceWriter *writer, char phase, const char *name, guint pid, guint tid);
void zoe_trace_add_time (ZoeTraceWriter *writer, gint64 time);
void zoe_trace_add_duration (ZoeTraceWriter *writer, gint64 duration);
gboolean zoe_trace_end_event (ZoeTraceWriter *writer, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeTraceWriter, zoe_trace_writer_clear)
