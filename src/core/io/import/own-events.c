/* The zones and instants of Zoetrope's own export. */
#include "io/import/arguments.h"
#include "io/import/own-private.h"

#define ZONE_FLAGS (ZOE_END_UNFINISHED | ZOE_END_MOVED | ZOE_END_SUSPENDED)

typedef struct {
  ZoeRecord record;
  guint details; /* where they start */
} OpenZone;

void
zoe_own_start_events (ZoeOwnTrace *own)
{
  own->open = g_array_new (FALSE, FALSE, sizeof (OpenZone));
  own->open_details = g_byte_array_sized_new (256);
}

/* By the letter after its z. */
static const ZoeValue *
find_hint (const ZoeRawEvent *event, char letter)
{
  for (const ZoeMember *member = event->others.items; member < event->others.items + event->others.count;
       member++)
    if (member->key.size == 2 && member->key.at[0] == 'z' && member->key.at[1] == letter)
      return &member->value;
  return &zoe_absent_value;
}

static inline gint64
read_hint (ZoeOwnTrace *own, const ZoeRawEvent *event, char letter)
{
  const ZoeValue *value = find_hint (event, letter);
  return value->type != ZOE_JSON_ABSENT ? zoe_own_read_integer (own, value) : 0;
}

static guint32
get_text_site (const ZoeSites *sites, const ZoeValue *value)
{
  return zoe_sites_get_text (sites,
                             zoe_staging_get_text (sites->trace, zoe_json_text (&sites->trace->json, value)));
}

static guint32
get_site (ZoeOwnTrace *own, const ZoeRawEvent *event, const ZoeSites *sites)
{
  gint64 id = read_hint (own, event, 's');
  ZoeOwnSite *site = id != 0 ? g_hash_table_lookup (own->sites_by_id, GSIZE_TO_POINTER (id)) : NULL;

  if (site == NULL)
    return get_text_site (sites, zoe_event_get (event, ZOE_FIELD_NAME));
  if (site->site_owner != sites->owner) {
    site->traits.function = site->function != NULL ? zoe_sites_get_text (sites, site->function) : 0;
    site->traits.category = site->category != NULL ? zoe_sites_get_text (sites, site->category) : 0;
    site->site = zoe_sites_add_place (sites, site->name, site->file, site->line, &site->traits);
    site->site_owner = sites->owner;
  }
  return site->site;
}

static gboolean
read_exact_value (ZoeOwnTrace *own, const ZoeValue *value, ZoeDetail *detail)
{
  ZoeString text = zoe_json_text (&own->trace->json, value);
  const ZoeOwnThread *thread;

  switch (detail->kind & ZOE_FORM_MASK) {
  case ZOE_FORM_INTEGER:
    return zoe_parse_integer (zoe_id_text (own->trace, value), &detail->integer);
  case ZOE_FORM_REAL:
    return zoe_parse_real (text, &detail->real);
  case ZOE_FORM_TRACK:
    thread = zoe_own_find_thread (own, zoe_own_read_integer (own, value));
    detail->natural = thread != NULL ? zoe_track_key (thread->process->id, thread->tid) : 0;
    return TRUE;
  case ZOE_FORM_TEXT:
    detail->natural = text.size;
    detail->text = text.at;
    return TRUE;
  default:
    return zoe_parse_natural (zoe_id_text (own->trace, value), &detail->natural);
  }
}

static ZoeBytes
read_details (ZoeOwnTrace *own, const ZoeRawEvent *event, const ZoeSites *sites, gboolean has_arguments)
{
  ZoePacking packing = zoe_packing_start (own->trace);
  ZoeValue exact = *find_hint (event, 'x');

  for (guint i = 0; has_arguments && exact.type == ZOE_JSON_ABSENT && i < event->arguments.count; i++) {
    ZoeDetail detail = zoe_argument_read (&own->trace->json, &event->arguments.items[i].value);

    detail.key = get_text_site (sites, &event->arguments.items[i].key);
    zoe_packing_add (&packing, &detail);
    packing.has_lost |= event->has_lost_members;
  }
  for (ZoeValue kind, key, value; zoe_json_next (&exact, NULL, &kind) && zoe_json_next (&exact, NULL, &key) &&
                                  zoe_json_next (&exact, NULL, &value);) {
    ZoeDetail detail = { (guint8) zoe_own_read_integer (own, &kind),
                         key.type == ZOE_JSON_STRING ? get_text_site (sites, &key) : 0 };

    if (read_exact_value (own, &value, &detail))
      zoe_packing_add (&packing, &detail);
  }
  return zoe_packing_finish (&packing, event->line);
}

static gboolean
is_stacked (const ZoeOwnThread *lane)
{
  return lane->track == lane && lane->kind == ZOE_TRACK_CPU;
}

/* G_MAXINT64 where nothing is open. */
static gint64
innermost_end (const ZoeOwnTrace *own)
{
  const OpenZone *zone = own->depth > 0 ? &g_array_index (own->open, OpenZone, own->depth - 1) : NULL;
  return zone != NULL ? zone->record.time + zone->record.length : G_MAXINT64;
}

void
zoe_own_close_zones (ZoeOwnTrace *own, guint depth)
{
  for (; own->depth > depth; own->depth--) {
    const OpenZone *zone = &g_array_index (own->open, OpenZone, own->depth - 1);
    ZoeComposer *composer = own->lane->track->process->sites.composer;
    ZoeBytes details =
        zoe_bytes (own->open_details->data + zone->details, own->open_details->len - zone->details);

    if (is_stacked (own->lane))
      zoe_composer_end (composer, own->stacked_until = innermost_end (own), zone->record.flags, details);
    else
      zoe_composer_add_record (composer, &zone->record, details);
    if (zoe_bytes_remain (&details))
      g_byte_array_set_size (own->open_details, zone->details);
  }
}

static void
add_zone (ZoeOwnTrace *own, const ZoeRawEvent *event, const ZoeOwnThread *lane, ZoeRecord record)
{
  const ZoeSites *sites = &lane->track->process->sites;

  if (lane != own->lane || find_hint (event, 'd')->type != ZOE_JSON_ABSENT)
    zoe_own_close_zones (own, lane == own->lane ? (guint) read_hint (own, event, 'd') : 0);
  else
    while (innermost_end (own) <= record.time)
      zoe_own_close_zones (own, own->depth - 1);
  own->lane = lane;

  ZoeBytes details = event->arguments.count + event->others.count > 0 ? read_details (own, event, sites, TRUE)
                                                                      : ZOE_NO_DETAILS;
  record.kind = ZOE_RECORD_ZONE;
  record.flags &= ZONE_FLAGS;
  if (record.time + record.length > innermost_end (own) ||
      (is_stacked (lane) && (record.time < own->stacked_until || own->depth == ZOE_MAX_DEPTH))) {
    zoe_note_repair (own->trace, ZOE_REPAIR_OVERLAP, event->line);
    zoe_composer_add_record (sites->composer, &record, details);
    return;
  }

  record.depth = own->depth++;
  if (own->depth > own->open->len)
    g_array_set_size (own->open, own->depth);
  g_array_index (own->open, OpenZone, record.depth) = (OpenZone){ record, own->open_details->len };
  if (zoe_bytes_remain (&details))
    g_byte_array_append (own->open_details, details.at, (guint) zoe_bytes_size (details));
  if (is_stacked (lane))
    zoe_composer_begin (sites->composer, record.site, own->stacked_until = record.time);
}

static gboolean
add_instant (ZoeOwnTrace *own, const ZoeRawEvent *event, char phase, const ZoeSites *sites, ZoeRecord record)
{
  gint64 kind = read_hint (own, event, 'k');
  double total;

  if (phase == 'C') {
    if (!zoe_parse_real (zoe_json_text (&own->trace->json, zoe_members_find (&event->arguments, "value")),
                         &total))
      return FALSE;
    record.kind = record.flags != 0 ? ZOE_RECORD_COUNTER_ADD : ZOE_RECORD_COUNTER_SET;
    record.flags = 0;
    memcpy (&record.value, &total, sizeof total);
  } else {
    record.kind = phase == 's'                                            ? ZOE_RECORD_FLOW
                  : kind == ZOE_RECORD_MESSAGE || kind == ZOE_RECORD_NODE ? (guint8) kind
                                                                          : ZOE_RECORD_MARKER;
  }
  zoe_own_close_zones (own, 0);
  zoe_composer_add_record (sites->composer, &record, read_details (own, event, sites, phase != 'C'));
  return TRUE;
}

static gboolean
read_span (ZoeOwnTrace *own, const ZoeRawEvent *event, gboolean has_length, ZoeSpan *span)
{
  ZoeExactTime time, length = { 0 };

  if (zoe_parse_time (zoe_field_text (own->trace, event, ZOE_FIELD_TIME), &time) != ZOE_TIME_READ ||
      (has_length &&
       zoe_parse_time (zoe_field_text (own->trace, event, ZOE_FIELD_LENGTH), &length) != ZOE_TIME_READ) ||
      !zoe_time_in_range (span->start = own->trace->origin + zoe_time_round (time)))
    return FALSE;
  span->end = span->start + zoe_time_round (length);
  return span->end >= span->start && zoe_time_in_range (span->end);
}

static gboolean
add_timed (ZoeOwnTrace *own, const ZoeRawEvent *event, char phase)
{
  gboolean is_zone = phase == 'X' || phase == 'b' || phase == 'M';
  ZoeOwnThread *thread = zoe_own_find_thread (
      own, zoe_own_read_integer (own, phase == 's' ? find_hint (event, 't')
                                                   : zoe_event_get (event, ZOE_FIELD_TID)));
  ZoeSpan span;

  if (thread == NULL || !read_span (own, event, is_zone || phase == 's', &span))
    return FALSE;
  if (thread->track == NULL)
    return phase == 'X' && zoe_own_add_frame (own, event, thread, span);
  if (!zoe_own_reach_track (own, thread->track))
    return FALSE;

  const ZoeSites *sites = &thread->track->process->sites;
  ZoeRecord record = { 0,
                       (guint8) read_hint (own, event, 'f'),
                       get_site (own, event, sites),
                       0,
                       span.start,
                       span.end - span.start,
                       read_hint (own, event, 'v') };
  if (!is_zone)
    return (phase == 'i' || phase == 'C' || phase == 's') && add_instant (own, event, phase, sites, record);
  add_zone (own, event, thread, record);
  return TRUE;
}

void
zoe_own_add_event (ZoeStaging *trace, const ZoeRawEvent *event)
{
  char phase = *zoe_field_text (trace, event, ZOE_FIELD_PHASE).at;
  ZoeString name = zoe_field_text (trace, event, ZOE_FIELD_NAME);

  /* An async span's begin and a flow's start say it all. */
  if (phase != 'e' && phase != 'f' &&
      !(phase == 'M' && !zoe_string_is (name, "zoetrope_holder")
            ? zoe_own_add_metadata (trace->own, event, name)
            : add_timed (trace->own, event, phase)))
    zoe_note_repair (trace, ZOE_REPAIR_EDITED, event->line);
}
