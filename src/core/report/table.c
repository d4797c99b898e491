#include "report/table.h"

#include "store/text.h"

#include <math.h>

#define WIDEST_PADDING 40 /* one long name does not widen every row */

struct _ZoeTable {
  ZoeReportStyle style;
  const ZoeColumn *columns;
  guint count;
  guint at;
  GString *text; /* the CSV, the rows of JSON, or the cells of a text, each with its terminator */
  gsize *widths;
  gboolean *is_left;
  JsonObject *root;
  GString *cell;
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

static void
append_spaces (GString *text, gsize count)
{
  gsize start = text->len;
  memset (g_string_set_size (text, start + count)->str + start, ' ', count);
}

/* printf would be most of the time of a large report, so it only gets what is large or close to a tie. */
void
zoe_append_fixed (GString *text, int width, int decimals, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE] = "", *at = number + sizeof number - 1;
  double scaled = value;

  for (int i = 0; i < decimals; i++)
    scaled *= 10;
  if (!signbit (value) && scaled < 1e12 && fabs (scaled - floor (scaled) - 0.5) > 1e-3) {
    for (gint64 rest = llrint (scaled), place = 0; rest > 0 || place <= decimals; rest /= 10, place++) {
      if (place == decimals && place > 0)
        *--at = '.';
      *--at = (char) ('0' + rest % 10);
    }
  } else {
    at = g_ascii_formatd (number, sizeof number, (char[]){ '%', '.', (char) ('0' + decimals), 'f', '\0' },
                          value);
  }
  append_spaces (text, (gsize) MAX (width - (int) strlen (at), 0));
  g_string_append (text, at);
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

static void
start_member (ZoeTable *table, const char *key)
{
  g_string_append (table->text, table->text->str[table->text->len - 1] == '{' ? "\"" : ", \"");
  g_string_append (g_string_append (table->text, key), "\": ");
}

/* Adds what has been put in `cell`, and empties that. */
static void
add_cell (ZoeTable *table)
{
  const ZoeColumn *column = &table->columns[table->at];
  const char *text = table->cell->str;

  if (table->style == ZOE_REPORT_JSON) {
    if (table->at == 0)
      g_string_append (table->text, table->text->len > 0 ? "},\n    {" : "\n    {");
    if (column->key != NULL) {
      start_member (table, column->key);
      g_string_append (table->text, text);
    }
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
  g_string_truncate (table->cell, 0);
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
                       .cell = g_string_new (NULL) };
  for (guint i = 0; i < count && style != ZOE_REPORT_JSON; i++) {
    const char *heading = style == ZOE_REPORT_CSV ? columns[i].key : columns[i].title;

    g_string_append (table->cell, heading != NULL ? heading : "");
    add_cell (table);
  }
  return table;
}

void
zoe_table_add_text (ZoeTable *table, const char *text)
{
  if (text == NULL)
    g_string_append (table->cell, table->style == ZOE_REPORT_JSON ? "null" : "");
  else if (table->style == ZOE_REPORT_JSON)
    zoe_json_append_text (table->cell, text);
  else if (table->style == ZOE_REPORT_CSV)
    zoe_append_csv_field (table->cell, text);
  else
    zoe_append_printable (table->cell, text);
  table->is_left[table->at] |= text != NULL;
  add_cell (table);
}

void
zoe_table_add_integer (ZoeTable *table, gint64 value)
{
  zoe_append_integer (table->cell, value);
  add_cell (table);
}

void
zoe_table_add_real (ZoeTable *table, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (table->style == ZOE_REPORT_JSON)
    zoe_json_append_real (table->cell, value);
  else if (isfinite (value))
    g_string_append (table->cell, g_ascii_formatd (number, sizeof number, "%.15g", value));
  add_cell (table);
}

void
zoe_table_add_mean_time (ZoeTable *table, double ns)
{
  if (table->style != ZOE_REPORT_TEXT || !isfinite (ns)) {
    zoe_table_add_real (table, ns);
    return;
  }
  zoe_append_time (table->cell, ns);
  add_cell (table);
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
  g_string_append (table->cell, table->style == ZOE_REPORT_JSON ? (is_set ? "true" : "false")
                                : is_set                        ? "1"
                                                                : "0");
  add_cell (table);
}

void
zoe_table_add_id (ZoeTable *table, guint64 id)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, id);
  zoe_table_add_text (table, text);
}

void
zoe_table_add_array (ZoeTable *table, const char *key, JsonArray *array)
{
  start_member (table, key);
  if (json_array_get_length (array) == 0)
    g_string_append (table->text, "[]");
  else
    zoe_json_append (table->text, json_node_init_array (json_node_alloc (), array));
  json_array_unref (array);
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
      gsize padding = table->widths[i] - MIN (width, table->widths[i]);
      append_spaces (out, table->is_left[i] ? 0 : padding);
      g_string_append (out, cell);
      append_spaces (out, table->is_left[i] ? padding + 2 : 2);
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
  char *text;

  zoe_json_set_notices (table->root, notices);
  if (table->style == ZOE_REPORT_JSON) {
    g_autofree char *start = g_strdup_printf ("{\n  \"%s\" : [", key);

    g_string_append (table->text, table->text->len > 0 ? "}\n  ]" : "]");
    text = zoe_json_print_after (g_string_prepend (table->text, start), json_object_ref (table->root));
  } else {
    g_autoptr (GString) cells = table->text;
    text = table->style == ZOE_REPORT_CSV ? g_string_free (g_steal_pointer (&cells), FALSE)
                                          : align_cells (table);
  }
  json_object_unref (table->root);
  g_string_free (table->cell, TRUE);
  g_free (table->widths);
  g_free (table->is_left);
  g_free (table);
  return text;
}
