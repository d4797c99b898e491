#include "analysis/typical.h"

#include "analysis/explain.h"
#include "store/spans.h"

#define NEIGHBOURS 32

typedef struct {
  gint64 length;
  gsize index;
} Neighbour;

gboolean
zoe_frame_is_whole (const ZoeCapture *capture, gsize frame)
{
  const ZoeFrame *it = &capture->frames[frame];

  return frame < capture->n_settled_frames && it->cpu_off == ZOE_OFF_NEVER &&
         !zoe_capture_touches_gap (capture, it->start, it->end);
}

GArray *
zoe_list_typical_frames (const ZoeCapture *capture, gsize frame)
{
  GArray *typical = g_array_new (FALSE, FALSE, sizeof (gsize));
  Neighbour near[NEIGHBOURS + 1];
  guint count = 0;

  for (gsize distance = 1; count < NEIGHBOURS && (distance <= frame || frame + distance < capture->n_frames);
       distance++)
    for (gsize index = frame - distance, side = 0; side < 2; side++, index = frame + distance)
      if (index < capture->n_frames && zoe_frame_is_whole (capture, index))
        near[count++] = (Neighbour){ zoe_frame_length (&capture->frames[index]), index };

  g_qsort_with_data (near, (gint) count, sizeof *near, (GCompareDataFunc) (GCallback) zoe_compare_starts,
                     NULL);
  for (guint i = count / 4; i < count - (count + 2) / 4; i++)
    g_array_append_val (typical, near[i].index);
  return typical;
}

gboolean
zoe_find_slowest_frame (const ZoeCapture *capture, ZoeSpan range, gsize *frame, GError **error)
{
  gint64 longest = -1;

  for (gsize i = zoe_capture_find_frame (capture, range.start);
       i < capture->n_frames && capture->frames[i].end <= range.end; i++) {
    if (capture->frames[i].start >= range.start && zoe_frame_length (&capture->frames[i]) > longest &&
        zoe_frame_is_whole (capture, i)) {
      longest = zoe_frame_length (&capture->frames[i]);
      *frame = i;
    }
  }
  if (longest < 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         capture->n_frames == 0
                             ? "The capture has no frames. Choose a zone or a marker to stand for them"
                             : "There is no frame here that has all its zones");
  return longest >= 0;
}

gboolean
zoe_find_numbered_frame (const ZoeCapture *capture, guint64 number, gsize *frame, GError **error)
{
  ZoeSpan range;

  if (!zoe_range_of_frames (capture, number, number, &range, error))
    return FALSE;
  for (*frame = zoe_capture_find_frame (capture, range.start - 1); capture->frames[*frame].number != number;)
    ++*frame;
  return TRUE;
}
