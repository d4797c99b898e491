/* Rows for the lists of programs, devices and files. */
#pragma once

#include <adwaita.h>

/* For a user's text in the title of a row or a toast, which is always markup. */
char *zoe_markup_for_text (const char *text);

void zoe_rows_clear (GtkListBox *list);

/* Both texts are the user's, and `subtitle` may be NULL. The row activates the action with the target. */
AdwActionRow *zoe_rows_add (GtkListBox *list, const char *title, const char *subtitle, const char *action,
                            GVariant *target);

/* A button that activates another action with the row's target. */
void zoe_row_add_button (AdwActionRow *row, const char *icon, const char *tooltip, const char *action);
