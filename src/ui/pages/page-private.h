#pragma once

#include "ui/notices.h"
#include "ui/pages/page.h"

struct _ZoePage {
  GtkBox parent_instance;

  GtkBox *bar;
  GtkLabel *summary;
  GtkSpinner *spinner;
  ZoeNotices *notices;
  GtkBox *controls;
  GtkEditable *filter;
  GtkMenuButton *options_button;
  GtkBox *options;
  GtkStack *stack;
  GtkPaned *paned;
  GtkBox *main;
  GtkWidget *remark_scroller;
  GtkLabel *remark;
  GtkBox *empty;
  GtkLabel *message;

  const ZoePageKind *kind;
  ZoeView *view;
  ZoeQuery *query;
  ZoeSheetTable *table;
  GVariant *values;
  GPtrArray *inputs;
  gboolean owes_selection; /* the timeline's has changed, and the table is yet to follow */
  GCancellable *seeking;   /* its row */
};

/* page-selection.c */
void zoe_page_share_selection (ZoePage *self);
