/* Reads the tables of the report pages. */
#pragma once

#include "driver.h"
#include "ui/pages/table.h"

/* Gives a file another name, and frees the old path. */
char *tables_rename (char *path, const char *name);

/* In a new window with the default settings, once it is loaded and painted. */
ZoeWindow *tables_open (const char *path);

/* Clicks the page's tab, and waits for its first table. */
ZoeSheetTable *tables_show (const char *title);

/* Until the first rows that are listed match the pattern. They read as "Main,10 ms; >Update,6 ms", with the
 * first columns, hidden or not, and a `>` before the selected row. Every cell must be as high as its letters.
 */
#define tables_await(table, columns, pattern) driver_await (tables_match (table, columns, pattern))
gboolean tables_match (ZoeSheetTable *table, guint columns, const char *pattern);

/* Until the timeline has selected something of that name, whose start is returned. */
gint64 tables_await_pick (ZoeView *view, const char *name);
