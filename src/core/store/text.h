#pragma once

#include <glib.h>

/* Appends a user's text with control characters shown as \u001b and the like, so that it stays on one line
 * and cannot drive a terminal. */
void zoe_append_printable (GString *out, const char *text);
char *zoe_printable (const char *text);

/* Quoted if need be. A spreadsheet runs a cell that starts like a formula, even in quotes, so such a one gets
 * an apostrophe first. It may go to a terminal, so control characters but tabs and line ends are as above. */
void zoe_append_csv_field (GString *row, const char *text);
