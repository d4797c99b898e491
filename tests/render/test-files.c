/* The timeline as PNG, SVG and PDF. */
#include "every-kind.h"
#include "render/canvas.h"
#include "render/picture.h"
#include "support.h"

#include <locale.h>

static ZoeCapture *
load_every_kind (void)
{
  g_autofree char *path = compose_every_kind ("game.c");
  return test_load (path);
}

static char *
save (const ZoeCapture *capture, ZoePictureOptions options, const char *name)
{
  g_autoptr (GError) error = NULL;
  char *path = test_path (name);

  zoe_picture_save (capture, &options, path, NULL, &error);
  g_assert_no_error (error);
  return path;
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer texts, GError **error)
{
  if (g_str_equal (g_markup_parse_context_get_element (context), "text"))
    g_string_append_printf (texts, "%.*s\n", (int) length, text);
}

static char *
read_svg_texts (const char *path)
{
  static const GMarkupParser parser = { .text = collect_text };
  GString *texts = g_string_new ("\n");
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, texts, NULL);
  g_autoptr (GBytes) svg = test_read_file (path);

  g_assert_true (g_markup_parse_context_parse (context, g_bytes_get_data (svg, NULL),
                                               (gssize) g_bytes_get_size (svg), NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  return g_string_free (texts, FALSE);
}

static void
test_svg (void)
{
  g_autoptr (ZoeCapture) capture = load_every_kind ();
  g_autofree char *path = save (capture, (ZoePictureOptions){ ZOE_PICTURE_SVG }, "all.svg"),
                  *texts = read_svg_texts (path);

  for (const char *const *text = TEST_LIST (ODD_NAME, "Shader <b>failed</b>", "Heap, held by Main",
                                            "Script (sampled)", "The hitch", "»");
       *text; text++)
    test_assert_contains (texts, *text);

  g_autofree char *part =
      save (capture, (ZoePictureOptions){ ZOE_PICTURE_SVG, &(ZoeSpan){ 50 * MS, 80 * MS } }, "part.svg");
  g_autofree char *fewer = read_svg_texts (part);
  test_assert_contains (fewer, "The hitch");
  g_assert_null (strstr (fewer, ODD_NAME));
}

static void
test_long_name_is_cut (void)
{
  ZoeComposer *composer = test_compose ();
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  for (gint64 start = 0; start < 20 * MS; start += MS) {
    zoe_composer_begin (composer, test_site ("Überprüfe äußere Hüllen für größere Körper"), start);
    zoe_composer_end (composer, start + MS, 0, ZOE_NO_DETAILS);
  }
  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autofree char *path = save (capture, (ZoePictureOptions){ ZOE_PICTURE_SVG }, "cut.svg"),
                  *texts = read_svg_texts (path);

  g_assert_true (g_regex_match_simple ("^Überpr.{0,10}…$", texts, G_REGEX_MULTILINE, 0));
}

/* What people read takes the comma, and the file's own numbers do not. */
static void
test_decimal_comma (void)
{
  g_autofree char *locale = test_path ("de_DE.UTF-8"), *folder = g_path_get_dirname (locale);
  G_GNUC_UNUSED g_autoptr (TestChild) definer =
      test_run (TEST_LIST ("localedef", "-i", "de_DE", "-f", "UTF-8", locale), NULL);
  g_autoptr (ZoeCapture) capture = load_every_kind ();
  ZoePictureOptions options = { ZOE_PICTURE_SVG, &(ZoeSpan){ 52 * MS, 52 * MS + 50000 } };

  g_setenv ("LOCPATH", folder, TRUE);
  if (!setlocale (LC_NUMERIC, "de_DE.UTF-8")) {
    g_test_skip ("localedef cannot make de_DE");
    return;
  }

  g_autofree char *part = save (capture, options, "part.svg"), *texts = read_svg_texts (part);
  g_autofree char *all = save (capture, (ZoePictureOptions){ ZOE_PICTURE_SVG }, "all.svg"), *svg = NULL;
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
  test_assert_contains (texts, "\n0,052 s\n");
  test_assert_contains (texts, "\n30,0 ms\n");
  g_assert_true (g_file_get_contents (all, &svg, NULL, NULL));
  g_assert_false (g_regex_match_simple ("<[^>]*\\d,\\d", svg, 0, 0));
}

static void
test_pdf (void)
{
  g_autoptr (ZoeCapture) capture = load_every_kind ();
  g_autofree char *path = save (capture, (ZoePictureOptions){ ZOE_PICTURE_PDF }, "all.pdf");
  g_autofree char *reader = g_find_program_in_path ("pdftotext");
  if (!reader) {
    g_test_skip ("pdftotext is not installed");
    return;
  }

  g_autoptr (TestChild) child = test_run (TEST_LIST (reader, path, "-"), NULL);
  test_assert_contains (child->out, ODD_NAME);
}

static gboolean
has_images (guint32 threads)
{
  ZoeComposer *composer = test_compose ();
  for (guint32 thread = 1; thread <= threads; thread++) {
    zoe_composer_start_track (composer, ZOE_TRACK_CPU, thread, 0, 0);
    for (gint64 i = 0; i < (thread == 1 ? 100 : 1); i++) {
      zoe_composer_begin (composer, test_site ("Work"), 2 * i * MS);
      zoe_composer_end (composer, (2 * i + 1) * MS, 0, ZOE_NO_DETAILS);
    }
  }
  g_autoptr (ZoeCapture) capture = test_compose_capture ();
  g_autofree char *path = save (capture, (ZoePictureOptions){ ZOE_PICTURE_PDF }, "rows.pdf");
  g_autoptr (GBytes) pdf = test_read_file (path);
  const char *mark = "/Subtype /Image";

  return memmem (g_bytes_get_data (pdf, NULL), g_bytes_get_size (pdf), mark, strlen (mark)) != NULL;
}

static void
test_only_a_long_pdf_has_images (void)
{
  g_assert_false (has_images (10));
  g_assert_true (has_images (1500));
}

static void
test_png (void)
{
  g_autoptr (ZoeCapture) capture = load_every_kind ();
  g_autofree char *path =
      save (capture, (ZoePictureOptions){ ZOE_PICTURE_PNG, .is_dark = TRUE, .width = 1000 }, "all.png");
  cairo_surface_t *surface = cairo_image_surface_create_from_png (path);
  ZoeCanvas canvas = zoe_canvas_for_surface (surface);
  guint count = 0;

  g_assert_cmpint (canvas.clip.right, ==, 1000);
  for (gssize i = 0; i < canvas.stride * canvas.clip.bottom; i++)
    count += (canvas.pixels[i] & 0xffffff) == OWN_COLOR;
  g_assert_cmpuint (count, >, 1000);
  cairo_surface_destroy (surface);
}

static void
test_evicted_zones (void)
{
  ZoeComposer *composer = test_compose ();
  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, 0, 0);
  for (gint64 i = 0; i < 200000; i++) {
    zoe_composer_begin (composer, test_site (i == 777 ? "Needle" : "Hay"), 10 * i);
    zoe_composer_end (composer, 10 * i + (i == 777 ? 8 : 9), 0, ZOE_NO_DETAILS);
  }

  g_autofree char *file = test_compose_file ();
  g_autoptr (ZoeSession) session = test_load_session (file);
  g_object_set (zoe_session_get_store (session), "memory-cap", (guint64) 1, NULL);

  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_autofree char *path =
      save (capture, (ZoePictureOptions){ ZOE_PICTURE_SVG, &(ZoeSpan){ 7750, 7820 } }, "part.svg");
  g_autofree char *texts = read_svg_texts (path);
  test_assert_contains (texts, "\nNeedle\n");
}

static void
test_failure_keeps_the_file (void)
{
  g_autoptr (ZoeCapture) capture = load_every_kind ();
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autofree char *path = test_write_file ("old", "old", -1);

  g_cancellable_cancel (cancelled);
  for (ZoePictureFormat format = ZOE_PICTURE_PNG; format <= ZOE_PICTURE_PDF; format++) {
    g_autoptr (GError) error = NULL, size_error = NULL;
    g_assert_false (zoe_picture_save (capture, &(ZoePictureOptions){ format }, path, cancelled, &error));
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_false (zoe_picture_save (capture, &(ZoePictureOptions){ format, .width = G_MAXUINT }, path, NULL,
                                      &size_error));
    g_assert_error (size_error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);

    g_autoptr (GBytes) kept = test_read_file (path);
    g_assert_cmpmem (g_bytes_get_data (kept, NULL), g_bytes_get_size (kept), "old", 3);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/files/svg", test_svg);
  g_test_add_func ("/files/long-name-is-cut", test_long_name_is_cut);
  g_test_add_func ("/files/decimal-comma", test_decimal_comma);
  g_test_add_func ("/files/pdf", test_pdf);
  g_test_add_func ("/files/only-a-long-pdf-has-images", test_only_a_long_pdf_has_images);
  g_test_add_func ("/files/png", test_png);
  g_test_add_func ("/files/evicted-zones", test_evicted_zones);
  g_test_add_func ("/files/failure-keeps-the-file", test_failure_keeps_the_file);
  return g_test_run ();
}
