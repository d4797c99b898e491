#include "report/outline.h"
#include "report/table.h"
#include "support.h"

#include <math.h>

static void
test_fixed_is_as_printf (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 200000; i++) {
    int width = g_rand_int_range (random, 0, 12), decimals = g_rand_int_range (random, 0, 4);
    double value = i % 2 ? g_rand_int_range (random, -50, 100000) / 2000.0
                         : pow (10, g_rand_double_range (random, -6, 18));
    g_autofree char *expected = g_strdup_printf ("%*.*f", width, decimals, value);

    zoe_append_fixed (g_string_truncate (text, 0), width, decimals, value);
    g_assert_cmpstr (text->str, ==, expected);
  }
}

static void
test_outline_is_as_json_glib (void)
{
  ZoeOutline json = zoe_outline_start ();

  zoe_outline_add_text (&json, "absent", NULL);
  zoe_outline_open (&json, "rows", '[');
  for (int i = 0; i < 2; i++) {
    zoe_outline_open (&json, NULL, '{');
    zoe_outline_add_texts (&json, "path", (char *[]){ i > 0 ? "\"é\" [" : NULL, "{", NULL });
    zoe_outline_add_integer (&json, "integer", -i);
    zoe_outline_add_real (&json, "real", i / 4.0);
    zoe_outline_add_flag (&json, "flag", i);
    zoe_outline_close (&json, '}');
  }
  zoe_outline_close (&json, ']');

  g_autofree char *text = zoe_outline_finish (&json, (char *[]){ "Mind", NULL });
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  g_autofree char *again = zoe_json_print (json_node_dup_object (root));
  g_assert_cmpstr (text, ==, again);
  test_assert_contains (text, "\"real\" : 0.25,\n      \"flag\" : true");
}

static void
test_json_reads_back (void)
{
  static const ZoeColumn columns[] = { { NULL, "Hidden" }, { "text" }, { "integer" }, { "real" } };
  const char *texts[] = { "plain {", "\"quoted\" \\", "\x1f\n", "é☃", "" };
  const gint64 integers[] = { 0, -1, G_MININT64 + 1, G_MAXINT64, 42 };
  const double reals[] = { 0.1, -3, 1e300, 1.0 / 3, NAN };

  for (guint count = 0; count <= G_N_ELEMENTS (texts); count += G_N_ELEMENTS (texts)) {
    ZoeTable *table = zoe_table_new (ZOE_REPORT_JSON, columns, G_N_ELEMENTS (columns));

    for (guint i = 0; i < count; i++) {
      zoe_table_add_flag (table, TRUE);
      zoe_table_add_text (table, texts[i]);
      zoe_table_add_integer (table, integers[i]);
      zoe_table_add_real (table, reals[i]);
      zoe_table_add_array (table, "more", i % 2 == 0 ? json_array_new () : NULL);
    }

    g_autofree char *json = zoe_table_finish (table, "rows", (char *[]){ "Mind", NULL });
    g_autoptr (JsonNode) root = json_from_string (json, NULL);
    JsonArray *rows = json_object_get_array_member (json_node_get_object (root), "rows");
    g_assert_cmpuint (json_array_get_length (rows), ==, count);
    g_assert_true (json_object_has_member (json_node_get_object (root), "notices"));
    for (guint i = 0; i < count; i++) {
      JsonObject *row = json_array_get_object_element (rows, i);

      g_assert_cmpuint (json_object_get_size (row), ==, 4);
      g_assert_cmpstr (json_object_get_string_member (row, "text"), ==, texts[i]);
      g_assert_cmpint (json_object_get_int_member (row, "integer"), ==, integers[i]);
      g_assert_true (isnan (reals[i]) ? json_object_get_null_member (row, "real")
                                      : json_object_get_double_member (row, "real") == reals[i]);
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/table/fixed-is-as-printf", test_fixed_is_as_printf);
  g_test_add_func ("/table/outline-is-as-json-glib", test_outline_is_as_json_glib);
  g_test_add_func ("/table/json-reads-back", test_json_reads_back);
  return g_test_run ();
}
