#include "render/swatches.h"

/* Names made at run time have no limit, so the labels are all dropped when they grow past this. */
#define MOST_LABEL_BYTES (32 << 20)

typedef struct {
  int width;     /* of the name; each line of pixels holds an ellipsis after it */
  guint16 *cuts; /* see zoe_typeface_render() */
  ZoeColor pixels[];
} Label;

struct _ZoeSwatches {
  const ZoeStyle *style;
  ZoeMask *ellipsis;
  GArray *colors;    /* by site */
  GPtrArray *labels; /* by name id; NULL until first drawn */
  gsize label_bytes;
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
  swatches->colors = g_array_new (FALSE, FALSE, sizeof (ZoeColor));
  swatches->labels = g_ptr_array_new_with_free_func (label_free);
  return swatches;
}

void
zoe_swatches_free (ZoeSwatches *swatches)
{
  g_free (swatches->ellipsis);
  g_array_unref (swatches->colors);
  g_ptr_array_unref (swatches->labels);
  g_free (swatches);
}

const ZoeColor *
zoe_swatches_get_colors (ZoeSwatches *swatches, const ZoeCapture *capture)
{
  for (gsize site = swatches->colors->len; site < capture->n_sites; site++) {
    ZoeColor color = zoe_palette_zone_color (&swatches->style->palette, capture->sites[site].name);
    g_array_append_val (swatches->colors, color);
  }
  return (const ZoeColor *) (void *) swatches->colors->data;
}

static Label *
make_label (ZoeSwatches *swatches, const char *name)
{
  const ZoePalette *palette = &swatches->style->palette;
  guint16 *cuts;
  g_autofree ZoeMask *mask = zoe_typeface_render (swatches->style->typeface, name, &cuts);
  int stride = mask->width + swatches->ellipsis->width;
  gsize size = sizeof (Label) + sizeof (ZoeColor) * stride * mask->height;

  Label *label = g_malloc (size);
  label->width = mask->width;
  label->cuts = cuts;
  swatches->label_bytes += size;

  ZoeCanvas canvas = { label->pixels, stride, { 0, 0, stride, mask->height } };
  zoe_canvas_fill (&canvas, canvas.clip, zoe_palette_zone_color (palette, name));
  zoe_canvas_stamp (&canvas, 0, 0, mask, palette->zone_text);
  zoe_canvas_stamp (&canvas, mask->width, 0, swatches->ellipsis, palette->zone_text);
  return label;
}

static const Label *
get_label (ZoeSwatches *swatches, const ZoeSiteInfo *site)
{
  GPtrArray *labels = swatches->labels;
  if (swatches->label_bytes > MOST_LABEL_BYTES) {
    g_ptr_array_set_size (labels, 0);
    swatches->label_bytes = 0;
  }
  if (site->name_id >= labels->len)
    g_ptr_array_set_size (labels, (int) site->name_id + 1);
  if (!labels->pdata[site->name_id])
    labels->pdata[site->name_id] = make_label (swatches, site->name);
  return labels->pdata[site->name_id];
}

void
zoe_swatches_draw_label (ZoeSwatches *swatches, const ZoeCanvas *canvas, const ZoeSiteInfo *site, int x,
                         int y, int room)
{
  /* A letter or two would only be noise. */
  int dots = swatches->ellipsis->width;
  if (room < 2 * dots)
    return;

  const Label *label = get_label (swatches, site);
  int bottom = y + swatches->ellipsis->height, stride = label->width + dots;
  int kept = label->width <= room ? label->width : label->cuts[room - dots];
  zoe_canvas_copy (canvas, (ZoeBox){ x, y, x + kept, bottom }, label->pixels, stride);
  if (kept < label->width)
    zoe_canvas_copy (canvas, (ZoeBox){ x + kept, y, x + kept + dots, bottom }, label->pixels + label->width,
                     stride);
}
