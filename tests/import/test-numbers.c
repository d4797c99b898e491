#include "traces.h"

#include "io/import/number.h"

static ZoeString
padded (const char *text)
{
  static char buffer[100 + ZOE_JSON_PADDING];

  memset (buffer, 0, sizeof buffer);
  return (ZoeString){ buffer, g_strlcpy (buffer, text, sizeof buffer) };
}

static gint64
time_of (const char *text)
{
  ZoeExactTime time;

  g_assert_cmpint (zoe_parse_time (padded (text), &time), ==, ZOE_TIME_READ);
  return zoe_time_round (time);
}

static void
test_times (void)
{
  const char *const no_numbers[] = { "", "-", "nan", "1e", "1x", "0x10", "1.2.3", " 1" };
  const char *const too_large[] = { "4611686018427388", "-1e16", "1e999999999999",
                                    "99999999999999999999999" };
  ZoeExactTime time;

  g_assert_cmpint (time_of ("1700000000125000.001"), ==, 1700000000125000001);
  g_assert_cmpint (time_of ("0.0004999"), ==, 0);
  g_assert_cmpint (time_of ("0.0005"), ==, 1);
  g_assert_cmpint (time_of ("-1.0006"), ==, -1001);
  g_assert_cmpint (time_of ("1.7E+15"), ==, 1700000000000000000);
  g_assert_cmpint (time_of ("0e999999999999"), ==, 0);
  g_assert_cmpint (time_of ("1e-999999999999"), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (no_numbers); i++)
    g_assert_cmpint (zoe_parse_time (padded (no_numbers[i]), &time), ==, ZOE_TIME_NO_NUMBER);
  for (gsize i = 0; i < G_N_ELEMENTS (too_large); i++)
    g_assert_cmpint (zoe_parse_time (padded (too_large[i]), &time), ==, ZOE_TIME_TOO_LARGE);
}

/* Rounded apart, the first would end after the second starts. */
static void
test_sum_before_rounding (void)
{
  assert_reads_as (
      "[{'ph':'X','name':'a','ts':0.0006,'dur':0.0016},{'ph':'X','name':'b','ts':0.0022,'dur':1}]",
      "thread Thread 0\n  0.0 a 1..2\n  0.0 b 2..1002\n");
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 50000; i++) {
    gint64 size = (gint64) (((guint64) g_rand_int (random) << 32 | g_rand_int (random)) >>
                            g_rand_int_range (random, 3, 64));
    const char *sign = g_rand_boolean (random) ? "-" : "";
    gint64 number = *sign == '-' ? -size : size, integer;
    g_autofree char *whole = g_strdup_printf ("%s%" G_GINT64_FORMAT, sign, size),
                    *scaled = g_strconcat (whole, "e-3", NULL);
    g_autofree char *pointed =
        g_strdup_printf ("%s%" G_GINT64_FORMAT ".%03d", sign, size / 1000, (int) (size % 1000));
    double real;

    g_assert_cmpint (time_of (scaled), ==, number);
    g_assert_cmpint (time_of (pointed), ==, number);
    g_assert_true (zoe_parse_integer (padded (whole), &integer) && integer == number);
    g_assert_true (zoe_parse_real (padded (pointed), &real) && real == g_ascii_strtod (pointed, NULL));
  }
}

static void
test_reals (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  double real;

  for (int i = 0; i < 50000; i++) {
    g_autoptr (GString) text = g_string_new (i % 2 == 0 ? "-" : "");
    int count = g_rand_int_range (random, 1, 22), whole = g_rand_int_range (random, 1, count + 1);

    for (int j = 0; j < count; j++)
      g_string_append_printf (text, j == whole ? ".%d" : "%d", g_rand_int_range (random, 0, 10));
    g_assert_true (zoe_parse_real (padded (text->str), &real));
    g_assert_cmpfloat (real, ==, g_ascii_strtod (text->str, NULL));
  }

  /* A tie goes to the even neighbour, and a hair more to the next. */
  g_assert_true (zoe_parse_real (padded ("9007199254740993.000"), &real) && real == 0x1p53);
  g_assert_true (zoe_parse_real (padded ("9007199254740993.001"), &real) && real == 0x1p53 + 2);
  g_assert_false (zoe_parse_real (padded ("-0x10"), &real));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/numbers/times", test_times);
  g_test_add_func ("/numbers/sum-before-rounding", test_sum_before_rounding);
  g_test_add_func ("/numbers/random", test_random);
  g_test_add_func ("/numbers/reals", test_reals);
  return g_test_run ();
}
