/* What a Chrome trace says of its processes, threads and sites. */
#include "io/export/trace-private.h"

char *
zoe_trace_put_head (char *out, char phase, ZoeTraceThread thread)
{
  out = zoe_put_text (out, ",\n{\"ph\":\"");
  *out++ = phase;
  out = zoe_put_natural (zoe_put_text (out, "\",\"pid\":"), thread.pid);
  return zoe_put_natural (zoe_put_text (out, ",\"tid\":"), thread.tid);
}

static char *
start_member (ZoeTrace *trace, const char *key, gsize value_room)
{
  char *out = zoe_text_room (trace->text, strlen (key) + 4 + value_room);
  return zoe_put_text (zoe_put_text (zoe_put_text (out, ",\""), key), "\":");
}

static void
add_string (ZoeTrace *trace, const char *text)
{
  gsize length = strlen (text);
  trace->text->at = zoe_put_json_string (zoe_text_room (trace->text, zoe_json_room (length)), text, length);
}

void
zoe_trace_add_text (ZoeTrace *trace, const char *key, const char *value)
{
  if (value == NULL)
    return;
  trace->text->at = start_member (trace, key, 0);
  add_string (trace, value);
}

void
zoe_trace_add_number (ZoeTrace *trace, const char *key, guint64 value)
{
  if (value != 0)
    trace->text->at = zoe_put_natural (start_member (trace, key, ZOE_NUMBER_ROOM), value);
}

/* `members` go up to the value of its first argument. */
static void
start_metadata (ZoeTrace *trace, ZoeTraceThread thread, const char *members)
{
  trace->text->at = zoe_trace_put_head (zoe_text_room (trace->text, ZOE_TRACE_HEAD_ROOM), 'M', thread);
  zoe_text_add (trace->text, members);
}

void
zoe_trace_start_thread_name (ZoeTrace *trace, ZoeTraceThread thread, const char *name, const char *kind)
{
  start_metadata (trace, thread, ",\"name\":\"thread_name\",\"args\":{\"name\":");
  add_string (trace, name);
  zoe_trace_add_text (trace, "kind", kind);
}

static void
add_integer (ZoeTrace *trace, const char *before, gint64 value)
{
  zoe_text_add (trace->text, before);
  trace->text->at = zoe_put_integer (zoe_text_room (trace->text, ZOE_NUMBER_ROOM), value);
}

static void
write_header (ZoeTrace *trace)
{
  const ZoeCapture *capture = trace->capture;
  ZoeSpan range = trace->selection->range, gap;
  gint64 origin = capture->span.start;
  const char *separator = "";

  add_integer (trace, "{\"zoetrope\":{\"version\":1,\"origin_ns\":\"", origin);
  add_integer (trace, "\",\"duration_ns\":\"", CLAMP (range.end, origin, capture->span.end) - origin);
  zoe_text_add (trace->text, capture->complete ? "\",\"complete\":true" : "\",\"complete\":false");
  add_integer (trace, ",\"dropped_zones\":", (gint64) zoe_selection_count_dropped (trace->selection));
  add_integer (trace, ",\"gpu_alignment_ns\":", capture->gpu_alignment);
  zoe_text_add (trace->text, ",\"gaps_ns\":[");
  for (gsize i = 0; i < capture->n_gaps; i++) {
    if (zoe_selection_get_gap (trace->selection, i, &gap)) {
      add_integer (trace, separator, gap.start - origin);
      add_integer (trace, separator = ",", gap.end - origin);
    }
  }
  add_integer (trace,
               "]},\n\"displayTimeUnit\":\"ns\",\"metadata\":{\"producer\":\"Zoetrope\",\"origin_ns\":\"",
               origin);
  zoe_text_add (trace->text, "\"},\n\"traceEvents\":[");
}

static void
write_process (ZoeTrace *trace, guint index)
{
  const ZoeProcess *process = &trace->capture->processes[index];
  char head[ZOE_TRACE_HEAD_ROOM];

  *zoe_trace_put_head (head, 'M', (ZoeTraceThread){ index + 1, index + 1 }) = '\0';
  zoe_text_add (trace->text, head + (index == 0)); /* the first event follows no comma */
  zoe_text_add (trace->text, ",\"name\":\"process_name\",\"args\":{\"name\":");
  add_string (trace, process->name);
  zoe_trace_add_number (trace, "system_id", process->pid);
  zoe_text_add (trace->text, "}}");
}

static void
write_fact (ZoeTrace *trace, const ZoeFact *fact)
{
  start_metadata (trace, (ZoeTraceThread){ fact->process + 1, fact->process + 1 },
                  ",\"name\":\"zoetrope_fact\",\"args\":{");
  add_integer (trace, "\"kind\":", fact->kind);
  zoe_trace_add_text (trace, "key", fact->key);
  zoe_trace_add_text (trace, "value", fact->value);
  zoe_text_add (trace->text, "}}");
}

void
zoe_trace_start (ZoeTrace *trace, ZoeSelection *selection, ZoeTextWriter *text)
{
  const ZoeCapture *capture = selection->capture;

  *trace = (ZoeTrace){ capture,
                       selection,
                       text,
                       g_new0 (ZoeFragment, capture->n_sites),
                       g_new0 (ZoeFragment, capture->n_sites),
                       g_string_chunk_new (4096),
                       g_hash_table_new (zoe_track_key_hash, g_int64_equal) };
  for (gsize i = 0; i < capture->n_tracks; i++)
    g_hash_table_insert (trace->indices, &capture->tracks[i]->key, GSIZE_TO_POINTER (i + 1));

  selection->texts = trace->members;
  write_header (trace);
  for (guint i = 0; i < capture->n_processes; i++)
    write_process (trace, i);
  for (gsize i = 0; i < capture->n_facts; i++)
    write_fact (trace, &capture->facts[i]);
}

void
zoe_trace_finish (ZoeTrace *trace)
{
  zoe_text_add (trace->text, "\n]}\n");
  g_free (trace->quoted);
  g_free (trace->members);
  g_string_chunk_free (trace->fragments);
  g_hash_table_unref (trace->indices);
}

ZoeTraceThread
zoe_trace_get_thread (const ZoeTrace *trace, gsize index)
{
  const ZoeCapture *capture = trace->capture;

  return (ZoeTraceThread){ index < capture->n_tracks ? capture->tracks[index]->process + 1 : 1,
                           (guint) (capture->n_processes + 1 + index) };
}

ZoeTraceThread
zoe_trace_find_thread (const ZoeTrace *trace, guint64 key, ZoeTraceThread fallback)
{
  gsize found = GPOINTER_TO_SIZE (g_hash_table_lookup (trace->indices, &key));
  return found != 0 ? zoe_trace_get_thread (trace, found - 1) : fallback;
}

static ZoeFragment
keep (ZoeTrace *trace, const char *start, const char *end)
{
  return (ZoeFragment){ g_string_chunk_insert_len (trace->fragments, start, end - start),
                        (gsize) (end - start) };
}

ZoeFragment
zoe_trace_quote (ZoeTrace *trace, guint32 site)
{
  const ZoeSiteInfo *info = &trace->capture->sites[site];
  ZoeFragment *quoted = &trace->quoted[info->name_id];

  if (G_UNLIKELY (quoted->text == NULL)) {
    gsize length = strlen (info->name);
    g_autofree char *text = g_malloc (zoe_json_room (length));

    *quoted = keep (trace, text, zoe_put_json_string (text, info->name, length));
  }
  return *quoted;
}

void
zoe_trace_write_site (ZoeTrace *trace, guint32 site, ZoeTraceThread thread)
{
  const ZoeSiteInfo *sites = trace->capture->sites, *info = &sites[site];

  start_metadata (trace, thread, ",\"name\":\"zoetrope_site\",\"args\":{");
  add_integer (trace, "\"id\":", site);
  zoe_trace_add_text (trace, "name", info->name);
  zoe_trace_add_text (trace, "file", info->file);
  zoe_trace_add_number (trace, "line", info->line);
  zoe_trace_add_text (trace, "function", info->function != 0 ? sites[info->function].name : NULL);
  zoe_trace_add_text (trace, "category", info->category != 0 ? sites[info->category].name : NULL);
  zoe_trace_add_number (trace, "color", info->color);
  zoe_trace_add_number (trace, "waits", info->waits);
  zoe_text_add (trace->text, "}}");
}

void
zoe_trace_define_site (ZoeTrace *trace, guint32 site, ZoeTraceThread thread)
{
  const ZoeSiteInfo *info = &trace->capture->sites[site];
  ZoeFragment name = zoe_trace_quote (trace, site);
  ZoeFragment category = info->category != 0 ? zoe_trace_quote (trace, info->category) : (ZoeFragment){ 0 };
  g_autofree char *members = g_malloc (name.length + category.length + 32 + ZOE_NUMBER_ROOM);
  char *out = zoe_put_fragment (zoe_put_text (members, ",\"name\":"), name);

  if (category.text != NULL)
    out = zoe_put_fragment (zoe_put_text (out, ",\"cat\":"), category);
  if (site != info->name_id) {
    zoe_trace_write_site (trace, site, thread);
    out = zoe_put_natural (zoe_put_text (out, ",\"zs\":"), site);
  }
  trace->members[site] = keep (trace, members, out);
}
