#include "render/format.h"
#include "ui/pages/sheet.h"
#include "ui/timeline/describe.h"

#include <math.h>

#define WIDEST_FIXED 8  /* characters */
#define MOST_WHOLE 1e15 /* a double holds every digit of less than this */

double
zoe_field_read (ZoeField field, gconstpointer row)
{
  switch (field.type) {
  case ZOE_FIELD_SIGNED:
    return (double) G_STRUCT_MEMBER (gint64, row, field.offset);
  case ZOE_FIELD_UNSIGNED:
    return (double) G_STRUCT_MEMBER (guint64, row, field.offset);
  case ZOE_FIELD_SMALL:
    return G_STRUCT_MEMBER (guint, row, field.offset);
  case ZOE_FIELD_REAL:
    return G_STRUCT_MEMBER (double, row, field.offset);
  default:
    return 0;
  }
}

double
zoe_sheet_get_figure (const ZoeSheet *sheet, guint row, guint column)
{
  const ZoeSheetColumn *spec = &sheet->kind->columns[column];
  gconstpointer data = zoe_sheet_get_row (sheet, row);

  if (sheet->kind->is_blank && sheet->kind->is_blank (data))
    return NAN;

  /* Before it becomes a double, which would round a time since 1970. */
  if (spec->unit == ZOE_UNIT_MOMENT)
    return (double) zoe_time_between (sheet->capture->span.start,
                                      G_STRUCT_MEMBER (gint64, data, spec->field.offset));
  return (spec->figure ? spec->figure (sheet, data) : zoe_field_read (spec->field, data)) /
         (spec->is_sum ? sheet->divisor : 1);
}

static char *
format_number (double number)
{
  if (number >= 0 && number < MOST_WHOLE && (number == floor (number) || number >= 1000))
    return zoe_format_count ((guint64) llround (number));
  return g_strdup_printf (fabs (number) < 100 ? "%.3g" : "%.6g", number);
}

/* So that it fits its cell, a large one gives up its small digits. */
static char *
format_fixed (double number, int decimals)
{
  char text[WIDEST_FIXED + 1];

  for (; decimals >= 0; decimals--)
    if (g_snprintf (text, sizeof text, "%.*f", decimals, number) <= WIDEST_FIXED)
      return g_strdup (text);
  return g_strdup_printf ("%.2e", number);
}

char *
zoe_format_figure (double figure, ZoeUnit unit)
{
  if (isnan (figure))
    return g_strdup ("");

  guint64 size = (guint64) MIN (round (fabs (figure)), (double) G_MAXINT64);
  const char *minus = figure < 0 && size > 0 ? "−" : "";
  switch (unit) {
  case ZOE_UNIT_TIME:
    return g_strconcat (minus, zoe_format_duration (size).text, NULL);
  case ZOE_UNIT_CHANGE:
    return g_strconcat (figure > 0 && size > 0 ? "+" : minus, zoe_format_duration (size).text, NULL);
  case ZOE_UNIT_MOMENT:
    return g_strdup_printf ("%.6f s", figure / 1e9);
  case ZOE_UNIT_HUNDREDTHS:
    return format_fixed (figure, 2);
  case ZOE_UNIT_THOUSANDTHS:
    return format_fixed (figure, 3);
  case ZOE_UNIT_FRAME:
    return g_strdup_printf ("#%.0f", figure);
  case ZOE_UNIT_BYTES:
    return g_format_size (size);
  case ZOE_UNIT_PERCENT:
    return g_strdup_printf ("%.1f%%", figure);
  case ZOE_UNIT_GROWTH:
    return g_strdup_printf ("%s%.1f%%", figure < 0 ? "−" : "+", fabs (figure));
  default:
    return format_number (figure);
  }
}

char *
zoe_sheet_dup_text (const ZoeSheet *sheet, guint row, guint column)
{
  const ZoeSheetColumn *spec = &sheet->kind->columns[column];
  gconstpointer data = zoe_sheet_get_row (sheet, row);

  if (spec->unit != ZOE_UNIT_TEXT)
    return zoe_format_figure (zoe_sheet_get_figure (sheet, row, column), spec->unit);

  g_autofree char *made = spec->text ? spec->text (sheet, data) : NULL;
  const char *text = spec->text ? made : G_STRUCT_MEMBER (const char *, data, spec->field.offset);
  return zoe_abridge (text ? text : "", 500);
}
