/* Shared by the files of the window. Each group of functions names the file that has it. */
#pragma once

#include "ui/export.h"
#include "ui/notices.h"
#include "ui/window.h"
#include "ui/workspace.h"

struct _ZoeWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkMenuButton *connect_button;
  GtkMenuButton *runs_button;
  ZoeNotices *notices;
  GtkWidget *pause_button;
  AdwButtonContent *pause_content;
  GtkWidget *capture_button;
  AdwButtonContent *capture_content;
  GtkWidget *search_button;
  GtkMenuButton *export_button;
  GtkMenuButton *menu_button;
  GtkRevealer *banner;
  GtkLabel *banner_label;
  GtkWidget *reconnect_button;
  GtkBox *jobs;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  AdwBin *start_page; /* these three are filled when they are needed */
  AdwBin *opening_page;
  AdwBin *capture_page;

  ZoeView *view;
  ZoeWorkspace *workspace; /* NULL until the first document is being opened */
  GPtrArray *runs;         /* of ZoeDocument, oldest first: one, unless the program has restarted */
  ZoeDocument *document;   /* the one of them that is shown */
  GCancellable *opening;   /* set while a document is being opened, or this one reconnected */
  GCancellable *waiting;   /* set while the newest run's program is awaited */
  char *frame_marker;      /* to go by once it is open */

  gboolean is_capturing;
  gint64 capture_start;

  GtkFileChooserNative *chooser;
  gboolean is_asking; /* whether to save */
  gboolean is_closed;
};

/* window-runs.c */
void zoe_window_start_opening (ZoeWindow *self, ZoeDocument *document);
void zoe_window_show_run (ZoeWindow *self, guint index);
void zoe_window_close_runs (ZoeWindow *self);
void zoe_window_update_waiting (ZoeWindow *self);
void zoe_window_apply_caps (ZoeWindow *self);

/* window-actions.c */
void zoe_window_add_actions (ZoeWindow *self);
GSimpleAction *zoe_window_get_action (ZoeWindow *self, const char *name);

/* window-status.c */
void zoe_window_update_status (ZoeWindow *self);
void zoe_window_show_toast (ZoeWindow *self, const char *text);

/* window-choosers.c */
GtkFileChooser *zoe_window_new_chooser (ZoeWindow *self, const char *title, GtkFileChooserAction action);
void zoe_window_run_chooser (ZoeWindow *self, ZoeWindowChosen on_chosen, gpointer data);
void zoe_window_choose_input (ZoeWindow *self);
void zoe_window_accept_drops (ZoeWindow *self);

/* What to do once nothing would be lost. */
typedef void (*ZoeWindowProceed) (ZoeWindow *self, gpointer data);

/* window-export.c. `range` may be NULL. The closure, which may be NULL, is invoked after a success. */
void zoe_window_export (ZoeWindow *self, ZoeExportFormat format, const ZoeSpan *range, GClosure *then);
void zoe_window_toggle_capture (ZoeWindow *self);

/* window-protect.c. Calls `proceed` once every run is saved or let go, and otherwise never. `data` is an
 * object, which is kept until then, or NULL. */
void zoe_window_protect_runs (ZoeWindow *self, ZoeWindowProceed proceed, gpointer data);

/* window-launch.c */
void zoe_window_ask_for_command (ZoeWindow *self);
void zoe_window_launch_demo (ZoeWindow *self);
