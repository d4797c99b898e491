#include "report/table.h"

#include "store/text.h"

#include <math.h>

#define WIDEST_PADDING 40 /* one long name does not widen every row */

typedef struct {
  gboolean is_shown;
  gboolean is_left;
  char *lead; /* what comes before its cell in JSON or CSV */
  gsize lead_length;
  gsize width;
} Column;

/* What comes before each cell of a text, until they are aligned. */
typedef struct {
  guint32 length;
  guint32 width;
} Measure;

struct _ZoeTable {
  ZoeReportStyle style;
  Column *columns;
  guint count;
  guint at;
  GString *text;
  gsize cell; /* where the last one starts in that */
  JsonObject *root;
};

gsize
zoe_text_width (const char *text)
{
  gsize columns = 0;

  while (text[columns] != '\0' && (guchar) text[columns] < 0x80)
    columns++;
  for (text += columns; *text != '\0'; text = g_utf8_next_char (text)) {
    gunichar character = g_utf8_get_char (text);
    columns += character < 0x80                    ? 1
               : g_unichar_iszerowidth (character) ? 0
                                                   : 1 + g_unichar_iswide (character);
  }
  return columns;
}

/* Returns FALSE if this style leaves the cell out. Either way, end_cell() follows. */
static inline gboolean
begin_cell (ZoeTable *table)
{
  const Column *column = &table->columns[table->at];

  if (table->at == 0 && table->style == ZOE_REPORT_JSON)
    zoe_append_text (table->text, table->text->len > 0 ? "},\n    {" : "\n    {");
  if (column->is_shown && table->style == ZOE_REPORT_TEXT)
    zoe_append_room (table->text, sizeof (Measure));
  else if (column->is_shown)
    zoe_append_bytes (table->text, column->lead, column->lead_length);
  table->cell = table->text->len;
  return column->is_shown;
}

static inline void
end_cell (ZoeTable *table)
{
  Column *column = &table->columns[table->at++];

  if (column->is_shown && table->style == ZOE_REPORT_TEXT) {
    char *cell = table->text->str + table->cell;
    Measure measure = { (guint32) (table->text->len - table->cell), (guint32) zoe_text_width (cell) };

    memcpy (cell - sizeof measure, &measure, sizeof measure);
    column->width = MAX (column->width, MIN (measure.width, WIDEST_PADDING));
  }
  if (table->at == table->count) {
    table->at = 0;
    if (table->style == ZOE_REPORT_CSV)
      zoe_append_text (table->text, "\n");
  }
}

static inline void
add_word (ZoeTable *table, const char *word)
{
  if (begin_cell (table))
    zoe_append_text (table->text, word);
  end_cell (table);
}

ZoeTable *
zoe_table_new (ZoeReportStyle style, const ZoeColumn *columns, guint count)
{
  ZoeTable *table = g_new (ZoeTable, 1);
  gboolean is_first = TRUE;

  *table = (ZoeTable){ style, g_new (Column, count), count, .text = g_string_new (NULL),
                       .root = json_object_new () };
  for (guint i = 0; i < count; i++) {
    const char *heading = style == ZOE_REPORT_TEXT ? columns[i].title : columns[i].key;
    char *lead = style == ZOE_REPORT_JSON ? g_strconcat (is_first ? "\"" : ", \"", heading, "\": ", NULL)
                                          : g_strdup (is_first ? "" : ",");

    table->columns[i] = (Column){ heading != NULL, .lead = lead, strlen (lead) };
    is_first &= heading == NULL;
    if (style != ZOE_REPORT_JSON)
      add_word (table, heading != NULL ? heading : "");
  }
  return table;
}

void
zoe_table_add_text (ZoeTable *table, const char *text)
{
  if (text == NULL) {
    add_word (table, table->style == ZOE_REPORT_JSON ? "null" : "");
    return;
  }
  if (begin_cell (table))
    (table->style == ZOE_REPORT_JSON  ? zoe_json_append_text
     : table->style == ZOE_REPORT_CSV ? zoe_append_csv_field
                                      : zoe_append_printable) (table->text, text);
  table->columns[table->at].is_left = TRUE;
  end_cell (table);
}

void
zoe_table_add_integer (ZoeTable *table, gint64 value)
{
  if (begin_cell (table))
    zoe_append_integer (table->text, value);
  end_cell (table);
}

void
zoe_table_add_real (ZoeTable *table, double value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (begin_cell (table)) {
    if (table->style == ZOE_REPORT_JSON)
      zoe_json_append_real (table->text, value);
    else if (isfinite (value))
      zoe_append_text (table->text, g_ascii_formatd (number, sizeof number, "%.15g", value));
  }
  end_cell (table);
}

void
zoe_table_add_mean_time (ZoeTable *table, double ns)
{
  if (table->style != ZOE_REPORT_TEXT || !isfinite (ns)) {
    zoe_table_add_real (table, ns);
    return;
  }
  if (begin_cell (table))
    zoe_append_time (table->text, ns);
  end_cell (table);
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
  add_word (table, table->style == ZOE_REPORT_JSON ? (is_set ? "true" : "false") : is_set ? "1" : "0");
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
  zoe_append_text (table->text, ", \"");
  zoe_append_text (table->text, key);
  zoe_append_text (table->text, "\": ");
  if (array == NULL) {
    zoe_append_text (table->text, "[]");
    return;
  }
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

    for (const Column *column = table->columns; column < table->columns + table->count; column++) {
      Measure measure;

      if (!column->is_shown)
        continue;
      memcpy (&measure, cell, sizeof measure);

      gsize padding = column->width - MIN (measure.width, column->width), size = measure.length + padding + 2;
      char *room = memset (zoe_append_room (out, size), ' ', size);
      memcpy (room + (column->is_left ? 0 : padding), cell + sizeof measure, measure.length);
      cell += sizeof measure + measure.length;
    }
    while (out->len > start && out->str[out->len - 1] == ' ')
      out->len--;
    zoe_append_text (out, "\n");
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
  for (guint i = 0; i < table->count; i++)
    g_free (table->columns[i].lead);
  g_free (table->columns);
  g_free (table);
  return text;
}
