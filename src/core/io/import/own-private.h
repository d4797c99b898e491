#pragma once

#include "io/import/number.h"
#include "io/import/own.h"
#include "io/import/sites.h"

typedef struct {
  ZoeSites sites;
  guint32 id;
} ZoeOwnProcess;

/* A track, one of a track's extra lanes, or a set of frames. */
typedef struct ZoeOwnThread {
  ZoeOwnProcess *process;
  struct ZoeOwnThread *track; /* itself, or the one that it is a lane of. NULL for frames */
  guint32 tid;
  guint index; /* among the tracks */
  ZoeTrackKind kind;
  ZoeNamed *name; /* of frames, that of their set or NULL */
  ZoeNamed *group;
  guint32 system_id;
  guint16 flags;
  ZoeList *frames;
} ZoeOwnThread;

typedef struct {
  ZoeNamed *name;
  ZoeNamed *file;
  ZoeNamed *function;
  ZoeNamed *category;
  guint32 line;
  ZoeSiteTraits traits;
  guint32 site;
  guint32 site_owner;
} ZoeOwnSite;

typedef struct ZoeOwnTrace {
  ZoeStaging *trace;
  guint32 first_id;
  guint64 dropped_zones;
  gint64 gpu_alignment;
  ZoeList *gaps;

  GHashTable *processes_by_pid;
  GHashTable *threads_by_tid;
  ZoeOwnThread *last_thread;
  GHashTable *sites_by_id;
  GPtrArray *processes;
  GPtrArray *tracks;
  GPtrArray *frame_sets;
  ZoeSpan gpu_life;
  ZoeList *gpu_losses; /* of ZoeSpan */

  guint tracks_started;
  const ZoeOwnThread *lane; /* whose zones are open */
  GArray *open;             /* it never shrinks, which would cost a call for each zone */
  guint depth;
  GByteArray *open_details;
  gint64 stacked_until;
} ZoeOwnTrace;

/* 0 if it is absent. */
gint64 zoe_own_read_integer (ZoeOwnTrace *own, const ZoeValue *value);
ZoeOwnProcess *zoe_own_add_process (ZoeOwnTrace *own, const char *name, guint32 system_id);
ZoeOwnThread *zoe_own_find_thread (ZoeOwnTrace *own, gint64 tid);

/* Those before it are finished, and FALSE if it is one of them. */
gboolean zoe_own_reach_track (ZoeOwnTrace *own, const ZoeOwnThread *track);

/* These return FALSE for an event that the export would not have written there. */
gboolean zoe_own_add_metadata (ZoeOwnTrace *own, const ZoeRawEvent *event, ZoeString name);
gboolean zoe_own_add_frame (ZoeOwnTrace *own, const ZoeRawEvent *event, ZoeOwnThread *set, ZoeSpan span);

void zoe_own_start_events (ZoeOwnTrace *own);
void zoe_own_close_zones (ZoeOwnTrace *own, guint depth);
