/* Gives a capture's tracks and sites an aggregate's labels, and merges what was grown from it. */
#pragma once

#include "report/aggregate.h"

/* One capture being added. */
typedef struct {
  ZoeAggregate *aggregate;
  const ZoeCapture *capture;
  guint32 *roots;       /* as in ZoeGrowth */
  guint32 *root_labels; /* for each track */
  guint32 *site_labels; /* plus one, or 0 until one is needed */
  double *costs;
  double *precise_costs;
} ZoeAddition;

ZoeAddition zoe_addition_start (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope);
void zoe_addition_clear (ZoeAddition *addition);

/* `cells` takes over the grower's, unless it is NULL. */
void zoe_addition_merge (ZoeAddition *addition, ZoeGrower *grower, ZoeCellLog *cells);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeAddition, zoe_addition_clear)
