#include "render/picture.h"

#include "render/painter.h"
#include "render/vector.h"

#include <glib/gi18n-lib.h>

#define FONT "Sans 9"
#define DPI 96
#define WIDTH 1920
#define LEAST_WIDTH 320
#define MOST_WIDTH 16384
#define VECTOR_SCALE 2      /* boxes are placed to half a pixel */
#define TALLEST_IMAGE 32767 /* cairo's limit */
#define TALLEST_PAGE 19200  /* pixels: 200 inches, which is PDF's limit */

typedef struct {
  ZoeScene scene;
  ZoePainter *painter;
  ZoeOutput *output;
  GCancellable *cancellable;
  GError **error;
} Job;

static gboolean
paint (Job *job, const ZoeCanvas *canvas)
{
  zoe_blocking_begin ();
  zoe_painter_paint_canvas (job->painter, &job->scene, canvas, job->cancellable);
  return zoe_blocking_end (job->error) &&
         !g_cancellable_set_error_if_cancelled (job->cancellable, job->error);
}

static cairo_status_t
write_png_bytes (void *data, const unsigned char *bytes, unsigned int size)
{
  Job *job = data;
  return !g_cancellable_set_error_if_cancelled (job->cancellable, job->error) &&
                 zoe_output_write (job->output, bytes, size, job->error)
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

static gboolean
write_png (Job *job)
{
  if (job->scene.height > TALLEST_IMAGE) {
    g_set_error (job->error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("The tracks are %d pixels tall, and a PNG picture can be %d. Use PDF or SVG"),
                 job->scene.height, TALLEST_IMAGE);
    return FALSE;
  }

  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, job->scene.width, job->scene.height);
  cairo_status_t status = cairo_surface_status (surface);
  if (status == CAIRO_STATUS_SUCCESS) {
    ZoeCanvas canvas = zoe_canvas_for_surface (surface);
    status = paint (job, &canvas) ? cairo_surface_write_to_png_stream (surface, write_png_bytes, job)
                                  : CAIRO_STATUS_WRITE_ERROR;
  }
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS && status != CAIRO_STATUS_WRITE_ERROR)
    g_set_error_literal (job->error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

/* Pages overlap by two rows, so that each row is whole on one of them. */
static gboolean
write_vector (Job *job, ZoePictureFormat format, const PangoFontDescription *font)
{
  g_autoptr (ZoeVector) vector = zoe_vector_new (job->output, format, font, DPI * VECTOR_SCALE, VECTOR_SCALE);
  ZoeScene *scene = &job->scene;
  int whole = scene->height, page = format == ZOE_PICTURE_PDF ? TALLEST_PAGE * VECTOR_SCALE : whole;

  if (whole > page)
    zoe_vector_allow_images (vector);
  for (;; scene->scroll += page - scene->style->tracks_top - 2 * scene->style->row_height) {
    scene->height = MIN (page, whole - scene->scroll);
    zoe_vector_start_page (vector, scene->width, scene->height);
    if (!paint (job, &(ZoeCanvas){ .clip = { 0, 0, scene->width, scene->height }, .vector = vector }))
      return FALSE;
    if (scene->scroll + scene->height == whole)
      return zoe_vector_finish (vector, job->error);
  }
}

gboolean
zoe_picture_save (const ZoeCapture *capture, const ZoePictureOptions *options, const char *path,
                  GCancellable *cancellable, GError **error)
{
  guint width = options->width ? options->width : WIDTH;
  if (width < LEAST_WIDTH || width > MOST_WIDTH || options->height > TALLEST_IMAGE) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("A picture’s width can be %d to %d pixels, and its height up to %d"), LEAST_WIDTH,
                 MOST_WIDTH, TALLEST_IMAGE);
    return FALSE;
  }

  g_autoptr (ZoeOutput) output = zoe_output_create (path, error);
  if (!output)
    return FALSE;

  int scale = options->format == ZOE_PICTURE_PNG ? 1 : VECTOR_SCALE;
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (FONT);
  g_autoptr (ZoeStyle) style = zoe_style_new (font, DPI, scale, options->is_dark ? ZOE_THEME_DARK : 0);
  g_autoptr (ZoeLayout) layout = zoe_layout_new (capture, style, NULL);
  g_autoptr (ZoePainter) painter = zoe_painter_new (style);
  ZoeSpan span = options->range ? *options->range : capture->span;

  span = (ZoeSpan){ CLAMP (span.start, capture->span.start, capture->span.end),
                    CLAMP (span.end, capture->span.start, capture->span.end) };
  Job job = { { style, capture, zoe_span_confine (span, capture->span), (int) width * scale,
                options->height ? (int) options->height * scale : style->tracks_top + layout->height,
                .layout = layout, .budget = options->budget },
              painter,
              output,
              cancellable,
              error };

  return (options->format == ZOE_PICTURE_PNG ? write_png (&job)
                                             : write_vector (&job, options->format, font)) &&
         zoe_output_commit (output, error);
}
