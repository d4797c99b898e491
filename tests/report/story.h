/* A random capture, beside a plain list of its zones from which a test works out any figure the slow way. */
#pragma once

#include "report/scope.h"
#include "support.h"

#define STORY_NAMES 6
#define STORY_THREADS 3 /* "Main", and two workers that are a group */
#define STORY_FRAMES 50

typedef struct {
  int parent; /* an earlier zone, or -1 */
  guint thread;
  guint name; /* the last is in the category "Other", and the rest in "Usual" */
  gint64 start;
  gint64 end;
  guint flags; /* as ZOE_END_UNFINISHED */
  gint64 earlier;
  guint64 allocations;
  double delta;

  /* story_judge() sets the rest. */
  gboolean is_hidden;
  gboolean counts;
  gint64 self;
  gint64 shown; /* its length if it counts, and otherwise what its children show */
  int frame;    /* or -1 */
} StoryZone;

typedef struct {
  GArray *zones;
  ZoeCapture *capture;
  gint64 frame_length;
} Story;

#define story_zone(story, i) (&g_array_index ((story)->zones, StoryZone, (i)))

/* It has ties, extra lanes, unfinished zones, holders and fibers. */
Story *story_new (GRand *random, guint zones);
void story_free (Story *story);
const char *story_name (guint name);

/* Picks a range and categories, which last as long as the program, and judges each zone by them. */
ZoeScope story_judge (Story *story, GRand *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Story, story_free)
