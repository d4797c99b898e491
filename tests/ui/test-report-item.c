#include "support.h"
#include "ui/report-columns.h"
#include "ui/report-item.h"

/* As "A=1.000(B=2.000) C=3.000". */
static void
append_outline (GString *text, GListModel *items)
{
  for (guint i = 0; i < g_list_model_get_n_items (items); i++) {
    g_autoptr (ZoeReportItem) item = g_list_model_get_item (items, i);
    g_string_append_printf (text, "%s%s=%s", i > 0 ? " " : "", zoe_report_item_get_name (item),
                            zoe_format_to_fit (zoe_report_item_get_row (item)->ms, 3, 8).text);

    GListModel *children = zoe_report_item_get_children (item);
    if (children) {
      g_string_append_c (text, '(');
      append_outline (text, children);
      g_string_append_c (text, ')');
    }
  }
}

static void
assert_outline (GListStore *items, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  append_outline (text, G_LIST_MODEL (items));
  g_assert_cmpstr (text->str, ==, expected);
}

static void
count_change (guint *changes)
{
  ++*changes;
}

static void
test_updates_in_place (void)
{
  g_autoptr (GListStore) items = g_list_store_new (ZOE_TYPE_REPORT_ITEM);
  ZoeReportRow child = { "C", .id = 3, .ms = 1 }, slower_child = { "C", .id = 3, .ms = 4 };
  ZoeReportRow first[] = { { "A", .id = 1, .ms = 2, .children = &child, .n_children = 1 },
                           { "B", .id = 2, .ms = 3 } };
  ZoeReportRow second[] = { { "B", .id = 2, .ms = 6 },
                            { "A", .id = 1, .ms = 5, .children = &slower_child, .n_children = 1 } };

  zoe_report_items_merge (items, first, 2, FALSE);
  assert_outline (items, "A=2.000(C=1.000) B=3.000");

  guint changes = 0;
  g_signal_connect_swapped (items, "items-changed", G_CALLBACK (count_change), &changes);
  zoe_report_items_merge (items, second, 2, FALSE);
  assert_outline (items, "A=5.000(C=4.000) B=6.000");
  g_assert_cmpuint (changes, ==, 0);

  /* A list has to be told that a leaf is one no more. */
  second[0].children = &child;
  second[0].n_children = 1;
  zoe_report_items_merge (items, second, 2, FALSE);
  assert_outline (items, "A=5.000(C=4.000) B=6.000(C=1.000)");
  g_assert_cmpuint (changes, ==, 1);
}

static void
test_absent_rows_linger (void)
{
  g_autoptr (GListStore) items = g_list_store_new (ZOE_TYPE_REPORT_ITEM);
  ZoeReportRow rows[] = { { "Main", .is_track = TRUE, .id = 1, .ms = 2 }, { "Hitch", .id = 1, .ms = 9 } };

  zoe_report_items_merge (items, rows, 2, TRUE);
  zoe_report_items_merge (items, rows, 1, TRUE);
  assert_outline (items, "Main=2.000 Hitch=0.000");
  for (int i = 0; i < 100; i++)
    zoe_report_items_merge (items, rows, 1, TRUE);
  assert_outline (items, "Main=2.000");

  zoe_report_items_merge (items, rows + 1, 1, FALSE);
  assert_outline (items, "Hitch=9.000");
}

static void
test_large_figures_fit (void)
{
  g_autoptr (GListStore) items = g_list_store_new (ZOE_TYPE_REPORT_ITEM);
  ZoeReportRow rows[] = { { "A", .id = 1, .ms = 9999.5 },
                          { "B", .id = 2, .ms = 123456.75 },
                          { "C", .id = 3, .ms = 3e6 },
                          { "D", .id = 4, .ms = 3.6e9 } };

  zoe_report_items_merge (items, rows, G_N_ELEMENTS (rows), FALSE);
  assert_outline (items, "A=9999.500 B=123456.8 C=3000000 D=3.60e+09");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/report-item/updates-in-place", test_updates_in_place);
  g_test_add_func ("/report-item/absent-rows-linger", test_absent_rows_linger);
  g_test_add_func ("/report-item/large-figures-fit", test_large_figures_fit);
  return g_test_run ();
}
