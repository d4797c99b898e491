#include "support.h"
#include "ui/report-sheet.h"

#define ROWS(...) (ZoeReportRow[]){ __VA_ARGS__ }, G_N_ELEMENTS (((ZoeReportRow[]){ __VA_ARGS__ }))

static void
update (ZoeSheet **sheet, ZoeRowsFlags flags, ZoeReportRow *rows, guint n_rows)
{
  g_autoptr (ZoeCapture) capture = zoe_capture_new ();
  g_autoptr (ZoeSheet) older = *sheet;
  ZoeReportSection section = { 1, { "CPU", .children = rows, .n_children = n_rows } };

  *sheet = zoe_report_sheet_new (capture, &section, older, flags);
}

/* As "A=1.000 .B=2.000 C=3.000", where B is A's child. */
static void
assert_outline (const ZoeSheet *sheet, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 1; i < sheet->n_rows; i++) {
    g_autofree char *name = zoe_sheet_dup_text (sheet, i, 0), *ms = zoe_sheet_dup_text (sheet, i, 1);
    g_string_append_printf (text, "%s%.*s%s=%s", i > 1 ? " " : "", (int) sheet->links[i].depth - 1, "...",
                            name, ms);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_rows_keep_their_places (void)
{
  g_autoptr (ZoeSheet) sheet = NULL;
  ZoeReportRow child = { "C", .id = 3, .ms = 1 };
  ZoeReportRow later[] = { { "N", .id = 4, .ms = 7 },
                           { "B", .id = 2, .ms = 6, .children = &child, .n_children = 1 },
                           { "A", .id = 1, .ms = 5 } };

  update (&sheet, 0,
          ROWS ({ "A", .id = 1, .ms = 2, .children = &child, .n_children = 1 }, { "B", .id = 2, .ms = 3 }));
  assert_outline (sheet, "A=2.000 .C=1.000 B=3.000");

  guint64 b = sheet->links[3].id, c_of_a = sheet->links[2].id;
  update (&sheet, 0, later, G_N_ELEMENTS (later));
  assert_outline (sheet, "A=5.000 B=6.000 .C=1.000 N=7.000");
  g_assert_cmpuint (zoe_sheet_find_id (sheet, b), ==, 2);
  g_assert_cmpuint (zoe_sheet_find_id (sheet, c_of_a), ==, ZOE_NO_ROW);

  update (&sheet, ZOE_ROWS_REORDER, later, G_N_ELEMENTS (later));
  assert_outline (sheet, "N=7.000 B=6.000 .C=1.000 A=5.000");
}

static void
test_absent_rows_linger (void)
{
  g_autoptr (ZoeSheet) sheet = NULL;
  char name[] = "Hitch";
  ZoeReportRow child = { "C", .id = 3, .ms = 1 };
  ZoeReportRow rows[] = { { name, .id = 1, .ms = 9, .children = &child, .n_children = 1 },
                          { "Main", .is_track = TRUE, .id = 1, .ms = 2 } };

  update (&sheet, ZOE_ROWS_LINGER, rows, 2);
  update (&sheet, ZOE_ROWS_LINGER, rows + 1, 1);
  name[0] = 'W'; /* its report has gone */
  assert_outline (sheet, "Hitch=0.000 .C=0.000 Main=2.000");
  update (&sheet, ZOE_ROWS_LINGER | ZOE_ROWS_REORDER, rows + 1, 1);
  assert_outline (sheet, "Main=2.000 Hitch=0.000 .C=0.000");
  for (int i = 0; i < 100; i++)
    update (&sheet, ZOE_ROWS_LINGER, rows + 1, 1);
  assert_outline (sheet, "Main=2.000");

  update (&sheet, 0, rows, 1);
  assert_outline (sheet, "Witch=9.000 .C=1.000");
}

static void
test_large_figures_fit (void)
{
  g_autoptr (ZoeSheet) sheet = NULL;

  update (&sheet, 0,
          ROWS ({ "A", .id = 1, .ms = 9999.5 }, { "B", .id = 2, .ms = 123456.75 },
                { "C", .id = 3, .ms = 3e6 }, { "D", .id = 4, .ms = 3.6e9 }));
  assert_outline (sheet, "A=9999.500 B=123456.8 C=3000000 D=3.60e+09");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/report-sheet/rows-keep-their-places", test_rows_keep_their_places);
  g_test_add_func ("/report-sheet/absent-rows-linger", test_absent_rows_linger);
  g_test_add_func ("/report-sheet/large-figures-fit", test_large_figures_fit);
  return g_test_run ();
}
