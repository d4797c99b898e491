/* The runs of a comparison, with their paths under one numbering. */
#pragma once

#include "analysis/compare.h"

typedef struct {
  ZoeRunProfile *profile;
  guint32 *own_paths; /* for each path that there was once it was added, its own number plus one, or 0 */
  guint32 n_paths;
} ZoeSideRun;

struct _ZoeComparer {
  ZoePaths *paths;
  GArray *sides[2]; /* of ZoeSideRun: old, then new */
};

/* A measure, or a path after those. */
static inline const ZoeFigures *
zoe_side_run_get_figures (const ZoeSideRun *run, guint subject)
{
  static const ZoeFigures absent = { 0 };

  if (subject < ZOE_N_MEASURES)
    return &run->profile->measures[subject];

  guint32 own = subject - ZOE_N_MEASURES < run->n_paths ? run->own_paths[subject - ZOE_N_MEASURES] : 0;
  return own > 0 ? &run->profile->figures[own - 1] : &absent;
}

GStrv zoe_comparer_list_notices (const ZoeComparer *comparer);
