/* Makes segments of a run of one track's chunks, on any thread. */
#pragma once

#include "io/decoder.h"
#include "store/shared-array.h"

/* What the tracks of one process share. */
typedef struct {
  ZoeCache *cache;
  ZoeChunkFile *file; /* NULL if segments can never be built again, and so stay in memory */
  const ZoeSharedArray *site_map;
  guint32 process;
  GQueue *runs; /* those of all tracks that are with the workers, oldest first */
} ZoeTrackContext;

typedef struct {
  ZoeTrackContext context;
  GArray *pieces; /* of ZoeTrackPiece */
  ZoeSiteMap map;
  GPtrArray *map_owner;
  GBytes *lanes; /* before it is built, and then after. See zoe_builder_finish() */

  GPtrArray *nodes; /* a segment, or several where some chunks made no sense */
  GArray *open;     /* of ZoeOpening, after the last */
  guint damage;     /* how many chunks were left out */
} ZoeRun;

GArray *zoe_track_pieces_new (void);

/* On the thread that adds sites. It takes its own references. */
ZoeRun *zoe_run_new (const ZoeTrackContext *context, const ZoeTrackPiece *pieces, guint count, GBytes *lanes);
void zoe_run_build (ZoeRun *run);
void zoe_run_free (ZoeRun *run);

/* Gives back the megabytes that are kept for the next run. */
void zoe_run_free_spares (void);

/* A segment in which these zones are unfinished, and end at `now`. */
ZoeNode *zoe_build_open_zones (const ZoeOpening *open, guint32 depth, gint64 now);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeRun, zoe_run_free)
