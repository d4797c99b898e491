/* Writes indented JSON as it comes, laid out as json-glib does it, which would keep kilobytes for each row.
 */
#pragma once

#include <glib.h>

typedef struct {
  GString *text;
  gsize depth;
} ZoeOutline;

/* It is inside the outermost object. */
ZoeOutline zoe_outline_start (void);
char *zoe_outline_finish (ZoeOutline *outline, GStrv notices);

/* The key is NULL inside an array, and needs no escapes. The bracket is the opening or the closing one. */
void zoe_outline_open (ZoeOutline *outline, const char *key, char bracket);
void zoe_outline_close (ZoeOutline *outline, char bracket);

/* NULL, and a number that is not finite, give null. */
void zoe_outline_add_text (ZoeOutline *outline, const char *key, const char *text);
void zoe_outline_add_texts (ZoeOutline *outline, const char *key, GStrv texts);
void zoe_outline_add_integer (ZoeOutline *outline, const char *key, gint64 value);
void zoe_outline_add_real (ZoeOutline *outline, const char *key, double value);
void zoe_outline_add_flag (ZoeOutline *outline, const char *key, gboolean is_set);
