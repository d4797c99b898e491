#include "io/import/arguments.h"

#include "io/import/number.h"

#define MOST_KEYS (ZOE_MAX_SITES / 2)

static inline __attribute__ ((always_inline)) ZoeDetail
read_argument (ZoeJson *json, const ZoeValue *value)
{
  ZoeString text = zoe_json_text (json, value);
  ZoeDetail detail = { ZOE_DETAIL_INT };

  if (value->type == ZOE_JSON_INTEGER && text.size <= 16 && *text.at >= '0')
    return (ZoeDetail){ ZOE_DETAIL_INT, .integer = (gint64) zoe_read_digits (text.at, (guint) text.size) };
  if (value->type == ZOE_JSON_INTEGER && zoe_parse_integer (text, &detail.integer))
    return detail;
  if (value->type == ZOE_JSON_STRING)
    return (ZoeDetail){ ZOE_DETAIL_TEXT, .natural = text.size, text.at };
  if (value->type == ZOE_JSON_TRUE || value->type == ZOE_JSON_FALSE)
    return (ZoeDetail){ ZOE_DETAIL_BOOL, .natural = value->type == ZOE_JSON_TRUE };
  if (value->type == ZOE_JSON_INTEGER && zoe_parse_natural (text, &detail.natural))
    return (ZoeDetail){ ZOE_DETAIL_UINT, .natural = detail.natural };
  if (value->type == ZOE_JSON_REAL && zoe_parse_real (text, &detail.real))
    return (ZoeDetail){ ZOE_DETAIL_DOUBLE, .real = detail.real };
  if (value->type == ZOE_JSON_NULL)
    text = ZOE_LITERAL ("null");

  gboolean is_strict = value->type != ZOE_JSON_INTEGER || g_ascii_digit_value (text.at[*text.at == '-']) > 0;
  return (ZoeDetail){ is_strict ? ZOE_DETAIL_JSON : ZOE_DETAIL_TEXT, .natural = text.size, text.at };
}

ZoeDetail
zoe_argument_read (ZoeJson *json, const ZoeValue *value)
{
  return read_argument (json, value);
}

guint32
zoe_process_get_key (ZoeStaging *trace, ZoeStagedProcess *process, ZoeString key)
{
  ZoeNamed *name = zoe_staging_get_name (trace, ZOE_DOMAIN_KEY, process->index, key, ZOE_LITERAL (""));

  if (G_LIKELY (name->site != 0))
    return name->site;
  if (process->keys == NULL)
    process->keys = g_ptr_array_new ();
  if (process->keys->len == MOST_KEYS) {
    zoe_note_repair (trace, ZOE_REPAIR_MANY_NAMES, trace->json.line);
    return ZOE_FIRST_SITE + MOST_KEYS - 1;
  }
  if (key.size > ZOE_MAX_TEXT)
    zoe_note_repair (trace, ZOE_REPAIR_LONG_NAME, trace->json.line);
  name->site = ZOE_FIRST_SITE + process->keys->len;
  g_ptr_array_add (process->keys, process->keys->len < MOST_KEYS - 1
                                      ? name
                                      : zoe_staging_get_name (trace, ZOE_DOMAIN_KEY, G_MAXUINT32,
                                                              ZOE_LITERAL ("(unknown)"), ZOE_LITERAL ("")));
  return name->site;
}

static void
add_argument (ZoePacking *packing, ZoeStagedProcess *process, ZoeString key, const ZoeValue *value)
{
  ZoeDetail detail = zoe_argument_read (&packing->trace->json, value);

  detail.key = zoe_process_get_key (packing->trace, process, key);
  zoe_packing_add (packing, &detail);
}

static inline gboolean
is_key (const ZoeStagedProcess *process, guint32 site, ZoeString key)
{
  if (process->keys == NULL || site - ZOE_FIRST_SITE >= process->keys->len)
    return FALSE;

  const ZoeNamed *name = process->keys->pdata[site - ZOE_FIRST_SITE];
  return name->sizes[0] == key.size && zoe_is_same_padded (name->text, key);
}

/* Events of one name mostly have the same keys in the same order, so each is first compared with a guess. */
static void
add_members (ZoePacking *packing, ZoeStagedProcess *process, const ZoeMembers *members, guint32 *guess)
{
  ZoeStaging *trace = packing->trace;

  for (const ZoeMember *member = members->items; member < members->items + members->count; member++) {
    ZoeString key = zoe_json_text (&trace->json, &member->key);
    ZoeDetail detail = read_argument (&trace->json, &member->value);

    if (!is_key (process, *guess, key))
      *guess = zoe_process_get_key (trace, process, key);
    detail.key = *guess;
    guess = &((ZoeNamed *) process->keys->pdata[detail.key - ZOE_FIRST_SITE])->next_key;
    zoe_packing_add (packing, &detail);
  }
}

guint32
zoe_stash_arguments (ZoeStaging *trace, const ZoeRawEvent *event, ZoePlace *place, ZoeStagedProcess *process,
                     ZoeStash *stash)
{
  const ZoeValue *odd = zoe_event_get (event, ZOE_FIELD_ARGS),
                 *length = zoe_event_get (event, ZOE_FIELD_LENGTH);
  const ZoeValue *thread_length = zoe_event_get (event, ZOE_FIELD_THREAD_LENGTH);
  ZoePacking packing = zoe_packing_start (trace);

  packing.has_lost = event->has_lost_members;
  add_members (&packing, process, &event->arguments, &place->first_key);
  if (event->others.count > 0)
    add_members (&packing, process, &event->others, &(guint32){ 0 });
  if (G_UNLIKELY (odd->size > 0) && !(odd->type == ZOE_JSON_ARRAY && odd->size == 2))
    add_argument (&packing, process, ZOE_LITERAL ("args"), odd);
  if (thread_length->size > 1 || *thread_length->at > '0') {
    ZoeDetail detail = read_argument (&trace->json, thread_length);

    if (G_UNLIKELY (process->thread_length_key == 0))
      process->thread_length_key = zoe_process_get_key (trace, process, ZOE_LITERAL ("tdur"));
    detail.key = process->thread_length_key;
    zoe_packing_add (&packing, &detail);
  }
  if (G_UNLIKELY (*length->at == '-'))
    add_argument (&packing, process, ZOE_LITERAL ("negative dur"), length);
  if (G_UNLIKELY (place->step != 0 || place->role == ZOE_ROLE_STEP))
    zoe_packing_add (&packing, &(ZoeDetail){ ZOE_DETAIL_UINT,
                                             zoe_process_get_key (trace, process, ZOE_LITERAL ("step")),
                                             .natural = place->step });
  return zoe_stash_put (&trace->shelf, stash, zoe_packing_finish (&packing, event->line));
}

guint32
zoe_merge_arguments (ZoeStaging *trace, ZoeStash *stash, guint32 first, ZoeStagedProcess *first_process,
                     guint32 second, const ZoeStagedProcess *second_process)
{
  if (second == 0 || (first == 0 && first_process == second_process))
    return second != 0 ? second : first;

  g_autoptr (GHashTable) replaced = g_hash_table_new (NULL, NULL);
  ZoePacking packing = zoe_packing_start (trace);
  ZoeDetail detail;

  for (ZoeBytes details = zoe_stash_get (&trace->shelf, stash, second); zoe_detail_get (&details, &detail);) {
    detail.key = zoe_process_get_key (
        trace, first_process, zoe_named_text (second_process->keys->pdata[detail.key - ZOE_FIRST_SITE]));
    g_hash_table_add (replaced, GUINT_TO_POINTER (detail.key));
    zoe_packing_add (&packing, &detail);
  }

  /* They are shown in the order in which they were given. */
  gsize size = (gsize) (packing.out - trace->details);
  g_autofree guint8 *later = g_memdup2 (trace->details, size + 1);
  packing.out = trace->details;
  for (ZoeBytes details = zoe_stash_get (&trace->shelf, stash, first); zoe_detail_get (&details, &detail);)
    if (!g_hash_table_contains (replaced, GUINT_TO_POINTER (detail.key)))
      zoe_packing_add (&packing, &detail);
  for (ZoeBytes details = zoe_bytes (later, size); zoe_detail_get (&details, &detail);)
    zoe_packing_add (&packing, &detail);
  return zoe_stash_put (&trace->shelf, stash, zoe_packing_finish (&packing, 0));
}
