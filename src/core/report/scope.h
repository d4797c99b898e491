/* What part of a capture a report covers.
 *
 * Every report is made by one call, which may read from disk and use all cores, so a window makes it on a
 * thread. The result is immutable. A scope of NULL is everything, and a scope is not kept after the call. */
#pragma once

#include "store/capture.h"

#include <gio/gio.h>

/* Lists and texts may be NULL. A pattern is a name, in which `*` and `?` stand for any text and character. */
typedef struct {
  ZoeSpan range;       /* without its end. A zone is in it by zoe_zone_charged_at(), and then wholly */
  GStrv tracks;        /* patterns for the names of tracks or of their groups */
  GStrv groups;        /* "PATTERN" or "NAME=PATTERN": the threads that match share one root */
  GStrv categories;    /* patterns. Other zones are as if never recorded: their time is their parent's own */
  char *name;          /* hides rows, and changes no figure. Part of a name in any case, or a pattern */
  gboolean all_tracks; /* async, invented and sampled tracks too, which otherwise only `tracks` brings in */
  gboolean ungrouped;  /* ignores the groups that the program made */
} ZoeScope;

#define ZOE_RANGE_ALL ((ZoeSpan){ G_MININT64, G_MAXINT64 })
#define ZOE_SCOPE_ALL ((ZoeScope){ .range = { G_MININT64, G_MAXINT64 } })

const ZoeScope *zoe_scope_or_all (const ZoeScope *scope);

/* For a scope that owns its lists and its name. */
void zoe_scope_clear (ZoeScope *scope);

/* Fails with G_IO_ERROR_NOT_FOUND if a pattern for tracks, groups or categories matches nothing. */
gboolean zoe_scope_check (const ZoeScope *scope, const ZoeCapture *capture, GError **error);

gboolean zoe_scope_has_track (const ZoeScope *scope, const ZoeCapture *capture, const ZoeTrack *track);
gboolean zoe_scope_has_category (const ZoeScope *scope, const ZoeCapture *capture, guint32 site);
gboolean zoe_scope_has_name (const ZoeScope *scope, const char *name);

/* NULL for a track that is in no group. */
char *zoe_scope_dup_group (const ZoeScope *scope, const ZoeCapture *capture, const ZoeTrack *track);

/* From the start of the frame numbered `first` to the end of `last`, or to as much of that as there is. */
gboolean zoe_range_of_frames (const ZoeCapture *capture, guint64 first, guint64 last, ZoeSpan *range,
                              GError **error);

/* The time of the first marker of that name which is later than `after`. */
gboolean zoe_range_find_marker (const ZoeCapture *capture, const char *name, gint64 after, gint64 *time,
                                GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeScope, zoe_scope_clear)
