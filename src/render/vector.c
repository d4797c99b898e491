/* Cairo writes the PDF. It would turn an SVG file's text into outlines, so that is written here. */
#include "render/vector.h"

#include <cairo-pdf.h>
#include <math.h>
#include <pango/pangocairo.h>

#define POINTS_PER_PIXEL 0.75
#define MOST_BOXES 64 /* in a strip: an image costs as much as these */
#define MOST_LAYOUTS 4096
#define FLUSH_SIZE 65536

struct _ZoeVector {
  ZoeOutput *output;
  GError *error;
  double scale;

  GString *svg;
  char *font_attributes;

  cairo_t *pdf;
  PangoContext *context;
  GHashTable *layouts; /* by text, since a name comes again and again */
  gboolean has_page;
  gboolean allows_images;
};

static cairo_status_t
write_bytes (void *data, const unsigned char *bytes, unsigned int size)
{
  ZoeVector *vector = data;
  return !vector->error && vector->output && zoe_output_write (vector->output, bytes, size, &vector->error)
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

static void
flush_svg (ZoeVector *vector)
{
  write_bytes (vector, (const guchar *) vector->svg->str, vector->svg->len);
  g_string_truncate (vector->svg, 0);
}

/* Only whole numbers go through here, so the locale has no say. */
G_GNUC_PRINTF (2, 3)
static void
print_svg (ZoeVector *vector, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_string_append_vprintf (vector->svg, format, arguments);
  va_end (arguments);
  if (vector->svg->len > FLUSH_SIZE)
    flush_svg (vector);
}

ZoeVector *
zoe_vector_new (ZoeOutput *output, ZoePictureFormat format, const PangoFontDescription *font, double dpi,
                double scale)
{
  ZoeVector *vector = g_new0 (ZoeVector, 1);
  vector->output = output;
  vector->scale = scale;

  if (format == ZOE_PICTURE_SVG) {
    vector->svg = g_string_new (NULL);
    vector->font_attributes = g_markup_printf_escaped (
        "font-family=\"%s, sans-serif\" font-size=\"%ld\"", pango_font_description_get_family (font),
        lround (pango_font_description_get_size (font) * dpi / 72 / PANGO_SCALE));
    return vector;
  }

  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (write_bytes, vector, 1, 1);
  vector->pdf = cairo_create (surface);
  cairo_surface_destroy (surface);
  vector->context = pango_cairo_create_context (vector->pdf);
  vector->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  pango_cairo_context_set_resolution (vector->context, dpi);
  pango_context_set_font_description (vector->context, font);
  cairo_scale (vector->pdf, POINTS_PER_PIXEL / scale, POINTS_PER_PIXEL / scale);
  return vector;
}

void
zoe_vector_free (ZoeVector *vector)
{
  vector->output = NULL;
  if (vector->svg)
    g_string_free (vector->svg, TRUE);
  g_clear_pointer (&vector->layouts, g_hash_table_unref);
  g_clear_object (&vector->context);
  g_clear_pointer (&vector->pdf, cairo_destroy);
  g_clear_error (&vector->error);
  g_free (vector->font_attributes);
  g_free (vector);
}

void
zoe_vector_start_page (ZoeVector *vector, int width, int height)
{
  if (vector->svg) {
    print_svg (vector,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" viewBox=\"0 0 %d %d\" "
               "xml:space=\"preserve\" %s>\n",
               lround (width / vector->scale), lround (height / vector->scale), width, height,
               vector->font_attributes);
    return;
  }

  if (vector->has_page)
    cairo_show_page (vector->pdf);
  vector->has_page = TRUE;
  cairo_pdf_surface_set_size (cairo_get_target (vector->pdf), width * POINTS_PER_PIXEL / vector->scale,
                              height * POINTS_PER_PIXEL / vector->scale);
}

gboolean
zoe_vector_finish (ZoeVector *vector, GError **error)
{
  if (vector->svg) {
    print_svg (vector, "</svg>\n");
    flush_svg (vector);
  } else {
    cairo_surface_t *surface = cairo_get_target (vector->pdf);
    cairo_surface_finish (surface);
    cairo_status_t status = MAX (cairo_status (vector->pdf), cairo_surface_status (surface));
    if (!vector->error && status != CAIRO_STATUS_SUCCESS)
      g_set_error_literal (&vector->error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string (status));
  }

  if (!vector->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&vector->error));
  return FALSE;
}

static void
set_source (cairo_t *cr, ZoeColor color, double opacity)
{
  cairo_set_source_rgba (cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, opacity);
}

void
zoe_vector_box (ZoeVector *vector, ZoeBox box, ZoeColor color)
{
  if (vector->svg) {
    print_svg (vector, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", box.left,
               box.top, box.right - box.left, box.bottom - box.top, color & 0xffffff);
    return;
  }
  set_source (vector->pdf, color, 1);
  cairo_rectangle (vector->pdf, box.left, box.top, box.right - box.left, box.bottom - box.top);
  cairo_fill (vector->pdf);
}

void
zoe_vector_allow_images (ZoeVector *vector)
{
  vector->allows_images = TRUE;
}

gboolean
zoe_vector_try_strip (ZoeVector *vector, ZoeBox box, const ZoeColor *strip)
{
  int width = box.right - box.left, boxes = 1;

  for (int x = box.left + 1; vector->allows_images && x < box.right; x++)
    boxes += strip[x] != strip[x - 1];
  if (boxes <= MOST_BOXES)
    return FALSE;

  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, 1);
  ZoeCanvas canvas = zoe_canvas_for_surface (image);
  zoe_canvas_copy (&canvas, canvas.clip, strip + box.left, 0);
  cairo_surface_mark_dirty (image);

  cairo_save (vector->pdf);
  cairo_translate (vector->pdf, box.left, box.top);
  cairo_scale (vector->pdf, 1, box.bottom - box.top);
  cairo_set_source_surface (vector->pdf, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (vector->pdf), CAIRO_FILTER_NEAREST);
  cairo_rectangle (vector->pdf, 0, 0, width, 1);
  cairo_fill (vector->pdf);
  cairo_restore (vector->pdf);
  cairo_surface_destroy (image);
  return TRUE;
}

void
zoe_vector_triangle (ZoeVector *vector, const ZoePoint corners[3], ZoeColor color)
{
  if (vector->svg) {
    print_svg (vector, "<path d=\"M%.0f %.0fL%.0f %.0fL%.0f %.0fz\" fill=\"#%06x\"/>\n", corners[0].x,
               corners[0].y, corners[1].x, corners[1].y, corners[2].x, corners[2].y, color & 0xffffff);
    return;
  }
  set_source (vector->pdf, color, 1);
  for (int i = 0; i < 3; i++)
    cairo_line_to (vector->pdf, corners[i].x, corners[i].y);
  cairo_fill (vector->pdf);
}

void
zoe_vector_line (ZoeVector *vector, ZoePoint from, ZoePoint to, double thickness, ZoeColor color,
                 double opacity)
{
  if (vector->svg) {
    char share[G_ASCII_DTOSTR_BUF_SIZE];
    print_svg (vector,
               "<path d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"#%06x\" stroke-width=\"%.0f\" opacity=\"%s\"/>\n",
               from.x, from.y, to.x, to.y, color & 0xffffff, thickness,
               g_ascii_formatd (share, sizeof share, "%.2g", opacity));
    return;
  }
  set_source (vector->pdf, color, opacity);
  cairo_set_line_width (vector->pdf, thickness);
  cairo_move_to (vector->pdf, from.x, from.y);
  cairo_line_to (vector->pdf, to.x, to.y);
  cairo_stroke (vector->pdf);
}

static PangoLayoutLine *
lay_out (ZoeVector *vector, const char *text)
{
  PangoLayout *layout = g_hash_table_lookup (vector->layouts, text);

  if (!layout) {
    if (g_hash_table_size (vector->layouts) >= MOST_LAYOUTS)
      g_hash_table_remove_all (vector->layouts);
    layout = pango_layout_new (vector->context);
    pango_layout_set_single_paragraph_mode (layout, TRUE);
    pango_layout_set_text (layout, text, -1);
    g_hash_table_insert (vector->layouts, g_strdup (text), layout);
  }
  return pango_layout_get_line_readonly (layout, 0);
}

void
zoe_vector_text (ZoeVector *vector, int x, int baseline, int width, const char *text, ZoeColor ink)
{
  /* XML has no way to write these two. */
  g_autoptr (GString) safe = g_string_new (text);
  g_string_replace (safe, "\xef\xbf\xbe", "\xef\xbf\xbd", 0);
  g_string_replace (safe, "\xef\xbf\xbf", "\xef\xbf\xbd", 0);

  if (vector->svg) {
    /* The length keeps it inside its box where the reader has another font. */
    g_autofree char *escaped = g_markup_escape_text (safe->str, -1);
    print_svg (vector,
               "<text x=\"%d\" y=\"%d\" textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\" "
               "fill=\"#%06x\">%s</text>\n",
               x, baseline, width, ink & 0xffffff, escaped);
    return;
  }
  set_source (vector->pdf, ink, 1);
  cairo_move_to (vector->pdf, x, baseline);
  pango_cairo_show_layout_line (vector->pdf, lay_out (vector, safe->str));
  cairo_new_path (vector->pdf);
}
