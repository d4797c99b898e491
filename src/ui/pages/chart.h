/* A small bar chart, which works by pointer and by keys. "activated" gives the target of a bar. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  double value;
  char *text; /* says what it is */
  gboolean has_target;
  gsize target;
  gboolean is_marked;
} ZoeBar;

#define ZOE_TYPE_CHART (zoe_chart_get_type ())
G_DECLARE_FINAL_TYPE (ZoeChart, zoe_chart, ZOE, CHART, GtkWidget)

ZoeChart *zoe_chart_new (const char *title);

/* An empty array of ZoeBar, which frees their texts. */
GArray *zoe_bars_new (void);

/* `scale` is written beside the title. */
void zoe_chart_show (ZoeChart *self, GArray *bars, const char *scale);
