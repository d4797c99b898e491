/* What the user has done to the bands of a timeline. Bands are known by a hash of their names, so an
 * arrangement fits the program's next run. */
#pragma once

#include <glib.h>

typedef enum {
  ZOE_BAND_COLLAPSED = 1 << 0,
  ZOE_BAND_HIDDEN = 1 << 1,
  ZOE_BAND_PINNED = 1 << 2,
} ZoeBandFlags;

#define ZOE_UNRANKED G_MAXUINT32 /* after all that the user has put in order */

typedef struct {
  guint64 identity;
  guint32 flags;
  guint32 rank;
} ZoePlacement;

typedef GHashTable ZoeArrangement;

/* `saved` is NULL, or what zoe_arrangement_save() gave. */
ZoeArrangement *zoe_arrangement_new (GVariant *saved);
GVariant *zoe_arrangement_save (ZoeArrangement *arrangement);

/* A NULL arrangement leaves everything as it comes. */
ZoePlacement zoe_arrangement_get (ZoeArrangement *arrangement, guint64 identity);
void zoe_arrangement_set (ZoeArrangement *arrangement, ZoePlacement placement);
void zoe_arrangement_show_all (ZoeArrangement *arrangement);
