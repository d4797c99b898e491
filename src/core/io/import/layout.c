#include "io/import/layout.h"

#include "io/import/number.h"
#include "store/sort.h"

#define MINOR_SHARE 100 /* of the slices of the busiest process */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Numbers come before words. */
static int
compare_ids (const ZoeNamed *a, const ZoeNamed *b)
{
  gint64 left, right;
  gboolean is_left_number = zoe_parse_integer (zoe_named_text (a), &left);
  gboolean is_right_number = zoe_parse_integer (zoe_named_text (b), &right);

  if (is_left_number != is_right_number)
    return is_right_number - is_left_number;
  if (is_left_number && left != right)
    return COMPARE (left, right);

  int order = strverscmp (a->text, b->text);
  return order != 0 ? order : COMPARE (a->number, b->number);
}

static int
compare_processes (const ZoeStagedProcess *left, const ZoeStagedProcess *right)
{
  if (left->is_minor != right->is_minor)
    return left->is_minor - right->is_minor;
  return left->sort_index != right->sort_index ? COMPARE (left->sort_index, right->sort_index)
                                               : compare_ids (left->id, right->id);
}

static gboolean
is_process_before (gconstpointer a, gconstpointer b)
{
  return compare_processes (*(const ZoeStagedProcess *const *) a, *(const ZoeStagedProcess *const *) b) < 0;
}

/* A companion was added after its thread, and so stays after it. */
static gboolean
is_thread_before (gconstpointer a, gconstpointer b)
{
  const ZoeStagedThread *left = (*(const ZoeStagedThread *const *) a)->base,
                        *right = (*(const ZoeStagedThread *const *) b)->base;

  if (left->process != right->process)
    return compare_processes (left->process, right->process) < 0;
  return left->sort_index != right->sort_index ? left->sort_index < right->sort_index
                                               : compare_ids (left->id, right->id) < 0;
}

static void
find_minor_processes (ZoeStaging *trace)
{
  guint64 most = 0;

  for (guint i = 0; i < trace->threads->len; i++) {
    const ZoeStagedThread *thread = trace->threads->pdata[i];

    thread->process->n_slices += zoe_count (thread->slices);
    most = MAX (most, thread->process->n_slices);
  }
  for (guint i = 0; i < trace->processes->len; i++) {
    ZoeStagedProcess *process = trace->processes->pdata[i];
    process->is_minor =
        process->name == NULL && process->sort_index == 0 && process->n_slices < most / MINOR_SHARE;
  }
}

GPtrArray *
zoe_lay_out_threads (ZoeStaging *trace)
{
  GPtrArray *shown = g_ptr_array_new ();

  find_minor_processes (trace);
  for (guint i = 0; i < trace->threads->len; i++) {
    ZoeStagedThread *thread = trace->threads->pdata[i];

    if (zoe_count (thread->slices) > 0 || thread->instants != NULL || thread->has_flows)
      g_ptr_array_add (shown, thread);
  }
  zoe_sort (shown->pdata, shown->len, sizeof (gpointer), is_thread_before);
  for (guint i = 0; i < shown->len; i++) {
    ZoeStagedThread *thread = shown->pdata[i];
    thread->number = ++thread->process->n_tracks;
  }
  return shown;
}

GPtrArray *
zoe_lay_out_processes (ZoeStaging *trace)
{
  GPtrArray *shown = g_ptr_array_new ();

  for (guint i = 0; i < trace->processes->len; i++) {
    ZoeStagedProcess *process = trace->processes->pdata[i];

    if (process->n_tracks > 0 || process->n_async_items > 0 || process->instants != NULL ||
        process->counters != NULL)
      g_ptr_array_add (shown, process);
  }
  /* Notices need a process to belong to. */
  if (shown->len == 0)
    g_ptr_array_add (shown, zoe_staging_get_process (trace, ZOE_LITERAL ("0")));

  zoe_sort (shown->pdata, shown->len, sizeof (gpointer), is_process_before);
  for (guint i = 0; i < shown->len; i++)
    ((ZoeStagedProcess *) shown->pdata[i])->rank = i;
  return shown;
}

static GString *
start_name (const ZoeNamed *given, const ZoeNamed *id, const char *noun)
{
  GString *name = g_string_new (NULL);

  if (given != NULL)
    return g_string_append_len (name, given->text, given->sizes[0]);
  if (id->sizes[0] == 0 || g_ascii_isdigit (id->text[*id->text == '-']))
    g_string_append_printf (name, "%s%s", noun, id->sizes[0] > 0 ? " " : "");
  return g_string_append (name, id->text);
}

char *
zoe_name_process (const ZoeStaging *trace, const ZoeStagedProcess *process)
{
  GString *name = start_name (process->name, process->id, "Process");
  g_autofree char *file = g_path_get_basename (zoe_source_get_name (trace->import->source));

  if (process->labels != NULL)
    g_string_append_printf (name, " (%s)", process->labels->text);
  if (trace->import->has_company)
    g_string_append_printf (name, " · %s", file);
  return g_string_free (name, FALSE);
}

char *
zoe_name_thread (const ZoeStagedThread *thread)
{
  GString *name =
      start_name (thread->base->name, thread->id, thread->kind == ZOE_TRACK_GPU ? "Stream" : "Thread");

  if (thread->base != thread)
    g_string_append_printf (name, "%s%s", g_str_has_suffix (name->str, " ") ? "" : " ",
                            thread->flags & ZOE_TRACK_SAMPLED ? "(samples)" : "(annotations)");
  return g_string_free (name, FALSE);
}

guint32
zoe_system_id (const ZoeNamed *id)
{
  guint64 number;
  return zoe_parse_natural (zoe_named_text (id), &number) && number <= G_MAXUINT32 ? (guint32) number : 0;
}
