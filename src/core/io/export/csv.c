#include "io/export/formats.h"
#include "store/text.h"

typedef struct {
  const ZoeCapture *capture;
  ZoeTextWriter *text;
  GString *track; /* the first three columns */
  GString *field;
  GStringChunk *fields;
  const char **names; /* by name id, each made when first needed */
} Table;

static void
write_row (gpointer data, const ZoeEvent *event)
{
  Table *table = data;
  const ZoeZone *zone = &event->zone;
  const ZoeSiteInfo *site = &table->capture->sites[zone->site];
  const char **name = &table->names[site->name_id];

  if (*name == NULL) {
    zoe_append_csv_field (g_string_truncate (table->field, 0), site->name);
    *name = g_string_chunk_insert (table->fields, g_string_append_c (table->field, '\n')->str);
  }

  char *out = zoe_text_room (table->text, table->track->len + (gsize) 4 * ZOE_NUMBER_ROOM);
  out = zoe_put_natural (mempcpy (out, table->track->str, table->track->len), event->depth);
  out = zoe_put_integer (zoe_put_text (out, ","), zone->start);
  out = zoe_put_integer (zoe_put_text (out, ","), zone->end - zone->start);
  table->text->at = zoe_put_text (out, zone->flags & ZOE_ZONE_UNFINISHED ? ",0," : ",1,");
  zoe_text_add (table->text, *name);
}

void
zoe_write_csv (ZoeSelection *selection, ZoeTextWriter *text)
{
  const ZoeCapture *capture = selection->capture;
  g_autoptr (GString) columns = g_string_new (NULL), field = g_string_new (NULL);
  g_autoptr (GStringChunk) fields = g_string_chunk_new (4096);
  g_autofree const char **names = g_new0 (const char *, capture->n_sites);
  Table table = { capture, text, columns, field, fields, names };

  zoe_text_add (text, "process,track,kind,depth,start_ns,duration_ns,finished,name\n");
  for (gsize i = 0; i < capture->n_tracks && zoe_selection_goes_on (selection); i++) {
    const ZoeTrack *track = capture->tracks[i];

    if (track->flags & ZOE_TRACK_SAMPLED)
      continue;
    zoe_append_csv_field (g_string_truncate (columns, 0), capture->processes[track->process].name);
    zoe_append_csv_field (g_string_append_c (columns, ','), track->name);
    g_string_append_printf (columns, ",%s,", zoe_track_kind_word (track->kind));
    for (guint j = 0; j < track->n_lanes && track->lanes[j].lane < ZOE_LANE_MARKERS; j++)
      zoe_selection_visit_zones (selection, track, track->lanes[j].lane, FALSE, write_row, &table);
  }
}
