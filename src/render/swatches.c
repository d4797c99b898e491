#include "render/swatches.h"

/* Names made at run time have no limit, so the labels are all dropped when they grow past this. */
#define MOST_LABEL_BYTES (32 << 20)
#define DIMMED_OPACITY 50 /* of 256 */

typedef struct {
  ZoeColor color;
  int width;     /* of the name; each line of pixels holds an ellipsis after it */
  guint16 *cuts; /* see zoe_typeface_render() */
  ZoeColor pixels[];
} Label;

struct _ZoeSwatches {
  const ZoeStyle *style;
  ZoeMask *ellipsis;
  GArray *colors;    /* by site; 0 until first drawn */
  GPtrArray *labels; /* by site; NULL until first drawn */
  gsize label_bytes;

  /* What the colours were chosen for. */
  GBytes *matches;
  gboolean by_category;
};

static void
label_free (gpointer data)
{
  Label *label = data;
  if (label)
    g_free (label->cuts);
  g_free (label);
}

ZoeSwatches *
zoe_swatches_new (const ZoeStyle *style)
{
  ZoeSwatches *swatches = g_new0 (ZoeSwatches, 1);
  swatches->style = style;
  swatches->ellipsis = zoe_typeface_render (style->typeface, "…", NULL);
  swatches->colors = g_array_new (FALSE, TRUE, sizeof (ZoeColor));
  swatches->labels = g_ptr_array_new_with_free_func (label_free);
  return swatches;
}

void
zoe_swatches_free (ZoeSwatches *swatches)
{
  g_free (swatches->ellipsis);
  g_bytes_unref (swatches->matches);
  g_array_unref (swatches->colors);
  g_ptr_array_unref (swatches->labels);
  g_free (swatches);
}

static ZoeColor
choose_color (const ZoeScene *scene, guint32 index)
{
  const ZoePalette *palette = &scene->style->palette;
  const ZoeSiteInfo *site = &scene->capture->sites[index];

  if (site->waits && (!scene->highlight || zoe_highlight_dims (scene->highlight, index)))
    return site->waits == ZOE_WAITS_FOR_LOCK ? palette->lock_wait : palette->wait;
  if (scene->colors_by_category)
    return zoe_palette_zone_color (palette, site->category ? scene->capture->sites[site->category].name : "");
  return site->color ? 0xff000000 | site->color : zoe_palette_zone_color (palette, site->name);
}

ZoeColor
zoe_swatches_choose_color (ZoeSwatches *swatches, const ZoeScene *scene, guint32 site)
{
  ZoeColor *color = &g_array_index (swatches->colors, ZoeColor, site);

  if (!*color) {
    *color = choose_color (scene, site);
    if (zoe_highlight_dims (scene->highlight, site))
      *color = zoe_color_mix (scene->style->palette.wait, *color, DIMMED_OPACITY);
  }
  return *color;
}

const ZoeColor *
zoe_swatches_get_colors (ZoeSwatches *swatches, const ZoeScene *scene)
{
  GBytes *matches = scene->highlight ? scene->highlight->sites : NULL;

  if (matches != swatches->matches || scene->colors_by_category != swatches->by_category) {
    g_bytes_unref (swatches->matches);
    swatches->matches = matches ? g_bytes_ref (matches) : NULL;
    swatches->by_category = scene->colors_by_category;
    g_array_set_size (swatches->colors, 0);
  }
  g_array_set_size (swatches->colors, (guint) MAX (scene->capture->n_sites, swatches->colors->len));
  return (const ZoeColor *) (void *) swatches->colors->data;
}

ZoeColor
zoe_swatches_get_ink (ZoeSwatches *swatches, const ZoeScene *scene, guint32 site)
{
  gboolean is_muted =
      scene->highlight ? zoe_highlight_dims (scene->highlight, site) : scene->capture->sites[site].waits != 0;
  return is_muted ? scene->style->palette.dim_text
                  : zoe_color_choose_ink (zoe_swatches_choose_color (swatches, scene, site));
}

static Label *
make_label (ZoeSwatches *swatches, const char *name, ZoeColor color, ZoeColor ink)
{
  guint16 *cuts;
  g_autofree ZoeMask *mask = zoe_typeface_render (swatches->style->typeface, name, &cuts);
  int stride = mask->width + swatches->ellipsis->width;
  gsize size = sizeof (Label) + sizeof (ZoeColor) * stride * mask->height;

  Label *label = g_malloc (size);
  label->color = color;
  label->width = mask->width;
  label->cuts = cuts;
  swatches->label_bytes += size;

  ZoeCanvas canvas = { label->pixels, stride, { 0, 0, stride, mask->height } };
  zoe_canvas_fill (&canvas, canvas.clip, color);
  zoe_canvas_stamp (&canvas, 0, 0, mask, ink);
  zoe_canvas_stamp (&canvas, mask->width, 0, swatches->ellipsis, ink);
  return label;
}

static const Label *
get_label (ZoeSwatches *swatches, const ZoeScene *scene, guint32 site)
{
  GPtrArray *labels = swatches->labels;
  if (swatches->label_bytes > MOST_LABEL_BYTES) {
    g_ptr_array_set_size (labels, 0);
    swatches->label_bytes = 0;
  }
  if (site >= labels->len)
    g_ptr_array_set_size (labels, (int) site + 1);

  ZoeColor color = zoe_swatches_choose_color (swatches, scene, site);
  Label *label = labels->pdata[site];
  if (!label || label->color != color) {
    label_free (label);
    label = labels->pdata[site] = make_label (swatches, scene->capture->sites[site].name, color,
                                              zoe_swatches_get_ink (swatches, scene, site));
  }
  return label;
}

void
zoe_swatches_draw_label (ZoeSwatches *swatches, const ZoeScene *scene, const ZoeCanvas *canvas, guint32 site,
                         int x, int y, int room)
{
  /* A letter or two would only be noise. */
  int dots = swatches->ellipsis->width;
  if (room < 2 * dots)
    return;

  if (canvas->vector) {
    zoe_typeface_draw (scene->style->typeface, canvas, x, y, room, scene->capture->sites[site].name,
                       zoe_swatches_get_ink (swatches, scene, site));
    return;
  }

  const Label *label = get_label (swatches, scene, site);
  int bottom = y + swatches->ellipsis->height, stride = label->width + dots;
  int kept = label->width <= room ? label->width : label->cuts[room - dots];
  zoe_canvas_copy (canvas, (ZoeBox){ x, y, x + kept, bottom }, label->pixels, stride);
  if (kept < label->width)
    zoe_canvas_copy (canvas, (ZoeBox){ x + kept, y, x + kept + dots, bottom }, label->pixels + label->width,
                     stride);
}
