/* A report as rows and columns, which may form a tree. It is made on a thread and is then immutable. It owns
 * the report, and reads the rows where they lie. */
#pragma once

#include "render/palette.h"
#include "store/capture.h"

#include <gio/gio.h>

#define ZOE_NO_ROW G_MAXUINT

typedef struct _ZoeSheet ZoeSheet;

typedef enum {
  ZOE_UNIT_TEXT,
  ZOE_UNIT_TIME,   /* nanoseconds */
  ZOE_UNIT_CHANGE, /* the same, with a sign */
  ZOE_UNIT_MOMENT, /* shown from the start of the capture */
  ZOE_UNIT_NUMBER,
  ZOE_UNIT_HUNDREDTHS, /* a number with two decimals, so that those of a column line up */
  ZOE_UNIT_THOUSANDTHS,
  ZOE_UNIT_FRAME, /* its number */
  ZOE_UNIT_BYTES,
  ZOE_UNIT_PERCENT,
  ZOE_UNIT_GROWTH, /* a percentage with a sign */
  ZOE_UNIT_BAR,    /* a percentage, drawn */
} ZoeUnit;

typedef enum {
  ZOE_FIELD_NONE,
  ZOE_FIELD_SIGNED,
  ZOE_FIELD_UNSIGNED,
  ZOE_FIELD_SMALL,
  ZOE_FIELD_REAL,
  ZOE_FIELD_TEXT,
} ZoeFieldType;

/* A member of a row's struct. */
typedef struct {
  ZoeFieldType type;
  gsize offset;
} ZoeField;

/* clang-format off */
#define ZOE_FIELD(Row, member)                                                                               \
  { _Generic (((Row *) NULL)->member, gint64: ZOE_FIELD_SIGNED, guint64: ZOE_FIELD_UNSIGNED,                 \
              guint: ZOE_FIELD_SMALL, double: ZOE_FIELD_REAL, char *: ZOE_FIELD_TEXT,                        \
              const char *: ZOE_FIELD_TEXT),                                                                 \
    offsetof (Row, member) }
/* clang-format on */

typedef struct {
  const char *title; /* not yet translated. Without one, it cannot be hidden or sorted by */
  ZoeUnit unit;

  /* One of these three. NaN and NULL leave the cell blank. */
  ZoeField field;
  double (*figure) (const ZoeSheet *sheet, gconstpointer row);
  char *(*text) (const ZoeSheet *sheet, gconstpointer row);

  guint is_sum : 1;   /* it is divided by the sheet's divisor */
  guint is_extra : 1; /* hidden until it is asked for */
  int width;          /* 0 for the usual */
} ZoeSheetColumn;

#define ZOE_SUM .is_sum = TRUE
#define ZOE_EXTRA .is_extra = TRUE

/* What all the sheets of one table share. What follows `row_size` may be left out. */
typedef struct {
  const char *name;              /* under which its choice of columns is remembered */
  const ZoeSheetColumn *columns; /* the first names the row */
  guint n_columns;
  gsize row_size;

  ZoeField depth;      /* in a tree, whose rows each come before their subtree */
  ZoeField track_kind; /* tells apart zones of one name */

  /* What keeps a row the same from sheet to sheet. By default, the names on the way to it. */
  guint64 (*identify) (gconstpointer row);
  const char *(*get_zone) (gconstpointer row); /* its name, or NULL if the row is no zone */
  gboolean (*is_blank) (gconstpointer row);    /* it has no figures */
  char *(*remark) (const ZoeSheet *sheet, gconstpointer row);

  /* For a flame graph. A box is at least as wide as its children. */
  double (*weigh) (const ZoeSheet *sheet, gconstpointer row);
  ZoeColor (*tint) (const ZoeSheet *sheet, gconstpointer row, const ZoePalette *palette);
  char *(*label) (const ZoeSheet *sheet, gconstpointer row);
} ZoeSheetKind;

typedef struct {
  guint64 id;
  guint parent; /* or ZOE_NO_ROW */
  guint after;  /* past its subtree */
  guint depth;
  double weight;
} ZoeSheetLink;

struct _ZoeSheet {
  const ZoeSheetKind *kind;
  ZoeCapture *capture;
  gconstpointer rows;
  ZoeSheetLink *links;
  guint n_rows;
  guint n_levels;
  guint8 *waits;     /* for a flame graph: zoe_capture_list_waits() */
  GPtrArray *owners; /* of GBytes */

  /* Its maker may set these. */
  gconstpointer report;
  double divisor;
  guint open_depth; /* rows above this start out expanded */
  char *summary;
  GStrv notices; /* borrowed */
};

ZoeSheet *zoe_sheet_new (const ZoeSheetKind *kind, ZoeCapture *capture, gconstpointer rows, gsize n_rows);
ZoeSheet *zoe_sheet_ref (ZoeSheet *sheet);
void zoe_sheet_unref (gpointer sheet);

/* Frees the data along with the sheet, on a thread. */
void zoe_sheet_keep (ZoeSheet *sheet, gpointer data, GDestroyNotify free_data);

/* The same for the report that the rows come from, whose notices become the sheet's. Returns the sheet. */
ZoeSheet *zoe_sheet_keep_report (ZoeSheet *sheet, gpointer report, GStrv notices, GDestroyNotify free_report);

static inline gconstpointer
zoe_sheet_get_row (const ZoeSheet *sheet, guint row)
{
  return (const char *) sheet->rows + row * sheet->kind->row_size;
}

static inline gboolean
zoe_sheet_has_children (const ZoeSheet *sheet, guint row)
{
  return sheet->links[row].after > row + 1;
}

guint zoe_sheet_find_id (const ZoeSheet *sheet, guint64 id);

/* The row that best fits a zone, for a kind with get_zone(). `names` goes from the zone's own, through its
 * ancestors', to its track's. */
guint zoe_sheet_find_zone (const ZoeSheet *sheet, GStrv names, ZoeTrackKind kind, GCancellable *cancellable);

/* sheet-order.c. The rows' numbers, each before its subtree, with siblings sorted by the column: figures from
 * the largest and texts from A, unless reversed. Blanks go last. */
guint *zoe_sheet_sort (const ZoeSheet *sheet, guint column, gboolean is_reversed);

/* sheet-cells.c. Texts are fit to show, and never NULL. */
double zoe_field_read (ZoeField field, gconstpointer row);
double zoe_sheet_get_figure (const ZoeSheet *sheet, guint row, guint column);
char *zoe_sheet_dup_text (const ZoeSheet *sheet, guint row, guint column);
char *zoe_format_figure (double figure, ZoeUnit unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeSheet, zoe_sheet_unref)
