#include "render/scene.h"

#include "render/arrows.h"
#include "store/spans.h"

#include <math.h>

#define MOST_MESSAGES 4096 /* that a pick looks through */

int
zoe_hit_compare (gconstpointer a, gconstpointer b)
{
  const ZoeHit *left = a, *right = b;
  if (left->track != right->track)
    return ZOE_COMPARE (left->track, right->track);

  int rows = zoe_row_key_compare (left->row, right->row);
  return rows ? rows : ZOE_COMPARE (left->start, right->start);
}

gboolean
zoe_highlight_dims (const ZoeHighlight *highlight, guint32 site)
{
  gsize count = 0;
  const guint8 *matches = highlight ? g_bytes_get_data (highlight->sites, &count) : NULL;
  return highlight && (site >= count || !matches[site]);
}

ZoeViewport
zoe_scene_get_viewport (const ZoeScene *scene)
{
  int left = scene->style->gutter_width;
  return (ZoeViewport){ scene->span, left, MAX (scene->width - left, 1) };
}

int
zoe_scene_get_scrolling_top (const ZoeScene *scene)
{
  int top = scene->style->tracks_top, pinned = scene->layout->pinned_height;
  return top + (pinned <= (scene->height - top) / 3 * 2 ? pinned : 0);
}

gboolean
zoe_scene_holds_still (const ZoeScene *scene, const ZoeBand *band)
{
  return scene->style->tracks_top + band->bottom <= zoe_scene_get_scrolling_top (scene);
}

ZoeBox
zoe_scene_get_band_box (const ZoeScene *scene, const ZoeBand *band)
{
  int origin = scene->style->tracks_top - (zoe_scene_holds_still (scene, band) ? 0 : scene->scroll);
  return (ZoeBox){ 0, origin + band->top, scene->width, origin + band->bottom };
}

int
zoe_scene_get_row_top (const ZoeScene *scene, const ZoeBand *band, guint row)
{
  return zoe_scene_get_band_box (scene, band).top + scene->style->padding +
         (int) row * scene->style->row_height;
}

const ZoeBand *
zoe_scene_find_band (const ZoeScene *scene, int y)
{
  int offset = y - scene->style->tracks_top + (y < zoe_scene_get_scrolling_top (scene) ? 0 : scene->scroll);
  guint index = zoe_layout_search (scene->layout, offset);
  return y >= scene->style->tracks_top && index < scene->layout->n_bands ? &scene->layout->bands[index]
                                                                         : NULL;
}

static gboolean
pick_note (const ZoeScene *scene, ZoeSpan span, ZoePick *pick)
{
  for (guint i = scene->layout->notes->len; i-- > 0;) {
    ZoeSpan noted = g_array_index (scene->layout->notes, ZoeNote, i).span;
    if (noted.start <= span.end && noted.end >= span.start) {
      *pick = zoe_pick_for_span (ZOE_PICK_NOTE, noted);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
pick_set_frame (const ZoeScene *scene, guint index, ZoeSpan span, ZoePick *pick)
{
  const ZoeFrameSet *set = &scene->capture->frame_sets[index];
  gsize frame = zoe_spans_find (set->frames, set->n_frames, sizeof (ZoeFrame), span.start);
  if (frame == set->n_frames || set->frames[frame].start > span.end)
    return FALSE;

  *pick = zoe_pick_for_set_frame (scene->capture, index, frame);
  return TRUE;
}

/* Of messages it is the gravest, as it is the one that is drawn. */
static gboolean
pick_event (const ZoeTrack *track, ZoeRowKey key, ZoeSpan span, ZoeFound *found)
{
  if (!zoe_track_find_prominent (track, key, span, found))
    return FALSE;

  ZoeFound next = *found;
  for (int i = 0;
       key.lane == ZOE_LANE_MESSAGES && i < MOST_MESSAGES &&
       zoe_track_find_relative (track, &next, ZOE_RELATIVE_NEXT, &next) && next.zone.start <= span.end;
       i++)
    if (next.zone.value > found->zone.value)
      *found = next;
  return TRUE;
}

gboolean
zoe_scene_pick_in_row (const ZoeScene *scene, const ZoeBand *band, guint row, ZoeSpan span, ZoePick *pick)
{
  *pick = (ZoePick){ band->track ? band->track->id : 0 };
  switch (band->kind) {
  case ZOE_BAND_NOTES:
    return pick_note (scene, span, pick);
  case ZOE_BAND_FRAME_SET:
    return pick_set_frame (scene, band->index, span, pick);
  case ZOE_BAND_TRACK:
    return pick_event (band->track, zoe_band_get_key (band, row), span, &pick->found);
  case ZOE_BAND_COUNTER:
    return zoe_track_find_sample (band->track, band->index, span.end, &pick->found);
  default:
    return FALSE;
  }
}

static ZoeSpan
span_around (const ZoeViewport *view, int x, int miss)
{
  return (ZoeSpan){ zoe_viewport_time (view, x - miss), zoe_viewport_time (view, x + miss + 1) };
}

static gboolean
pick_in_band (const ZoeScene *scene, int x, int y, ZoePick *pick)
{
  const ZoeBand *band = zoe_scene_find_band (scene, y);
  int offset = band ? y - zoe_scene_get_row_top (scene, band, 0) : -1;
  guint row = offset / scene->style->row_height;
  if (offset < 0 || row >= band->n_rows)
    return FALSE;

  ZoeViewport view = zoe_scene_get_viewport (scene);
  for (int miss = 0; miss <= scene->style->padding + scene->style->hairline; miss++)
    if (zoe_scene_pick_in_row (scene, band, row, span_around (&view, x, miss), pick))
      return TRUE;
  return FALSE;
}

static gboolean
pick_gap (const ZoeCapture *capture, ZoeSpan span, ZoePick *pick)
{
  if (!zoe_capture_touches_gap (capture, span.start, span.end))
    return FALSE;

  gsize gap = zoe_spans_find (capture->gaps, capture->n_gaps, sizeof (ZoeSpan), span.start);
  *pick = zoe_pick_for_span (ZOE_PICK_GAP, capture->gaps[gap]);
  return TRUE;
}

/* Zones come before the arrows that cross them, which can be picked anywhere else along their way. */
gboolean
zoe_scene_pick (const ZoeScene *scene, int x, int y, ZoePick *pick)
{
  ZoeViewport view = zoe_scene_get_viewport (scene);
  return x >= view.left && y >= scene->style->tracks_top &&
         (pick_in_band (scene, x, y, pick) || zoe_arrows_pick (scene, x, y, pick) ||
          pick_gap (scene->capture, span_around (&view, x, 0), pick));
}

gboolean
zoe_scene_locate (const ZoeScene *scene, const ZoePick *pick, ZoeBox *box)
{
  const ZoeStyle *style = scene->style;
  ZoeViewport view = zoe_scene_get_viewport (scene);
  int left = (int) lround (zoe_viewport_x (&view, pick->found.zone.start));
  int right = (int) lround (zoe_viewport_x (&view, pick->found.zone.end));
  *box = (ZoeBox){ left, style->tracks_top, MAX (right, left + 1), scene->height };

  const ZoeBand *band = zoe_layout_find_pick (scene->layout, pick);
  if (!band)
    return pick->kind == ZOE_PICK_GAP;

  guint64 row = band->kind == ZOE_BAND_TRACK ? zoe_band_get_row (band, pick->found.row) : 0;
  if (row >= band->n_rows)
    return FALSE;

  int reach =
      band->kind == ZOE_BAND_TRACK && !zoe_pick_is_zone (pick) ? style->padding + 2 * style->hairline : 0;
  *box =
      (ZoeBox){ box->left - reach, zoe_scene_get_row_top (scene, band, row), box->right + reach,
                zoe_scene_get_row_top (scene, band, band->kind == ZOE_BAND_COUNTER ? band->n_rows : row + 1) -
                    style->hairline };
  return TRUE;
}
