/* The real window, showing the capture of every-kind.h. */
#pragma once

#include "driver.h"
#include "every-kind.h"

typedef struct {
  char *source; /* the path that "Update" gives, where there is no file yet */
  char *path;
  ZoeWindow *window;
  ZoeView *view;
  ZoeTimeline *timeline;
} Fixture;

void add_test (const char *name, void (*run) (Fixture *fixture, gconstpointer data));

/* In a new window, as for the program's next run. */
void reopen (Fixture *fixture);

void point_at_time (Fixture *fixture, const char *band, guint row, double ms);
void point_at_name (Fixture *fixture, const char *band, int x);
void await_selected (Fixture *fixture, const char *name, gint64 start_ms);

/* To within a few pixels of the widest view. */
#define assert_shows(fixture, from_ms, to_ms)                                                                \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    ZoeSpan span = zoe_view_get_span ((fixture)->view);                                                      \
    g_assert_cmpfloat_with_epsilon ((double) span.start / MS, from_ms, 0.3);                                 \
    g_assert_cmpfloat_with_epsilon ((double) span.end / MS, to_ms, 0.3);                                     \
  }                                                                                                          \
  G_STMT_END
