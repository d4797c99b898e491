#include "render/scene.h"

#include <math.h>

/* Rows past this are not drawn, so that sums of heights stay far inside an int. */
#define LOWEST (G_MAXINT / 4)

ZoeViewport
zoe_scene_get_viewport (const ZoeScene *scene)
{
  int left = scene->style->gutter_width;
  return (ZoeViewport){ scene->span, left, MAX (scene->width - left, 1) };
}

static guint64
count_rows (const ZoeTrack *track)
{
  guint64 rows = 0;
  for (guint i = 0; i < track->n_lanes; i++)
    if (track->lanes[i].lane <= ZOE_LANE_MARKERS)
      rows += track->lanes[i].depths;
  return rows;
}

gboolean
zoe_scene_next_track (const ZoeScene *scene, ZoeTrackBand *band)
{
  const ZoeStyle *style = scene->style;
  int top = band->track ? band->bottom : style->tracks_top - scene->scroll;
  guint64 room = MAX (LOWEST - top - scene->scroll, 0) / style->row_height;

  while (band->next < scene->capture->n_tracks) {
    const ZoeTrack *track = scene->capture->tracks[band->next++];
    guint64 rows = count_rows (track);
    int shown = (int) MIN (rows, room);
    if (shown > 0) {
      int bottom = top + shown * style->row_height + 2 * style->padding;
      *band = (ZoeTrackBand){ track, shown, top, bottom, band->next };
      return TRUE;
    }
  }
  return FALSE;
}

ZoeRowKey
zoe_track_band_get_key (const ZoeTrackBand *band, guint row)
{
  const ZoeLane *lane = band->track->lanes;
  for (; row >= lane->depths; lane++)
    row -= lane->depths;
  return (ZoeRowKey){ lane->lane, row };
}

int
zoe_scene_get_row_top (const ZoeScene *scene, const ZoeTrackBand *band, guint row)
{
  return band->top + scene->style->padding + (int) row * scene->style->row_height;
}

int
zoe_scene_measure_tracks (const ZoeScene *scene)
{
  int height = 0;
  for (ZoeTrackBand band = { 0 }; zoe_scene_next_track (scene, &band);)
    height += band.bottom - band.top;
  return height;
}

gboolean
zoe_scene_find_track (const ZoeScene *scene, int y, ZoeTrackBand *band)
{
  if (y < scene->style->tracks_top)
    return FALSE;
  for (*band = (ZoeTrackBand){ 0 }; zoe_scene_next_track (scene, band);)
    if (y < band->bottom)
      return TRUE;
  return FALSE;
}

gboolean
zoe_scene_pick (const ZoeScene *scene, int x, int y, ZoePick *pick)
{
  ZoeViewport view = zoe_scene_get_viewport (scene);
  ZoeTrackBand band;
  if (x < view.left || !zoe_scene_find_track (scene, y, &band))
    return FALSE;

  int offset = y - zoe_scene_get_row_top (scene, &band, 0);
  guint row = offset / scene->style->row_height;
  if (offset < 0 || row >= band.n_rows)
    return FALSE;

  ZoeRowKey key = zoe_track_band_get_key (&band, row);
  int reach = scene->style->padding + scene->style->hairline;
  pick->track = band.track->id;
  for (int miss = 0; miss <= reach; miss++) {
    ZoeSpan span = { zoe_viewport_time (&view, x - miss), zoe_viewport_time (&view, x + miss + 1) };
    if (zoe_track_find_longest (band.track, key, span, &pick->found))
      return TRUE;
  }
  return FALSE;
}

gboolean
zoe_scene_locate (const ZoeScene *scene, const ZoePick *pick, ZoeBox *box)
{
  const ZoeStyle *style = scene->style;
  ZoeTrackBand band = { 0 };
  do {
    if (!zoe_scene_next_track (scene, &band))
      return FALSE;
  } while (band.track->id != pick->track);

  guint64 row = pick->found.row.depth;
  for (guint i = 0; i < band.track->n_lanes && band.track->lanes[i].lane < pick->found.row.lane; i++)
    row += band.track->lanes[i].depths;
  if (row >= band.n_rows)
    return FALSE;

  ZoeViewport view = zoe_scene_get_viewport (scene);
  int left = (int) lround (zoe_viewport_x (&view, pick->found.zone.start));
  int right = (int) lround (zoe_viewport_x (&view, pick->found.zone.end));
  int top = zoe_scene_get_row_top (scene, &band, row);
  int reach = pick->found.row.lane == ZOE_LANE_MARKERS ? 2 * style->padding : 0;
  *box =
      (ZoeBox){ left - reach, top, MAX (right, left + 1) + reach, top + style->row_height - style->hairline };
  return TRUE;
}

const ZoeTrack *
zoe_pick_get_track (const ZoePick *pick, const ZoeCapture *capture)
{
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (capture->tracks[i]->id == pick->track)
      return capture->tracks[i];
  return NULL;
}
