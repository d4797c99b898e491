/* Keeps a page's report up to date. The report covers the selected range, or else the latest frames while
 * live, or else everything. It is worked out on a thread, only while the page is on screen, and a newer
 * question cancels an older one.
 *
 * Properties: "busy", while the answer on show is to an older question; "paused", which holds live figures
 * still. */
#pragma once

#include "ui/question.h"
#include "ui/timeline/view.h"

#include <gtk/gtk.h>

typedef struct {
  /* The page's own settings, for the thread to read. Both may be NULL. */
  gpointer (*copy_options) (GtkWidget *page);
  GDestroyNotify free_options;

  /* On a thread. It returns NULL only with an error. */
  gpointer (*answer) (const ZoeQuestion *question, GCancellable *cancellable, GError **error);
  GDestroyNotify free_answer;

  /* The question and its answer last until the next call has returned. After a failure there is an error in
   * place of the answer. When the view turns to another capture, all three are NULL. */
  void (*show) (GtkWidget *page, const ZoeQuestion *question, gpointer answer, const GError *error);
} ZoeQueryFuncs;

#define ZOE_TYPE_QUERY (zoe_query_get_type ())
G_DECLARE_FINAL_TYPE (ZoeQuery, zoe_query, ZOE, QUERY, GObject)

/* The page keeps the query, and drops it when it is disposed. `funcs` is static. */
ZoeQuery *zoe_query_new (GtkWidget *page, ZoeView *view, const ZoeQueryFuncs *funcs);

/* For when the page's options have changed. */
void zoe_query_ask_again (ZoeQuery *self);

/* From now on, the latest frames are only those that are yet to come. */
void zoe_query_clear (ZoeQuery *self);
