#include "io/export/trace-writer.h"

#define FLUSH_SIZE ((gsize) 128 << 10)

char *
zoe_trace_quote (const char *text)
{
  GString *quoted = g_string_new ("\"");

  for (; *text != '\0'; text++) {
    if ((guchar) *text < 0x20 || *text == 0x7f)
      g_string_append_printf (quoted, "\\u%04x", *text);
    else if (*text == '"' || *text == '\\')
      g_string_append_printf (quoted, "\\%c", *text);
    else
      g_string_append_c (quoted, *text);
  }
  g_string_append_c (quoted, '"');
  return g_string_free (quoted, FALSE);
}

gboolean
zoe_trace_writer_open (ZoeTraceWriter *writer, const char *path, gint64 origin, GError **error)
{
  *writer =
      (ZoeTraceWriter){ zoe_output_create (path, error), g_string_sized_new (2 * FLUSH_SIZE), origin, FALSE };
  g_string_printf (writer->text,
                   "{\"displayTimeUnit\":\"ns\",\n\"metadata\":{\"producer\":\"Zoetrope\",\"origin_ns\":"
                   "\"%" G_GINT64_FORMAT "\"},\n\"traceEvents\":[",
                   origin);
  return writer->output != NULL;
}

void
zoe_trace_writer_clear (ZoeTraceWriter *writer)
{
  g_clear_pointer (&writer->output, zoe_output_free);
  if (writer->text != NULL)
    g_string_free (writer->text, TRUE);
}

static gboolean
flush (ZoeTraceWriter *writer, GError **error)
{
  gboolean written = zoe_output_write (writer->output, writer->text->str, writer->text->len, error);

  g_string_truncate (writer->text, 0);
  return written;
}

gboolean
zoe_trace_writer_commit (ZoeTraceWriter *writer, GError **error)
{
  g_string_append (writer->text, "\n]}\n");
  return flush (writer, error) && zoe_output_commit (writer->output, error);
}

/* Members are built from their end, in a small buffer: printf would take most of an export's time. */
static char *
prepend_digits (char *at, guint64 value, int least)
{
  for (; least > 0 || value > 0; least--, value /= 10)
    *--at = (char) ('0' + value % 10);
  return at;
}

static inline char *
prepend (char *at, const char *text)
{
  gsize length = strlen (text);
  /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): more text follows it */
  return memcpy (at - length, text, length);
}

void
zoe_trace_start_event (ZoeTraceWriter *writer, char phase, const char *name, guint pid, guint tid)
{
  char buffer[80], *end = buffer + sizeof buffer;
  char *at = prepend (end, ",\"name\":");

  at = prepend (prepend_digits (at, tid, 1), ",\"tid\":");
  at = prepend (prepend_digits (at, pid, 1), "\",\"pid\":");
  *--at = phase;
  at = prepend (at, ",\n{\"ph\":\"") + !writer->has_events;
  g_string_append_len (writer->text, at, end - at);
  g_string_append (writer->text, name);
  writer->has_events = TRUE;
}

static inline void
add_microseconds (ZoeTraceWriter *writer, const char *key, gint64 ns)
{
  char buffer[48], *end = buffer + sizeof buffer;
  guint64 value = (guint64) MAX (ns, 0);
  char *at =
      prepend (prepend_digits (prepend (prepend_digits (end, value % 1000, 3), "."), value / 1000, 1), key);

  g_string_append_len (writer->text, at, end - at);
}

void
zoe_trace_add_time (ZoeTraceWriter *writer, gint64 time)
{
  add_microseconds (writer, ",\"ts\":", time - writer->origin);
}

void
zoe_trace_add_duration (ZoeTraceWriter *writer, gint64 duration)
{
  add_microseconds (writer, ",\"dur\":", duration);
}

gboolean
zoe_trace_end_event (ZoeTraceWriter *writer, GError **error)
{
  g_string_append_c (writer->text, '}');
  return writer->text->len < FLUSH_SIZE || flush (writer, error);
}
