/* Random tracks, made through the real packer and loader, beside a plain list of what they should hold. */
#pragma once

#include "io/session.h"

#define MODEL_NAMES 20

typedef struct {
  gint64 start;
  gint64 end;
  guint name; /* "Zone N" */
  guint depth;
  int parent; /* an index, or -1 */
} ModelZone;

typedef struct {
  guint zones;
  guint deepest;
  guint events_a_chunk; /* at most */
  guint tie_percent;    /* of events at the same time as the one before */
  gint64 origin;
  guint frames;
} ModelShape;

typedef struct {
  GArray *zones;  /* of ModelZone, by start and parents first */
  GArray *frames; /* of gint64, the marks */
  char *path;
  ZoeSession *session;
  ZoeCapture *capture;
  const ZoeTrack *track;
} Model;

Model *model_new (GRand *random, ModelShape shape, guint64 memory_cap);
void model_free (Model *model);

/* Shapes from tiny to dozens of segments. */
ModelShape model_random_shape (GRand *random);

guint model_name_of (const Model *model, guint32 site);

#define model_zone(model, i) (&g_array_index ((model)->zones, ModelZone, (i)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, model_free)
