/* All that there is to say of one selected thing, as lines of plain text. It is worked out on a thread. */
#pragma once

#include "render/pick.h"

#include <gio/gio.h>

typedef enum {
  ZOE_LINE_PLAIN,
  ZOE_LINE_HEADING, /* it has no value */
  ZOE_LINE_RANK,    /* a plain one whose value comes later */
  ZOE_LINE_TO_PICK,
  ZOE_LINE_TO_FRAME, /* the one at the target's start */
  ZOE_LINE_TO_SOURCE,
} ZoeLineKind;

typedef struct {
  ZoeLineKind kind;
  char *caption;
  char *value;
  ZoePick target;
} ZoeLine;

typedef struct {
  ZoeCapture *capture;
  ZoePick pick;

  char *title;
  GArray *lines; /* of ZoeLine */
  GArray *flows; /* of ZoeFlow: those that end in it, and the way from a GPU zone's issuer */
} ZoeStudy;

ZoeStudy *zoe_study_new (ZoeCapture *capture, const ZoePick *pick);
ZoeStudy *zoe_study_ref (ZoeStudy *study);
void zoe_study_unref (gpointer study);

/* These block. The rank reads every zone, so it comes apart. It is to be freed. */
void zoe_study_work (gpointer data, GCancellable *cancellable);
char *zoe_describe_rank (const ZoeCapture *capture, const ZoePick *pick, GCancellable *cancellable);

/* NULL if there is no such line. */
ZoeLine *zoe_study_find_line (const ZoeStudy *study, ZoeLineKind kind);

/* For the files that fill in a study. It takes over the value, which is a user's text. */
ZoeLine *zoe_study_add (ZoeStudy *study, ZoeLineKind kind, const char *caption, char *value);
void zoe_study_add_time (ZoeStudy *study, const char *caption, guint64 ns);
void zoe_study_add_details (ZoeStudy *study, ZoeBytes details);
void zoe_study_add_links (ZoeStudy *study, const ZoeTrack *track, ZoeBytes details);
void zoe_study_add_flows (ZoeStudy *study, const ZoeTrack *track, GError **error);
void zoe_study_add_flow_ends (ZoeStudy *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeStudy, zoe_study_unref)
