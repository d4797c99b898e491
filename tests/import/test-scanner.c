/* The scanner's searches, which this is built to test both with SSE2 and as other processors have them. */
#include "io/import/json.h"

static void
test_every_byte_everywhere (void)
{
  for (guint place = 0; place < 40; place++) {
    for (guint byte = 0; byte < 256; byte++) {
      char text[48 + ZOE_JSON_PADDING] = { 0 };
      gboolean is_plain = byte >= ' ' && byte < 128 && byte != '"' && byte != '\\';

      memset (text, '7', 48);
      text[place] = (char) byte;
      g_assert_cmpint (zoe_skip_plain (text) - text, ==, is_plain ? 48 : place);
      g_assert_cmpuint (zoe_count_digits (text), ==, g_ascii_isdigit (byte) ? 16 : MIN (place, 16));

      /* A later match must not hide the first. */
      text[place + 1 + byte % 8] = '"';
      g_assert_cmpint (zoe_skip_plain (text) - text, ==, is_plain ? place + 1 + byte % 8 : place);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scanner/every-byte-everywhere", test_every_byte_everywhere);
  return g_test_run ();
}
