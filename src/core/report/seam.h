/* Joins the ranges of a live capture that are added one after another. A zone that goes on past one range
 * shows its children's time, and must give that back when a later range counts its whole length. */
#pragma once

#include "report/grower.h"

typedef struct {
  gint64 end;          /* of the last range */
  GHashTable *holders; /* the set of ZoeHolder that have not been counted yet */
  gint64 latest_start; /* among them */
  GArray *spans;       /* of ZoeSpan, by track id: what each has spanned so far */
} ZoeSeam;

void zoe_seam_init (ZoeSeam *seam);
void zoe_seam_clear (ZoeSeam *seam);

/* A range that does not follow the last is of another capture, so what was open is forgotten. */
void zoe_seam_start_range (ZoeSeam *seam, ZoeSpan range);

/* `places` gives each of the grower's branches in `branches`. */
void zoe_seam_join (ZoeSeam *seam, const ZoeGrower *grower, const guint32 *places, ZoeBranches *branches);

/* Returns how much more time the track spans with this. */
gint64 zoe_seam_extend_track (ZoeSeam *seam, guint id, ZoeSpan span);
