/* A worker's sums for each name, which stats.c makes rows of. */
#pragma once

#include "report/cells.h"
#include "report/distribution.h"

typedef struct {
  gint64 total;
  gint64 self;
  guint64 inside_until; /* the calls before this one are inside an activation that counts */
  gint64 outlier_floor; /* a shorter call is not an outlier */
  ZoeDistribution lengths;
  ZoeLatestCell latest_cell;
  guint32 name_id;
  ZoeTrackKind kind;
  const char *value;
  guint n_outliers;
  ZoeOutlier outliers[ZOE_STATS_OUTLIERS];
} ZoeTally;

typedef struct {
  const ZoeStats *stats;
  ZoeTally *all; /* the first is not used, so that 0 can stand for none */
  gsize capacity;
  guint32 count;
  guint32 *by_site[ZOE_TRACK_SHARED]; /* for each kind of track, the tally that has no value */
  GHashTable *by_value; /* the others, by their kind, name and value in one text, which `value` points into */
  ZoeCellLog *cells;    /* or NULL */
  guint64 calls_seen;
} ZoeTallies;

/* These three are a ZoeScan's, whose data is the ZoeStats. It has series if it has a list of frames. */
gpointer zoe_tallies_new (gpointer stats);
gboolean zoe_tallies_add (gpointer worker, const ZoeBatch *batch, GError **error);
void zoe_tallies_free (gpointer worker);

void zoe_tallies_merge (ZoeTallies *tallies, ZoeTallies *other);
