/* A window shows the start page, or one capture. */
#pragma once

#include "ui/document.h"
#include "ui/timeline/view.h"

#include <adwaita.h>

#define ZOE_TYPE_WINDOW (zoe_window_get_type ())
G_DECLARE_FINAL_TYPE (ZoeWindow, zoe_window, ZOE, WINDOW, AdwApplicationWindow)

ZoeWindow *zoe_window_new (GtkApplication *application);

/* Opens the document and shows it in place of the present one, asking first if that is unsaved. If it
 * cannot be opened, the window says why and keeps what it had. */
void zoe_window_open (ZoeWindow *self, ZoeDocument *document);

/* Makes that zone, marker or frame set the frame, once what is being opened is open. NULL is for the
 * capture's own frames. */
void zoe_window_reframe (ZoeWindow *self, const char *name);

/* NULL on the start page. */
ZoeDocument *zoe_window_get_document (ZoeWindow *self);
ZoeView *zoe_window_get_view (ZoeWindow *self);

AdwMessageDialog *zoe_window_show_error (ZoeWindow *self, const char *heading, const GError *error);

/* `on_chosen` gets the paths, or NULL if there are none to use. */
typedef void (*ZoeWindowChosen) (ZoeWindow *self, GStrv paths, gpointer data);
void zoe_window_choose_captures (ZoeWindow *self, const char *title, ZoeWindowChosen on_chosen,
                                 gpointer data);
