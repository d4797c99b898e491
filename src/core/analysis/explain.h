/* Why a frame was slow: how it differs from the typical frames near it. docs/explain.md has the method. */
#pragma once

#include "report/scope.h"
#include "report/style.h"

typedef enum {
  ZOE_CAUSE_LONGER,
  ZOE_CAUSE_MORE_OFTEN,
  ZOE_CAUSE_NEW,
  ZOE_CAUSE_LESS,     /* it took less than usual */
  ZOE_CAUSE_OUTSIDE,  /* time in no zone */
  ZOE_CAUSE_PROFILER, /* Zoetrope's own time */
} ZoeCauseKind;

typedef struct {
  const char *name;
  GStrv path; /* from the outermost zone to this one; empty for time outside any */
  const char *thread;
  ZoeCauseKind kind;
  gint64 extra; /* those of all causes add up to the frame's excess */
  gint64
      lost_share; /* the part of that which is time spent waiting for the refresh after the one it missed */
  gint64 time;
  double typical_time;
  guint64 calls;
  double typical_calls;
  const char *awaited_in; /* the wait on the frame's thread that led to it, or NULL */
  GStrv notes;            /* sentences on what else was unusual. An empty list is shared */

  gboolean has_zone; /* whether it ran in this frame. If so, its call that took the most: */
  guint track;
  guint32 site;
  ZoeSpan span;
} ZoeCause;

typedef struct {
  ZoeFrame frame;
  gint64 typical_length;
  guint n_typical;
  ZoeCause *causes; /* largest first, and none that is 0 */
  guint n_causes;
  GStrv notices;
  GStringChunk *texts; /* these two hold the causes' names and paths */
  char **paths;
} ZoeExplanation;

/* Both give an index into the capture's frames, or fail if that frame cannot be explained. */
gboolean zoe_find_slowest_frame (const ZoeCapture *capture, ZoeSpan range, gsize *frame, GError **error);
gboolean zoe_find_numbered_frame (const ZoeCapture *capture, guint64 number, gsize *frame, GError **error);

/* It may read from disk. Its cost follows the zones of some thirty frames. */
ZoeExplanation *zoe_explain (const ZoeCapture *capture, gsize frame, GCancellable *cancellable,
                             GError **error);
void zoe_explanation_free (ZoeExplanation *explanation);

/* One sentence, as "Physics ran longer, +12.1 ms (Main: Update > Physics)". */
char *zoe_cause_describe (const ZoeCause *cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeExplanation, zoe_explanation_free)
