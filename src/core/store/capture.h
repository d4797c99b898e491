/* Everything in a store at one moment. It is immutable, so any thread may read it. */
#pragma once

#include "store/track.h"
#include "wire/fact.h"

#include <glib-object.h>

/* Text is valid UTF-8, but it is the user's: it may hold markup or control characters. */
typedef struct {
  const char *name;
  const char *file; /* NULL for a name given at run time */
  guint32 line;
  guint32 name_id;  /* the same for all sites of one name, and itself a site */
  guint32 function; /* these two are the sites of texts, or 0 */
  guint32 category;
  guint32 color; /* 0xRRGGBB, or 0 */
  guint16 waits; /* a ZoeWaits */
  guint16 track_flags;
} ZoeSiteInfo;

typedef struct {
  const char *name;
  guint32 pid;
  guint32 id; /* the top half of its tracks' keys */
} ZoeProcess;

typedef struct {
  guint process;
  ZoeFactKind kind;
  const char *key;
  const char *value;
} ZoeFact;

/* For how much of a frame zones were switched off. */
typedef enum {
  ZOE_OFF_NEVER,
  ZOE_OFF_PARTLY,
  ZOE_OFF_WHOLLY,
} ZoeOff;

/* Frames are in order and do not overlap. Numbers skip where frames were lost. */
typedef struct {
  gint64 start;
  gint64 end;
  guint64 number;
  guint8 cpu_off; /* these two are a ZoeOff */
  guint8 gpu_off;
  guint16 preemptions; /* these three are its thread's. They were not sampled if `cpu_time` is 0 */
  guint32 page_faults;
  gint64 cpu_time;
  guint64 thread; /* the key of the track that marked its end */
} ZoeFrame;

/* Frames beside the main ones. zoe_capture_reframe() makes reports go by them. */
typedef struct {
  const char *name;
  const ZoeFrame *frames;
  gsize n_frames;
  gsize n_settled_frames;
} ZoeFrameSet;

/* What zoe_capture_get_gpu_time() gives in place of a time. */
enum {
  ZOE_GPU_PENDING = -1,
  ZOE_GPU_INCOMPLETE = -2,
  ZOE_GPU_ABSENT = -3, /* no queue existed */
};

typedef struct {
  guint64 zones; /* on threads and GPU queues, unfinished ones included */
  guint64 gpu_zones;
  guint64 async_zones;
  guint64 unfinished_zones;
  guint64 dropped_zones;
  guint64 markers;
  guint64 messages;
  guint64 flows;
  guint64 node_events;
  guint64 counters; /* distinct names */
  guint64 counter_samples;
} ZoeTotals;

typedef struct {
  ZoeSpan span;      /* from the first event to the last; 0 to 0 when there are none */
  gboolean complete; /* the file had its index, or the program said that it ended; and nothing was damaged */
  ZoeTotals totals;

  const ZoeProcess *processes;
  gsize n_processes;
  ZoeTrack **tracks; /* by kind, and then in the order in which they appeared */
  gsize n_tracks;
  gsize n_queues;
  const ZoeFact *facts; /* in the order in which they first came */
  gsize n_facts;
  const ZoeSiteInfo *sites; /* only ever appended to, from one snapshot to the next */
  gsize n_sites;

  const ZoeFrame *frames; /* the finished ones */
  gsize n_frames;
  gsize n_settled_frames; /* zones may still arrive for those after these */
  const ZoeFrameSet *frame_sets;
  gsize n_frame_sets;
  const gint64 *wait_times; /* read these two through the calls below */
  gsize n_wait_times;
  const gint64 *gpu_times;
  gsize n_gpu_times;
  gint64 gpu_alignment; /* the worst error of a GPU's clock against the CPU's; negative if only estimated */

  const ZoeSpan *gaps; /* times for which zones were lost; in order, and not overlapping */
  gsize n_gaps;
  GStrv notices; /* a sentence for each thing that was dropped or repaired */

  GPtrArray *owners; /* of GBytes: keeps the arrays above alive */
} ZoeCapture;

#define ZOE_TYPE_CAPTURE (zoe_capture_get_type ())
GType zoe_capture_get_type (void);

/* An empty capture, for its maker to fill in before anyone else sees it. */
ZoeCapture *zoe_capture_new (void);
/* Likewise, but it starts by sharing all that another has. */
ZoeCapture *zoe_capture_copy_shallow (const ZoeCapture *capture);

ZoeCapture *zoe_capture_ref (ZoeCapture *capture);
void zoe_capture_unref (ZoeCapture *capture);

/* The index of the first frame that ends after `time`, or n_frames. */
gsize zoe_capture_find_frame (const ZoeCapture *capture, gint64 time);

/* For how long any outermost GPU zone that this frame recorded was running. */
gint64 zoe_capture_get_gpu_time (const ZoeCapture *capture, gsize frame);

/* Its length, less the waits of the thread that marked it. Until it is settled, that is its length. */
gint64 zoe_capture_get_busy_time (const ZoeCapture *capture, gsize frame);

/* Both give NULL if there is none, and take time in proportion to how many there are. */
const ZoeTrack *zoe_capture_find_track (const ZoeCapture *capture, guint64 key);
const char *zoe_capture_find_fact (const ZoeCapture *capture, guint process, ZoeFactKind kind,
                                   const char *key);

/* For each name_id, a ZoeWaits, which is 0 only if no zone of that name is a wait. */
guint8 *zoe_capture_list_waits (const ZoeCapture *capture);

/* FALSE if it is not a note, or its range makes no sense. */
gboolean zoe_fact_get_note_range (const ZoeFact *fact, ZoeSpan *range);

gboolean zoe_capture_touches_gap (const ZoeCapture *capture, gint64 start, gint64 end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeCapture, zoe_capture_unref)
