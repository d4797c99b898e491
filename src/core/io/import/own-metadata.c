/* The processes, threads, sites and frames of Zoetrope's own export. */
#include "io/import/own-private.h"

static gint64
read_number (ZoeOwnTrace *own, const ZoeRawEvent *event, const char *key)
{
  return zoe_own_read_integer (own, zoe_members_find (&event->arguments, key));
}

/* NULL if it is absent. */
static ZoeNamed *
read_text (ZoeOwnTrace *own, const ZoeRawEvent *event, const char *key)
{
  const ZoeValue *value = zoe_members_find (&event->arguments, key);
  return value->type == ZOE_JSON_STRING
             ? zoe_staging_get_text (own->trace, zoe_json_text (&own->trace->json, value))
             : NULL;
}

static const char *
text_of (const ZoeNamed *name)
{
  return name != NULL ? name->text : "";
}

ZoeOwnThread *
zoe_own_find_thread (ZoeOwnTrace *own, gint64 tid)
{
  if (own->last_thread == NULL || own->last_thread->tid != tid)
    own->last_thread = g_hash_table_lookup (own->threads_by_tid, GSIZE_TO_POINTER (tid));
  return own->last_thread;
}

ZoeOwnProcess *
zoe_own_add_process (ZoeOwnTrace *own, const char *name, guint32 system_id)
{
  ZoeStaging *trace = own->trace;
  ZoeOwnProcess *process = zoe_names_allocate (&trace->names, sizeof *process);
  guint32 id = own->first_id + own->processes->len;
  ZoeComposer *composer =
      zoe_composer_new (&(ZoeProcess){ name, system_id, id }, trace->import->emit, trace->import->data);

  for (guint i = 0; own->processes->len == 0 && i < zoe_count (own->gaps); i++)
    zoe_composer_add_gap (composer, zoe_list_at (own->gaps, ZoeSpan, i));
  g_ptr_array_add (own->processes, process);
  *process = (ZoeOwnProcess){ { trace, composer, own->processes->len }, id };
  return process;
}

static gboolean
add_thread (ZoeOwnTrace *own, const ZoeRawEvent *event, ZoeOwnProcess *process)
{
  static const char *const kinds[] = { "cpu", "gpu", "async", "shared" };
  const char *kind = text_of (read_text (own, event, "kind"));
  gint64 tid = zoe_own_read_integer (own, zoe_event_get (event, ZOE_FIELD_TID));
  const ZoeOwnThread *of = zoe_own_find_thread (own, read_number (own, event, "of"));
  ZoeOwnThread *thread = zoe_names_allocate (&own->trace->names, sizeof *thread);

  if (tid <= 0 || tid > G_MAXUINT32 || zoe_own_find_thread (own, tid) != NULL)
    return FALSE;

  *thread = (ZoeOwnThread){ process, NULL, (guint32) tid, own->tracks->len };
  while (thread->kind < G_N_ELEMENTS (kinds) && !g_str_equal (kind, kinds[thread->kind]))
    thread->kind++;
  if (thread->kind < G_N_ELEMENTS (kinds) && (thread->name = read_text (own, event, "name")) != NULL) {
    thread->track = thread;
    thread->group = read_text (own, event, "group");
    thread->system_id = (guint32) read_number (own, event, "system_id");
    thread->flags = (guint16) read_number (own, event, "flags");
    g_ptr_array_add (own->tracks, thread);
  } else if (g_str_equal (kind, "lane") && of != NULL && of->track != NULL) {
    thread->track = of->track;
  } else if (g_str_equal (kind, "frames")) {
    thread->name = read_text (own, event, "set");
    g_ptr_array_add (own->frame_sets, thread);
  } else {
    return FALSE;
  }
  return g_hash_table_insert (own->threads_by_tid, GSIZE_TO_POINTER (tid), thread);
}

static gboolean
add_site (ZoeOwnTrace *own, const ZoeRawEvent *event)
{
  ZoeOwnSite *site = zoe_names_allocate (&own->trace->names, sizeof *site);

  *site = (ZoeOwnSite){
    read_text (own, event, "name"),
    read_text (own, event, "file"),
    read_text (own, event, "function"),
    read_text (own, event, "category"),
    (guint32) read_number (own, event, "line"),
    { .color = (guint32) read_number (own, event, "color"),
      .waits = (guint16) read_number (own, event, "waits") },
  };
  if (site->name != NULL)
    g_hash_table_insert (own->sites_by_id, GSIZE_TO_POINTER (read_number (own, event, "id")), site);
  return site->name != NULL;
}

gboolean
zoe_own_add_metadata (ZoeOwnTrace *own, const ZoeRawEvent *event, ZoeString name)
{
  gpointer pid = GSIZE_TO_POINTER (zoe_own_read_integer (own, zoe_event_get (event, ZOE_FIELD_PID)));
  ZoeOwnProcess *process = g_hash_table_lookup (own->processes_by_pid, pid);

  if (zoe_string_is (name, "zoetrope_site"))
    return add_site (own, event);
  if (process == NULL)
    return zoe_string_is (name, "process_name") &&
           g_hash_table_insert (own->processes_by_pid, pid,
                                zoe_own_add_process (own, text_of (read_text (own, event, "name")),
                                                     (guint32) read_number (own, event, "system_id")));
  if (!zoe_string_is (name, "zoetrope_fact"))
    return zoe_string_is (name, "thread_name") && add_thread (own, event, process);

  zoe_composer_add_fact (process->sites.composer, (guint8) read_number (own, event, "kind"),
                         text_of (read_text (own, event, "key")), text_of (read_text (own, event, "value")));
  return TRUE;
}

gboolean
zoe_own_add_frame (ZoeOwnTrace *own, const ZoeRawEvent *event, ZoeOwnThread *set, ZoeSpan span)
{
  gint64 gpu_state = read_number (own, event, "gpu_state");
  ZoeFrame frame = {
    span.start,
    span.end,
    (guint64) read_number (own, event, "frame"),
    read_number (own, event, "cpu_off") & 3,
    read_number (own, event, "gpu_off") & 3,
    (guint16) read_number (own, event, "preemptions"),
    (guint32) read_number (own, event, "page_faults"),
    read_number (own, event, "cpu_time_ns"),
    (guint64) read_number (own, event, "thread"),
  };

  if (set->frames != NULL && span.start < zoe_list_at (set->frames, ZoeFrame, set->frames->len - 1).end)
    return FALSE;
  zoe_append (set->frames, frame);
  if (set->name == NULL && gpu_state != -ZOE_GPU_ABSENT) {
    zoe_span_cover (&own->gpu_life, span.start, MAX (span.start, span.end - 1));
    if (gpu_state != 0 && span.end > span.start)
      zoe_append (own->gpu_losses, span);
  }
  return TRUE;
}
