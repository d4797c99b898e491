#include "io/export/formats.h"
#include "store/text.h"

typedef struct {
  const ZoeCapture *capture;
  ZoeTextWriter *text;
  GString *track; /* the first three columns */
  GString *field;
  GStringChunk *fields;
  ZoeFragment *names; /* by site, each made when first needed */
} Table;

static ZoeFragment
quote_name (Table *table, guint32 site)
{
  const ZoeSiteInfo *info = &table->capture->sites[site];
  ZoeFragment *name = &table->names[info->name_id];

  if (name->text == NULL) {
    zoe_append_csv_field (g_string_truncate (table->field, 0), info->name);
    g_string_append_c (table->field, '\n');
    *name = (ZoeFragment){ g_string_chunk_insert (table->fields, table->field->str), table->field->len };
  }
  return *name;
}

static void
write_row (gpointer data, const ZoeEvent *event)
{
  Table *table = data;
  const ZoeZone *zone = &event->zone;
  ZoeFragment *name = &table->names[zone->site];

  if (G_UNLIKELY (name->text == NULL))
    *name = quote_name (table, zone->site);

  char *out = zoe_text_room (table->text, table->track->len + (gsize) 4 * ZOE_NUMBER_ROOM + name->length);
  out = zoe_put_natural (mempcpy (out, table->track->str, table->track->len), event->depth);
  out = zoe_put_integer (zoe_put_text (out, ","), zone->start);
  out = zoe_put_integer (zoe_put_text (out, ","), zone->end - zone->start);
  out = zoe_put_text (out, zone->flags & ZOE_ZONE_UNFINISHED ? ",0," : ",1,");
  table->text->at = zoe_put_fragment (out, *name);
}

void
zoe_write_csv (ZoeSelection *selection, ZoeTextWriter *text)
{
  const ZoeCapture *capture = selection->capture;
  g_autoptr (GString) columns = g_string_new (NULL), field = g_string_new (NULL);
  g_autoptr (GStringChunk) fields = g_string_chunk_new (4096);
  g_autofree ZoeFragment *names = g_new0 (ZoeFragment, capture->n_sites);
  Table table = { capture, text, columns, field, fields, names };

  selection->texts = names;
  zoe_text_add (text, "process,track,kind,depth,start_ns,duration_ns,finished,name\n");
  for (gsize i = 0; i < capture->n_tracks && zoe_selection_goes_on (selection); i++) {
    const ZoeTrack *track = capture->tracks[i];

    if (track->flags & ZOE_TRACK_SAMPLED)
      continue;
    zoe_append_csv_field (g_string_truncate (columns, 0), capture->processes[track->process].name);
    zoe_append_csv_field (g_string_append_c (columns, ','), track->name);
    g_string_append_printf (columns, ",%s,", zoe_track_kind_get_key (track->kind));
    for (guint j = 0; j < track->n_lanes && track->lanes[j].lane < ZOE_LANE_MARKERS; j++)
      zoe_selection_visit_zones (selection, track, track->lanes[j].lane, FALSE, write_row, &table);
  }
}
