/* Shared by search.c, which is the bar, and search-steps.c, which finds. */
#pragma once

#include "ui/timeline/search.h"

struct _ZoeSearch {
  AdwBin parent_instance;

  ZoeView *view;
  GtkEditable *entry;
  GtkLabel *status;

  GCancellable *finding;
  gboolean is_stepping; /* that is what it is doing */
  int steps_to_come;    /* asked for meanwhile; negative for backwards */
  guint refresh;        /* these two are timeouts */
  guint patience;
  ZoeCapture *counted; /* the snapshot of the last count that was started */
  ZoeHighlight highlight;
  guint64 count;
  gboolean has_current; /* the rest are of the match last stepped to */
  ZoePick current;
  gboolean has_position;
  guint64 position;
  GCancellable *placing; /* which counts the matches before it */
};

void zoe_search_drop_view (ZoeSearch *self);
