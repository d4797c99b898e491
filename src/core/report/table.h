/* Rows and columns, written once and printed as text, CSV or JSON. */
#pragma once

#include "report/json.h"
#include "report/style.h"

typedef struct {
  const char *key;   /* in JSON and CSV; NULL leaves it out of them */
  const char *title; /* in text; likewise */
} ZoeColumn;

typedef struct _ZoeTable ZoeTable;

ZoeTable *zoe_table_new (ZoeReportStyle style, const ZoeColumn *columns, guint count);

/* Each fills the next cell. NULL, and a number that is not finite, leave it blank. */
void zoe_table_add_text (ZoeTable *table, const char *text);
void zoe_table_add_integer (ZoeTable *table, gint64 value);
void zoe_table_add_real (ZoeTable *table, double value);
void zoe_table_add_time (ZoeTable *table, gint64 ns);
void zoe_table_add_mean_time (ZoeTable *table, double ns);
void zoe_table_add_flag (ZoeTable *table, gboolean is_set);

/* As a text, since readers of JSON round large numbers. */
void zoe_table_add_id (ZoeTable *table, guint64 id);

/* Only in JSON: takes over the array, as a further member of the last whole row. NULL is an empty one. */
void zoe_table_add_array (ZoeTable *table, const char *key, JsonArray *array);

/* The object that zoe_table_finish() prints, in any style. */
JsonObject *zoe_table_get_root (ZoeTable *table);

/* Frees the table. In JSON its rows are the member `key`, and the notices follow. */
char *zoe_table_finish (ZoeTable *table, const char *key, GStrv notices);

/* How many columns of a terminal it takes. */
gsize zoe_text_width (const char *text);
