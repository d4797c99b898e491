#include "io/import/staging.h"

#include "io/error.h"
#include "io/import/producers.h"

#define MOST_INFORMATION 1000

static void
clear_process (gpointer data)
{
  ZoeStagedProcess *process = data;

  g_clear_pointer (&process->keys, g_ptr_array_unref);
  zoe_drop (process->instants);
  zoe_drop (process->counters);
  zoe_drop (process->arrows);
}

static void
clear_thread (gpointer data)
{
  ZoeStagedThread *thread = data;

  zoe_drop (thread->slices);
  zoe_drop (thread->instants);
  zoe_stash_clear (&thread->stash);
  zoe_stash_clear (&thread->instants_stash);
}

void
zoe_staging_init (ZoeStaging *trace, ZoeImport *import)
{
  *trace = (ZoeStaging){
    .import = import,
    .json.decoded = g_ptr_array_new_with_free_func (g_free),
    .information = g_ptr_array_new_with_free_func (g_free),
    .places = g_ptr_array_new (),
    .processes = g_ptr_array_new_with_free_func (clear_process),
    .threads = g_ptr_array_new_with_free_func (clear_thread),
    .shelf = { &trace->error, zoe_source_get_name (import->source) },
    .details = g_malloc (ZOE_MAX_DETAILS + 1),
    .span = ZOE_SPAN_EMPTY,
    .profiles = g_ptr_array_new (),
  };
  zoe_names_init (&trace->names);
  zoe_staging_get_place (trace, ZOE_LITERAL ("(unknown)"), ZOE_LITERAL (""), 0);
}

void
zoe_staging_clear (ZoeStaging *trace)
{
  g_clear_error (&trace->error);
  g_ptr_array_unref (trace->json.decoded);
  g_ptr_array_unref (trace->information);
  g_ptr_array_unref (trace->places);
  g_ptr_array_unref (trace->processes);
  g_ptr_array_unref (trace->threads);
  g_ptr_array_unref (trace->profiles);
  zoe_drop (trace->flow_ends);
  zoe_drop (trace->async_events);
  zoe_drop (trace->async_threads);
  zoe_drop (trace->async_items);
  zoe_drop (trace->launches);
  zoe_drop (trace->frames);
  zoe_stash_clear (&trace->stash);
  zoe_shelf_clear (&trace->shelf);
  zoe_names_clear (&trace->names);
  g_free (trace->details);
}

void
zoe_staging_fail (ZoeStaging *trace, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (trace->error == NULL)
    g_set_error (&trace->error, ZOE_ERROR, ZOE_ERROR_LIMIT, "Cannot read “%s”: %s",
                 zoe_source_get_name (trace->import->source), reason);
}

gboolean
zoe_staging_may_go_on (ZoeStaging *trace)
{
  return trace->error == NULL &&
         !g_cancellable_set_error_if_cancelled (trace->import->cancellable, &trace->error);
}

void
zoe_note_repair (ZoeStaging *trace, ZoeRepairKind kind, guint64 line)
{
  ZoeRepairs *repairs = &trace->repairs[kind];

  repairs->count++;
  if (repairs->line == 0 || (line > 0 && line < repairs->line))
    repairs->line = line;
}

void
zoe_staging_add_information (ZoeStaging *trace, ZoeString key, ZoeString value)
{
  if (trace->information->len < 2 * MOST_INFORMATION) {
    g_ptr_array_add (trace->information, g_strndup (key.at, MIN (key.size, ZOE_MAX_TEXT)));
    g_ptr_array_add (trace->information, g_strndup (value.at, MIN (value.size, ZOE_MAX_DETAILS)));
  }
}

void
zoe_staging_add_facts (const ZoeStaging *trace, ZoeComposer *composer)
{
  for (guint i = 0; i < trace->information->len; i += 2)
    zoe_composer_add_fact (composer, ZOE_FACT_INFO, trace->information->pdata[i],
                           trace->information->pdata[i + 1]);

  for (ZoeRepairKind kind = 0; kind < ZOE_N_REPAIRS; kind++) {
    if (trace->repairs[kind].count == 0)
      continue;

    g_autofree char *key = zoe_repairs_describe (kind, trace->repairs[kind]);
    g_autofree char *named = g_strdup_printf ("“%s”: %s", zoe_source_get_name (trace->import->source), key);
    zoe_composer_add_fact (composer, ZOE_FACT_NOTICE,
                           kind == ZOE_REPAIR_UNFINISHED ? ZOE_NOTICE_UNFINISHED : key,
                           trace->import->has_company ? named : key);
  }
}

ZoeNamed *
zoe_staging_get_text (ZoeStaging *trace, ZoeString text)
{
  return zoe_staging_get_name (trace, ZOE_DOMAIN_TEXT, 0, text, ZOE_LITERAL (""));
}

static ZoeNamed *
get_place_entry (ZoeStaging *trace, ZoeString name, ZoeString category, guint32 color)
{
  ZoeNamed *entry = zoe_staging_get_name (trace, ZOE_DOMAIN_PLACE, color, name, category);

  if (G_LIKELY (entry->item != NULL))
    return entry;
  if (trace->places->len == 1U << ZOE_PLACE_BITS) {
    zoe_note_repair (trace, ZOE_REPAIR_MANY_NAMES, trace->json.line);
    entry->item = zoe_place_at (trace, 0);
    return entry;
  }
  if (name.size > ZOE_MAX_TEXT || category.size > ZOE_MAX_TEXT)
    zoe_note_repair (trace, ZOE_REPAIR_LONG_NAME, trace->json.line);

  ZoePlace *place = entry->item = zoe_names_allocate (&trace->names, sizeof *place);
  *place = (ZoePlace){ zoe_staging_get_text (trace, name), zoe_staging_get_text (trace, category),
                       trace->places->len, color };
  zoe_recognise_place (trace, place);
  g_ptr_array_add (trace->places, place);
  return entry;
}

ZoePlace *
zoe_staging_get_place (ZoeStaging *trace, ZoeString name, ZoeString category, guint32 color)
{
  return get_place_entry (trace, name, category, color)->item;
}

/* Names come in all lengths, on which a full hash would branch. This is quicker for the common ones. */
ZoePlace *
zoe_staging_get_event_place (ZoeStaging *trace, ZoeString name, ZoeString category)
{
  gsize few = MIN (name.size, 8), sizes = name.size << 8 ^ category.size;
  guint64 mask = few > 0 ? G_MAXUINT64 >> (64 - 8 * few) : 0;
  guint64 first = zoe_load (name.at, 8) & mask, last = zoe_load (name.at + name.size - few, 8) & mask;
  const ZoeNamed **recent = &trace->recent_places[((first * ZOE_ODD_BITS ^ last) + sizes) * ZOE_ODD_BITS >>
                                                  (64 - ZOE_RECENT_PLACE_BITS)];
  const ZoeNamed *entry = *recent;

  if (G_LIKELY (entry != NULL && entry->sizes[0] == name.size && entry->sizes[1] == category.size &&
                zoe_is_same_padded (entry->text, name) &&
                zoe_is_same_padded (entry->text + name.size + 1, category)))
    return entry->item;
  *recent = entry = get_place_entry (trace, name, category, 0);
  return entry->item;
}

ZoeStagedProcess *
zoe_staging_get_process (ZoeStaging *trace, ZoeString pid)
{
  ZoeNamed *entry = zoe_staging_get_name (trace, ZOE_DOMAIN_PROCESS, 0, pid, ZOE_LITERAL (""));

  if (entry->item == NULL) {
    ZoeStagedProcess *process = entry->item = zoe_names_allocate (&trace->names, sizeof *process);

    *process = (ZoeStagedProcess){ entry, .index = trace->processes->len };
    g_ptr_array_add (trace->processes, process);
  }
  return entry->item;
}

static ZoeStagedThread *
add_thread (ZoeStaging *trace, ZoeStagedProcess *process, const ZoeNamed *id)
{
  ZoeStagedThread *thread = zoe_names_allocate (&trace->names, sizeof *thread);

  *thread = (ZoeStagedThread){ process, id, .base = thread, .index = trace->threads->len };
  g_ptr_array_add (trace->threads, thread);
  return thread;
}

ZoeStagedThread *
zoe_staging_get_thread (ZoeStaging *trace, ZoeString pid, ZoeString tid)
{
  guint64 tail[2];

  zoe_load_tail (tid.at, tid.size, tail);
  ZoeNamed **recent =
      &trace->recent_threads[(tail[0] + 3 * tail[1]) * ZOE_ODD_BITS >> (64 - ZOE_RECENT_THREAD_BITS)];
  if (G_LIKELY (*recent != NULL && zoe_named_is (*recent, tid, pid)))
    return (*recent)->item;

  ZoeNamed *entry = *recent = zoe_staging_get_name (trace, ZOE_DOMAIN_THREAD, 0, tid, pid);
  if (G_UNLIKELY (entry->item == NULL))
    entry->item = add_thread (trace, zoe_staging_get_process (trace, pid), entry);
  return entry->item;
}

ZoeStagedThread *
zoe_staging_add_companion (ZoeStaging *trace, const ZoeStagedThread *base, guint8 flags)
{
  ZoeStagedThread *thread = add_thread (trace, base->process, base->id);

  thread->base = base;
  thread->flags = flags;
  return thread;
}
