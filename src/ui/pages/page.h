/* A page that shows one report: a bar of controls, the report's table, a remark on the selected row, and
 * perhaps something at the side. Its selection is shared with the timeline. */
#pragma once

#include "report/scope.h"
#include "ui/pages/table.h"
#include "ui/query.h"

/* What a page asks for, as the `options` of its ZoeQuestion. */
typedef struct {
  char *filter; /* or NULL */
  char *frame_marker;
  gint64 budget;
  GVariant *values;
  GPtrArray *inputs; /* or NULL */
} ZoePageOptions;

/* The value of a switch or a number of the page's. */
gint64 zoe_question_get_value (const ZoeQuestion *question, const char *key);

/* Its range and its filter. It borrows from the question. */
ZoeScope zoe_question_get_scope (const ZoeQuestion *question);

#define ZOE_TYPE_PAGE (zoe_page_get_type ())
G_DECLARE_FINAL_TYPE (ZoePage, zoe_page, ZOE, PAGE, GtkBox)

/* The texts are not yet translated. */
typedef struct {
  const ZoeSheetKind *sheet;
  const char *title;
  const char *when_empty;
  const char *filter; /* what its field says, or NULL for none */

  /* On a thread. It returns NULL only with an error. */
  ZoeSheet *(*answer) (const ZoeQuestion *question, GCancellable *cancellable, GError **error);

  /* Takes the timeline to what a row stands for. May be NULL. */
  void (*visit) (ZoeView *view, const ZoeSheet *sheet, gconstpointer row);
  gboolean visits_on_click; /* and not only on Enter or a double click */
} ZoePageKind;

ZoePage *zoe_page_new (const ZoePageKind *kind, ZoeView *view);
ZoeView *zoe_page_get_view (ZoePage *self);
ZoeSheetTable *zoe_page_get_table (ZoePage *self);

/* Each of these asks again. The inputs, which the page keeps, must not change afterwards. */
void zoe_page_set_value (ZoePage *self, const char *key, gint64 value);
void zoe_page_set_inputs (ZoePage *self, GPtrArray *inputs);

/* Beside the table; in the bar; above the table; and under the message that stands for an empty table. */
void zoe_page_set_side (ZoePage *self, GtkWidget *side, double share);
void zoe_page_add_control (ZoePage *self, GtkWidget *control);
void zoe_page_add_banner (ZoePage *self, GtkWidget *banner);
void zoe_page_add_way_out (ZoePage *self, GtkWidget *button);

/* page-controls.c. A toggle goes in the bar, and the others in the page's options. */
void zoe_page_add_toggle (ZoePage *self, const char *key, const char *label, gboolean value);
void zoe_page_add_check (ZoePage *self, const char *key, const char *label, gboolean value);
void zoe_page_add_number (ZoePage *self, const char *key, const char *label, int least);
void zoe_page_add_flame_graph (ZoePage *self);
