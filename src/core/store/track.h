/* A thread, a GPU queue or the like, as it was at one moment. It is immutable, so any thread may read it. */
#pragma once

#include "store/zone.h"
#include "wire/site.h"

typedef struct _ZoeNode ZoeNode;
typedef struct _ZoeSegment ZoeSegment;

typedef enum {
  ZOE_TRACK_CPU,
  ZOE_TRACK_GPU,
  ZOE_TRACK_ASYNC,  /* the async spans of one name */
  ZOE_TRACK_SHARED, /* a process's counters, flows, and markers that are on no thread. It has no zones */
} ZoeTrackKind;

/* The time that puts a zone in a frame: when it was issued to a GPU, or else its last nanosecond. */
static inline gint64
zoe_zone_charged_at (const ZoeZone *zone, ZoeTrackKind kind)
{
  return kind == ZOE_TRACK_GPU ? zone->start - zone->value : MAX (zone->start, zone->end - 1);
}

typedef struct {
  guint32 lane;
  guint32 depths; /* its rows are depths 0 to this less one */
} ZoeLane;

typedef struct {
  guint id; /* from 0; the same in every snapshot of a capture */
  ZoeTrackKind kind;
  guint process; /* an index into the capture's */
  guint32 system_id;
  char *name;
  guint64 key;   /* what details and frames call it */
  guint32 group; /* the site that names the thread's group, or 0 */
  guint flags;   /* ZOE_TRACK_INVENTED and ZOE_TRACK_SAMPLED */
  guint64 zones;

  ZoeLane *lanes; /* those that have zones, in order, so instants come last */
  guint n_lanes;

  ZoeNode **nodes; /* the roots of its summary trees, oldest first */
  guint n_nodes;
} ZoeTrack;

/* As JSON and CSV give it. */
static inline const char *
zoe_track_kind_get_key (ZoeTrackKind kind)
{
  static const char *const keys[] = { "cpu", "gpu", "async", "shared" };
  return keys[kind];
}

/* For a table by pointers to tracks' keys. g_int64_hash() may read only the half that processes have in
 * common. */
static inline guint
zoe_track_key_hash (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * 0x9e3779b97f4a7c15 >> 32);
}

/* Copies `description` up to `zones`, takes a reference to each node, and works out the rest. */
ZoeTrack *zoe_track_new (const ZoeTrack *description, ZoeNode *const *nodes, guint n_nodes);
ZoeTrack *zoe_track_ref (ZoeTrack *track);
void zoe_track_unref (ZoeTrack *track);

/* Those that may have zones charged within the span, or all if it is NULL. Oldest first. They live as long as
 * the track. */
GPtrArray *zoe_track_list_segments (const ZoeTrack *track, const ZoeSpan *charged);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeTrack, zoe_track_unref)
