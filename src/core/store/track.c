#include "store/track.h"

#include "store/node.h"

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  const ZoeLane *left = a, *right = b;
  return zoe_row_key_compare ((ZoeRowKey){ left->lane, left->depths },
                              (ZoeRowKey){ right->lane, right->depths });
}

static void
find_lanes (ZoeTrack *track)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (ZoeLane));

  for (guint i = 0; i < track->n_nodes; i++) {
    const ZoeNode *node = track->nodes[i];
    for (guint r = 0; r < node->n_rows; r++) {
      ZoeLane lane = { node->rows[r].key.lane, node->rows[r].key.depth + 1 };
      if (r + 1 == node->n_rows || node->rows[r + 1].key.lane != lane.lane)
        g_array_append_val (lanes, lane);
    }
  }
  g_array_sort (lanes, compare_lanes);

  guint count = lanes->len;
  track->lanes = (ZoeLane *) g_array_free (lanes, FALSE);
  track->n_lanes = 0;
  for (guint i = 0; i < count; i++)
    if (i + 1 == count || track->lanes[i + 1].lane != track->lanes[i].lane)
      track->lanes[track->n_lanes++] = track->lanes[i];
}

ZoeTrack *
zoe_track_new (const ZoeTrack *description, ZoeNode *const *nodes, guint n_nodes)
{
  ZoeTrack *track = g_atomic_rc_box_new (ZoeTrack);

  *track = *description;
  track->name = g_strdup (description->name);
  track->zones = 0;
  track->nodes = g_new (ZoeNode *, n_nodes);
  track->n_nodes = n_nodes;
  for (guint i = 0; i < n_nodes; i++) {
    track->nodes[i] = zoe_node_ref (nodes[i]);
    track->zones += nodes[i]->zones;
  }
  find_lanes (track);
  return track;
}

ZoeTrack *
zoe_track_ref (ZoeTrack *track)
{
  return g_atomic_rc_box_acquire (track);
}

static void
clear_track (gpointer data)
{
  ZoeTrack *track = data;

  for (guint i = 0; i < track->n_nodes; i++)
    zoe_node_unref (track->nodes[i]);
  g_free (track->nodes);
  g_free (track->lanes);
  g_free (track->name);
}

void
zoe_track_unref (ZoeTrack *track)
{
  g_atomic_rc_box_release_full (track, clear_track);
}

static void
list_segments (ZoeNode *const *nodes, guint count, const ZoeSpan *charged, GPtrArray *segments)
{
  for (guint i = 0; i < count; i++) {
    if (charged != NULL && (nodes[i]->charged.end < charged->start || nodes[i]->charged.start > charged->end))
      continue;
    if (nodes[i]->height == 0)
      g_ptr_array_add (segments, nodes[i]);
    else
      list_segments (nodes[i]->children, ZOE_GROUP_SIZE, charged, segments);
  }
}

GPtrArray *
zoe_track_list_segments (const ZoeTrack *track, const ZoeSpan *charged)
{
  GPtrArray *segments = g_ptr_array_new ();
  list_segments (track->nodes, track->n_nodes, charged, segments);
  return segments;
}
