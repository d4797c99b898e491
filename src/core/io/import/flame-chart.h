/* Turns stack samples into slices, on a track beside their thread. */
#pragma once

#include "io/import/staging.h"

typedef struct ZoeStackFrame {
  struct ZoeStackFrame *parent;
  const ZoePlace *place; /* NULL until it is defined */
  guint32 depth;         /* from 1, once measured */
} ZoeStackFrame;

typedef struct {
  gint64 time; /* from its profile's start */
  ZoeStackFrame *frame;
  guint64 line;
  double weight;
} ZoeStackSample;

typedef struct {
  const ZoeStagedThread *thread;
  gboolean lacks_pid;
  gboolean has_weights;
  guint32 number; /* from 1. V8's nodes belong to one profile, and other frames to the file */
  gint64 start;
  gint64 elapsed;
  ZoeList *samples;
} ZoeStackProfile;

void zoe_draw_profile (ZoeStaging *trace, const ZoeStackProfile *profile);
