/* What a loader learns from chunks, and snapshot.c turns into a capture. */
#pragma once

#include "io/expander.h"
#include "io/loader.h"
#include "io/track-loader.h"
#include "store/fact-table.h"
#include "store/frame-log.h"
#include "store/gpu-log.h"
#include "store/site-table.h"
#include "store/wait-log.h"

typedef struct {
  guint index;
  guint32 id;
  ZoeSharedArray site_map; /* of guint32 */
  GHashTable *tracks;      /* of ZoeTrackState, by the process's own numbers */
  GHashTable *active;      /* those of them that have had a chunk since the last gap */
  guint64 next_sequence;
  gint64 latest;             /* event */
  gint64 known_until;        /* nothing before this can be lost any more */
  gint64 clock;              /* when it last reported progress */
  guint64 dropped_elsewhere; /* of its running count, in parts that were not read */
  guint64 over_limit;        /* zones that the collector dropped */
  guint64 over_limit_taken;
  gboolean has_open_gap; /* chunks are missing, and it is not yet known until when */
  gboolean has_ended;
} ZoeProcessState;

typedef struct {
  ZoeTrack description;
  ZoeProcessState *process;
  ZoeTrackLoader *loader;
  guint queue; /* in the GPU log */
  gint64 latest;
  gboolean is_measured;
  guint64 stray_ends;
  guint32 stray_site; /* the first one's name, or unknown for an end with no name */
} ZoeTrackState;

typedef struct {
  ZoeFrameLog log;
  const char *name;
  ZoeProcessState *marker; /* the first to mark a frame; the others' marks are ignored */
} ZoeFrameSetState;

struct _ZoeLoader {
  ZoeCache *cache;
  ZoeChunkFile *file;
  ZoeExpander *expander;
  GQueue runs;
  ZoeSiteTable *sites;

  GHashTable *processes_by_id;
  GPtrArray *process_states;
  ZoeSharedArray processes;
  GPtrArray *tracks;
  GHashTable *counter_names;

  ZoeFactTable *facts;

  ZoeFrameSetState frames;
  GPtrArray *frame_sets; /* of ZoeFrameSetState: the named ones */
  GHashTable *frame_sets_by_name;
  ZoeWaitLog *waits;
  gboolean has_other_frames;
  gboolean has_unfinished_notice;
  ZoeGpuLog *gpu;
  GArray *gaps;

  ZoeSpan span;
  ZoeTotals totals; /* but for what the tracks know */
  guint64 lost_in_gaps;
  guint64 lost_on_gpu;
  guint next_track_id;
  guint damage;
  guint overgrown;       /* chunks past the limit on expansion */
  guint32 missing_sites; /* whose definitions never came */
  guint unread_tracks;   /* chunks of tracks past the limit */
};

static inline guint32
zoe_process_map_site (const ZoeProcessState *process, guint32 site)
{
  return zoe_site_map_get (&(ZoeSiteMap){ process->site_map.items, process->site_map.count }, site);
}

/* These return FALSE for a chunk that makes no sense. */
gboolean zoe_loader_note_times (ZoeLoader *loader, ZoeProcessState *process, gint64 first, gint64 last);
gboolean zoe_loader_add_sites (ZoeLoader *loader, ZoeProcessState *process, ZoeBytes payload);
gboolean zoe_loader_add_frames (ZoeLoader *loader, ZoeProcessState *process, const ZoeChunkHeader *header,
                                ZoeBytes payload);
gboolean zoe_loader_add_track_chunk (ZoeLoader *loader, ZoeProcessState *process, const ZoeTrackPiece *piece,
                                     ZoeBytes payload);

/* After the process has reported progress. */
void zoe_loader_settle_frames (ZoeLoader *loader, const ZoeProcessState *process);
void zoe_loader_share_frames (const ZoeLoader *loader, ZoeCapture *capture);
void zoe_loader_forget_frames (ZoeLoader *loader, gint64 before);
void zoe_loader_clear_frames (ZoeLoader *loader);
