/* Makes the chunks of one process out of events that are all known already, as those of another format or of
 * part of a capture are. So they take the same road as a recording's.
 *
 * Give the frames first, and then one track after another. Times are within ZOE_MAX_TIME of zero. The first
 * error stops the output, and zoe_composer_finish() reports it. */
#pragma once

#include "io/compactor.h"
#include "store/capture.h"
#include "wire/record.h"

typedef struct _ZoeComposer ZoeComposer;

/* The process's id is not 0, and no other of the capture has it. */
ZoeComposer *zoe_composer_new (const ZoeProcess *process, ZoeChunkFunc emit, gpointer data);
void zoe_composer_free (ZoeComposer *composer);

/* Each gives a new site, or 0 once there are ZOE_MAX_SITES. A text is cut to ZOE_MAX_TEXT. */
guint32 zoe_composer_add_text (ZoeComposer *composer, const char *text, gsize length);
guint32 zoe_composer_add_place (ZoeComposer *composer, guint32 name, guint32 file, guint32 line,
                                const ZoeSiteTraits *traits);

/* A notice with this key speaks for all unfinished zones whose times were given, so a reader adds none. */
#define ZOE_NOTICE_UNFINISHED "unfinished"

void zoe_composer_add_fact (ZoeComposer *composer, ZoeFactKind kind, const char *key, const char *value);

/* `set` is a site, or 0 for the main frames. The low half of each frame's `thread` is a track's number. */
void zoe_composer_add_frames (ZoeComposer *composer, guint32 set, const ZoeFrame *frames, gsize count);

/* A time for which zones were lost. Gaps come in order, before the frames. */
void zoe_composer_add_gap (ZoeComposer *composer, ZoeSpan gap);

/* Ends the track before it, which has no zone open. `number` counts from 1, and `name` is a site or 0. */
void zoe_composer_start_track (ZoeComposer *composer, ZoeTrackKind kind, guint32 number, guint32 name,
                               guint32 system_id);

/* Only on a thread, in order of time, and to at most ZOE_MAX_DEPTH. `flags` are as ZOE_END_UNFINISHED.
 * Details are at most ZOE_MAX_DETAILS bytes, and their keys are this composer's sites. */
void zoe_composer_begin (ZoeComposer *composer, guint32 site, gint64 time);
void zoe_composer_end (ZoeComposer *composer, gint64 time, guint8 flags, ZoeBytes details);

/* Any record. Those of a counter come in order of time, and zones with children before their parent. */
void zoe_composer_add_record (ZoeComposer *composer, const ZoeRecord *record, ZoeBytes details);

/* For a queue: the records that leave frames with the GPU times that a capture had. `life` covers the frames
 * that had a queue, and `alignment` is as in ZoeCapture. A lost frame is given on only one queue. */
void zoe_composer_lose_gpu_frame (ZoeComposer *composer, ZoeSpan frame);
void zoe_composer_describe_queue (ZoeComposer *composer, ZoeSpan life, gint64 alignment);

/* Hands over the track under way, and frees most of the composer's memory. More may follow. */
void zoe_composer_rest (ZoeComposer *composer);

/* Frames get their GPU times here, so the process that has them finishes last. */
gboolean zoe_composer_finish (ZoeComposer *composer, guint64 dropped_zones, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeComposer, zoe_composer_free)
