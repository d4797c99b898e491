/* A worker's sums for each name, which stats.c makes rows of. */
#pragma once

#include "report/cells.h"
#include "report/distribution.h"

typedef struct {
  gint64 total;
  gint64 self;
  guint64 signature;    /* a few bits that stand for it in a set of tallies */
  gint64 outlier_floor; /* a shorter call is not an outlier */
  ZoeDistribution lengths;
  guint64 inside_until; /* the calls before this one are inside an activation that counts */
  ZoeLatestCell latest_cell;
  guint32 name_id;
  guint16 kind; /* a ZoeTrackKind */
  guint16 n_outliers;
  const char *value;
  ZoeOutlier outliers[ZOE_STATS_OUTLIERS];
} ZoeTally;

/* Or the busy starts of all tallies would compete for a few sets of the cache. */
G_STATIC_ASSERT (sizeof (ZoeTally) % (2 * ZOE_CACHE_LINE) != 0);

/* What a call of a raw batch gives to those beneath it. */
typedef struct {
  guint64 signatures; /* its tally's, and those above it */
  gsize tally;        /* in bytes from the first, which may move */
} ZoeTallyLink;

typedef struct {
  const ZoeStats *stats;
  ZoeTally *all; /* the first is not used, so that 0 can stand for none */
  gsize capacity;
  guint32 count;
  guint32 *by_site[ZOE_TRACK_SHARED]; /* for each kind of track, the tally that has no value */
  GHashTable *by_value; /* the others, by their kind, name and value in one text, which `value` points into */
  ZoeCellLog *cells;    /* or NULL */
  guint64 calls_seen;
  GArray *links; /* of ZoeTallyLink */
} ZoeTallies;

/* These four are a ZoeScan's, whose data is the ZoeStats. It has series if it has a list of frames. */
gpointer zoe_tallies_new (gpointer stats);
gboolean zoe_tallies_add (gpointer worker, const ZoeBatch *batch, GError **error);
gboolean zoe_tallies_try_add_raw (gpointer worker, const ZoeBatch *batch);
void zoe_tallies_free (gpointer worker);

/* Makes `by_site` for that kind, if it is not there yet. */
guint32 *zoe_tallies_need_sites (ZoeTallies *tallies, ZoeTrackKind kind);

/* Returns an index, and may move the tallies. `value` may be NULL. */
guint32 zoe_tallies_find (ZoeTallies *tallies, guint32 name_id, ZoeTrackKind kind, const char *value);

void zoe_tally_offer_outlier (ZoeTally *tally, ZoeOutlier outlier);
void zoe_tallies_merge (ZoeTallies *tallies, ZoeTallies *other);
