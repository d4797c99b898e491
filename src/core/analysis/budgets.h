/* Limits on what a frame may take, as a key file gives them. docs/ci.md has the syntax. */
#pragma once

#include <glib.h>

#define ZOE_MAX_BUDGET_FILE (1 << 20)

typedef enum {
  ZOE_LIMIT_TIME, /* of the frame, or of a zone */
  ZOE_LIMIT_BUSY, /* these two are the frame's */
  ZOE_LIMIT_GPU,
  ZOE_LIMIT_CALLS, /* and these a zone's */
  ZOE_LIMIT_ALLOCATIONS,
  ZOE_N_LIMITS,
} ZoeLimit;

typedef struct {
  char *zone; /* NULL for the frame */
  ZoeLimit limit;
  double percentile; /* 100 for every frame */
  gint64 most;       /* nanoseconds, or a count */
} ZoeBudget;

const char *zoe_limit_get_name (ZoeLimit limit);

/* An array of ZoeBudget that is not empty, or NULL. `name` is the file's, for messages. */
GArray *zoe_budgets_parse (const char *text, gsize length, const char *name, GError **error);
GArray *zoe_budgets_load (const char *path, GError **error);
