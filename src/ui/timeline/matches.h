/* Finds zones, markers and messages by their text. Matches are in order of start. */
#pragma once

#include "render/scene.h"

#include <gio/gio.h>

#define ZOE_ANY_TRACK G_MAXUINT

typedef struct {
  /* Set by the caller. */
  ZoeCapture *capture;
  char *text;
  gboolean is_exact;
  int direction; /* 1 for the match after `from`, -1 for the one before, or 0 for neither. It wraps around */
  ZoePick from;  /* see zoe_matches_before() */
  gboolean wants_count; /* which reads every zone */

  gboolean has_found;
  ZoePick found;
  GError *error;

  /* Only with a count. The caller may set the sites, from an earlier search of that capture for that text. */
  ZoeHighlight highlight;
  guint64 count;
  guint64 position; /* of the one found, from 0 */
} ZoeMatches;

ZoeMatches *zoe_matches_new (ZoeCapture *capture, const char *text, gboolean exact);
void zoe_matches_free (gpointer data);

/* It blocks. */
void zoe_matches_find (gpointer data, GCancellable *cancellable);

/* A place in the order just before everything that starts at that time on that track, or on any. */
ZoePick zoe_matches_before (gint64 time, guint track);
int zoe_matches_compare (const ZoePick *a, const ZoePick *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeMatches, zoe_matches_free)
