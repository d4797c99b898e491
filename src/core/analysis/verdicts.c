#include "analysis/verdicts.h"

#include "store/text.h"

typedef struct {
  GStrv cells;
  gboolean has_failed;
} Row;

struct _ZoeVerdicts {
  char *suite;
  char *summary;
  guint n_columns;
  GArray *rows; /* the headings first */
  guint n_failed;
};

static void
clear_row (gpointer row)
{
  g_strfreev (((Row *) row)->cells);
}

ZoeVerdicts *
zoe_verdicts_new (const char *suite, const char *summary, const char *const *headings)
{
  ZoeVerdicts *verdicts = g_new (ZoeVerdicts, 1);

  *verdicts = (ZoeVerdicts){ g_strdup (suite), zoe_printable (summary), g_strv_length ((GStrv) headings),
                             g_array_new (FALSE, FALSE, sizeof (Row)) };
  g_array_set_clear_func (verdicts->rows, clear_row);
  zoe_verdicts_add (verdicts, FALSE, headings);
  return verdicts;
}

void
zoe_verdicts_free (ZoeVerdicts *verdicts)
{
  g_free (verdicts->suite);
  g_free (verdicts->summary);
  g_array_unref (verdicts->rows);
  g_free (verdicts);
}

void
zoe_verdicts_add (ZoeVerdicts *verdicts, gboolean has_failed, const char *const *cells)
{
  Row row = { g_new0 (char *, verdicts->n_columns + 1), has_failed };

  for (guint i = 0; i < verdicts->n_columns; i++)
    row.cells[i] = zoe_printable (cells[i]);
  g_array_append_val (verdicts->rows, row);
  verdicts->n_failed += has_failed;
}

static const Row *
row_at (const ZoeVerdicts *verdicts, guint index)
{
  return &g_array_index (verdicts->rows, Row, index);
}

/* Names come after the figures, since one long name would push every figure off the screen. */
static void
print_text (const ZoeVerdicts *verdicts, GString *text)
{
  guint last = verdicts->n_columns - 1;
  g_autofree int *widths = g_new0 (int, last);

  for (guint i = 0; i < verdicts->rows->len; i++)
    for (guint column = 1; column < last; column++)
      widths[column] = MAX (widths[column], (int) strlen (row_at (verdicts, i)->cells[column]));

  for (guint i = 0; i < verdicts->rows->len; i++) {
    const Row *row = row_at (verdicts, i);
    gsize start = text->len;
    for (guint column = 1; column < last; column++)
      g_string_append_printf (text, "%*s  ", widths[column], row->cells[column]);
    int indent = (int) (text->len - start);
    g_string_append_printf (text, "%s\n", row->cells[0]);
    if (i > 0 && *row->cells[last] != '\0')
      g_string_append_printf (text, "%*s%s\n", indent + 2, "", row->cells[last]);
  }
  g_string_append_printf (text, "\n%s\n", verdicts->summary);
}

/* Any punctuation may be escaped, and these are all that can start markup, a link or a mention in a line. */
static void
append_markdown (GString *text, const char *words)
{
  for (; *words != '\0'; words++) {
    if (strchr ("\\`*_[]<>|~&#@!$:", *words) != NULL)
      g_string_append_c (text, '\\');
    g_string_append_c (text, *words);
  }
}

static void
print_markdown (const ZoeVerdicts *verdicts, GString *text, GStrv notices)
{
  g_string_append (text, "**");
  append_markdown (text, verdicts->summary);
  g_string_append (text, "**\n\n");
  for (guint i = 0; i < verdicts->rows->len; i++) {
    const Row *row = row_at (verdicts, i);

    for (guint column = 0; column < verdicts->n_columns; column++) {
      g_string_append (text, "| ");
      append_markdown (text, row->cells[column]);
      g_string_append (text, column + 1 < verdicts->n_columns ? " " : " |\n");
    }
    for (guint column = 0; i == 0 && column < verdicts->n_columns; column++)
      g_string_append (text, column == 0 ? "|---" : column + 1 < verdicts->n_columns ? "|--:" : "|---|\n");
  }
  for (; *notices != NULL; notices++) {
    g_string_append (text, "\n> ");
    append_markdown (text, *notices);
    g_string_append_c (text, '\n');
  }
}

/* XML has no way to write the two characters that Unicode reserves at the end of its first plane. */
static void
append_xml (GString *text, const char *words)
{
  g_autofree char *escaped = g_markup_escape_text (words, -1);
  g_autoptr (GString) allowed = g_string_new (escaped);

  g_string_replace (allowed, "\xef\xbf\xbe", "\ufffd", 0);
  g_string_replace (allowed, "\xef\xbf\xbf", "\ufffd", 0);
  g_string_append (text, allowed->str);
}

static void
print_junit (const ZoeVerdicts *verdicts, GString *text, GStrv notices)
{
  g_string_append_printf (text,
                          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"%s\" "
                          "tests=\"%u\" failures=\"%u\" errors=\"0\">\n",
                          verdicts->suite, verdicts->rows->len - 1, verdicts->n_failed);
  for (guint i = 1; i < verdicts->rows->len; i++) {
    const Row *row = row_at (verdicts, i);

    g_string_append_printf (text, "  <testcase classname=\"%s\" name=\"", verdicts->suite);
    append_xml (text, row->cells[0]);
    g_string_append (text, row->has_failed ? "\">\n    <failure message=\"" : "\"/>\n");
    for (guint column = 1; row->has_failed && column < verdicts->n_columns; column++) {
      g_string_append_printf (text, "%s: ", row_at (verdicts, 0)->cells[column]);
      append_xml (text, row->cells[column]);
      g_string_append (text, column + 1 < verdicts->n_columns ? "; " : "\"/>\n  </testcase>\n");
    }
  }

  g_autofree char *all = g_strjoinv ("\n", notices);
  g_string_append (text, "  <system-err>");
  append_xml (text, all);
  g_string_append (text, "</system-err>\n</testsuite>\n</testsuites>\n");
}

char *
zoe_verdicts_print (const ZoeVerdicts *verdicts, ZoeVerdictStyle style, GStrv notices)
{
  GString *text = g_string_new (NULL);

  if (style == ZOE_VERDICTS_MARKDOWN)
    print_markdown (verdicts, text, notices);
  else if (style == ZOE_VERDICTS_JUNIT)
    print_junit (verdicts, text, notices);
  else
    print_text (verdicts, text);
  return g_string_free (text, FALSE);
}
