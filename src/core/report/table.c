#include "report/table.h"

#include "store/text.h"

#include <math.h>

#define WIDEST_PADDING 40 /* one long name does not widen every row */

struct _ZoeTable {
  ZoeReportStyle style;
  const ZoeColumn *columns;
  guint count;
  guint at;
  GString *text; /* the CSV, or the cells of a text, each with its terminator */
  gsize *widths;
  gboolean *is_left;
  JsonObject *root;
  JsonArray *rows;
  JsonObject *row;
};

gsize
zoe_text_width (const char *text)
{
  gsize columns = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text)) {
    gunichar character = g_utf8_get_char (text);
    columns += character < 0x80                    ? 1
               : g_unichar_iszerowidth (character) ? 0
                                                   : 1 + g_unichar_iswide (character);
  }
  return columns;
}

void
zoe_append_fixed (GString *text, int width, int decimals, double value)
{
  char format[] = { '%', '.', (char) ('0' + decimals), 'f', '\0' }, number[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append_printf (text, "%*s", width, g_ascii_formatd (number, sizeof number, format, value));
}

void
zoe_append_time (GString *text, double ns)
{
  static const char *const units[] = { " ns", " us", " ms", " s" };
  guint unit = 0;

  for (; fabs (ns) >= 1000 && unit + 1 < G_N_ELEMENTS (units); unit++)
    ns /= 1000;
  zoe_append_fixed (text, 0, unit > 0 ? 3 : 0, ns);
  g_string_append (text, units[unit]);
}

/* `node` is taken over in JSON, and `text` is used otherwise. */
static void
add_cell (ZoeTable *table, JsonNode *node, const char *text)
{
  const ZoeColumn *column = &table->columns[table->at];

  if (table->style == ZOE_REPORT_JSON) {
    if (table->at == 0)
      json_array_add_object_element (table->rows, table->row = json_object_new ());
    if (column->key != NULL)
      json_object_set_member (table->row, column->key, node);
    else
      json_node_unref (node);
  } else if (table->style == ZOE_REPORT_CSV) {
    if (column->key != NULL)
      g_string_append_c (g_string_append (table->text, text), ',');
    if (table->at + 1 == table->count)
      table->text->str[table->text->len - 1] = '\n';
  } else if (column->title != NULL) {
    gsize width = zoe_text_width (text);

    g_string_append_len (table->text, text, (gssize) strlen (text) + 1);
    table->widths[table->at] = MAX (table->widths[table->at], MIN (width, WIDEST_PADDING));
  }
  table->at = (table->at + 1) % table->count;
}

ZoeTable *
zoe_table_new (ZoeReportStyle style, const ZoeColumn *columns, guint count)
{
  ZoeTable *table = g_new (ZoeTable, 1);

  *table = (ZoeTable){ style,
                       columns,
                       count,
                       .text = g_string_new (NULL),
                       .widths = g_new0 (gsize, count),
                       .is_left = g_new0 (gboolean, count),
                       .root = json_object_new (),
                       .rows = json_array_new () };
  for (guint i = 0; i < count && style != ZOE_REPORT_JSON; i++)
    add_cell (table, NULL, style == ZOE_REPORT_CSV ? columns[i].key : columns[i].title);
  return table;
}

void
zoe_table_add_text (ZoeTable *table, const char *text)
{
  if (table->style == ZOE_REPORT_JSON) {
    JsonNode *node = json_node_alloc ();
    add_cell (table, text != NULL ? json_node_init_string (node, text) : json_node_init_null (node), NULL);
    return;
  }

  g_autoptr (GString) cell = g_string_new (NULL);
  if (text != NULL) {
    table->is_left[table->at] = TRUE;
    (table->style == ZOE_REPORT_CSV ? zoe_append_csv_field : zoe_append_printable) (cell, text);
  }
  add_cell (table, NULL, cell->str);
}

void
zoe_table_add_integer (ZoeTable *table, gint64 value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (number, sizeof number, "%" G_GINT64_FORMAT, value);
  add_cell (table, table->style == ZOE_REPORT_JSON ? json_node_init_int (json_node_alloc (), value) : NULL,
            number);
}

void
zoe_table_add_real (ZoeTable *table, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    zoe_table_add_text (table, NULL);
  else if (table->style == ZOE_REPORT_JSON)
    add_cell (table, json_node_init_double (json_node_alloc (), value), NULL);
  else
    add_cell (table, NULL, g_ascii_formatd (number, sizeof number, "%.15g", value));
}

void
zoe_table_add_mean_time (ZoeTable *table, double ns)
{
  if (table->style != ZOE_REPORT_TEXT || !isfinite (ns)) {
    zoe_table_add_real (table, ns);
    return;
  }

  g_autoptr (GString) cell = g_string_new (NULL);
  zoe_append_time (cell, ns);
  add_cell (table, NULL, cell->str);
}

void
zoe_table_add_time (ZoeTable *table, gint64 ns)
{
  if (table->style == ZOE_REPORT_TEXT)
    zoe_table_add_mean_time (table, (double) ns);
  else
    zoe_table_add_integer (table, ns);
}

void
zoe_table_add_flag (ZoeTable *table, gboolean is_set)
{
  add_cell (table,
            table->style == ZOE_REPORT_JSON ? json_node_init_boolean (json_node_alloc (), is_set) : NULL,
            is_set ? "1" : "0");
}

void
zoe_table_add_id (ZoeTable *table, guint64 id)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, id);
  zoe_table_add_text (table, text);
}

JsonObject *
zoe_table_get_row (ZoeTable *table)
{
  return table->row;
}

JsonObject *
zoe_table_get_root (ZoeTable *table)
{
  return table->root;
}

static char *
align_cells (const ZoeTable *table)
{
  GString *out = g_string_new (NULL);

  for (const char *cell = table->text->str; cell < table->text->str + table->text->len;) {
    gsize start = out->len;

    for (guint i = 0; i < table->count; i++) {
      if (table->columns[i].title == NULL)
        continue;

      gsize width = zoe_text_width (cell);
      int padding = (int) (table->widths[i] - MIN (width, table->widths[i]));
      g_string_append_printf (out, "%*s%s%*s  ", table->is_left[i] ? 0 : padding, "", cell,
                              table->is_left[i] ? padding : 0, "");
      cell += strlen (cell) + 1;
    }
    while (out->len > start && out->str[out->len - 1] == ' ')
      g_string_truncate (out, out->len - 1);
    g_string_append_c (out, '\n');
  }
  return g_string_free (out, FALSE);
}

char *
zoe_table_finish (ZoeTable *table, const char *key, GStrv notices)
{
  json_object_set_array_member (table->root, key, table->rows);
  zoe_json_set_notices (table->root, notices);

  char *text = table->style == ZOE_REPORT_JSON  ? zoe_json_print (json_object_ref (table->root))
               : table->style == ZOE_REPORT_CSV ? g_strdup (table->text->str)
                                                : align_cells (table);
  json_object_unref (table->root);
  g_string_free (table->text, TRUE);
  g_free (table->widths);
  g_free (table->is_left);
  g_free (table);
  return text;
}
