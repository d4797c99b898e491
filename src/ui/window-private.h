/* Shared by the files of the window: window.c opens documents, window-status.c shows their state, and
 * window-files.c has the dialogs that choose, write and protect files. */
#pragma once

#include "ui/export.h"
#include "ui/report-panel.h"
#include "ui/timeline/details.h"
#include "ui/timeline/timeline.h"
#include "ui/window.h"

struct _ZoeWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkMenuButton *connect_button;
  GtkButton *pause_button;
  GtkSpinner *writing_spinner;
  GtkRevealer *banner;
  GtkLabel *banner_label;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkLabel *opening_label;
  ZoeTimeline *timeline;
  ZoeDetails *details;
  ZoeReportPanel *report;

  ZoeView *view;
  ZoeDocument *document;
  GCancellable *opening; /* set while a document is being opened, or this one reconnected */
  GtkFileChooserNative *chooser;
  gboolean is_asking; /* whether to save */
  guint n_writing;    /* files being saved or exported */
};

void zoe_window_update_status (ZoeWindow *self);
void zoe_window_show_error (ZoeWindow *self, const char *heading, const GError *error);

void zoe_window_choose_input (ZoeWindow *self);
void zoe_window_choose_output (ZoeWindow *self, ZoeExportFormat format);

/* Calls `proceed` once the document is saved or the user lets it go, and otherwise never. `next` is passed
 * on, and may be NULL. */
typedef void (*ZoeWindowProceed) (ZoeWindow *self, ZoeDocument *next);
void zoe_window_protect_document (ZoeWindow *self, ZoeWindowProceed proceed, ZoeDocument *next);
