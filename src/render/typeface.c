#include "render/typeface.h"

#include "render/vector.h"
#include "store/text.h"

#include <pango/pangocairo.h>
#include <string.h>

#define MOST_CHARACTERS 200
#define WIDEST_MASK 8192
#define MOST_PHRASES 2048

typedef struct {
  ZoeMask *mask;
  guint16 *cuts;
  char *shown;
  guint16 *lengths; /* for each cut, how many bytes of `shown` come before it */
} Phrase;

struct _ZoeTypeface {
  PangoLayout *layout;
  int height;
  int baseline;           /* of the font itself: a fallback font must not move it */
  GHashTable *phrases;    /* text → Phrase */
  GHashTable *characters; /* gunichar → ZoeMask */
};

static void
phrase_free (gpointer data)
{
  Phrase *phrase = data;
  g_free (phrase->mask);
  g_free (phrase->cuts);
  g_free (phrase->shown);
  g_free (phrase->lengths);
  g_free (phrase);
}

ZoeTypeface *
zoe_typeface_new (const PangoFontDescription *font, double dpi)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_cairo_context_set_resolution (context, dpi);
  pango_context_set_font_description (context, font);

  ZoeTypeface *typeface = g_new0 (ZoeTypeface, 1);
  typeface->layout = pango_layout_new (context);
  g_object_unref (context);
  typeface->phrases = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, phrase_free);
  typeface->characters = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  pango_layout_set_single_paragraph_mode (typeface->layout, TRUE);
  pango_layout_set_text (typeface->layout, "0", -1);
  pango_layout_get_pixel_size (typeface->layout, NULL, &typeface->height);
  typeface->baseline = PANGO_PIXELS (pango_layout_get_baseline (typeface->layout));
  return typeface;
}

void
zoe_typeface_free (ZoeTypeface *typeface)
{
  g_object_unref (typeface->layout);
  g_hash_table_unref (typeface->phrases);
  g_hash_table_unref (typeface->characters);
  g_free (typeface);
}

int
zoe_typeface_get_height (const ZoeTypeface *typeface)
{
  return typeface->height;
}

/* `lengths` may be NULL. */
static guint16 *
find_cuts (PangoLayout *layout, int width, guint16 *lengths)
{
  guint16 *cuts = g_new0 (guint16, width + 1);
  PangoLayoutIter *iter = pango_layout_get_iter (layout);
  do {
    PangoRectangle cluster;
    pango_layout_iter_get_cluster_extents (iter, NULL, &cluster);
    int edge = CLAMP (PANGO_PIXELS (cluster.x), 0, width);
    cuts[edge] = edge;
    if (lengths)
      lengths[edge] = pango_layout_iter_get_index (iter);
  } while (pango_layout_iter_next_cluster (iter));
  pango_layout_iter_free (iter);

  cuts[width] = width;
  for (int x = 1; x < width; x++)
    cuts[x] = MAX (cuts[x], cuts[x - 1]);
  return cuts;
}

static ZoeMask *
rasterize (ZoeTypeface *typeface)
{
  int width, height = typeface->height;
  pango_layout_get_pixel_size (typeface->layout, &width, NULL);
  width = CLAMP (width, 1, WIDEST_MASK);

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  cairo_t *cr = cairo_create (surface);
  cairo_move_to (cr, 0, typeface->baseline);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (typeface->layout, 0));
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  ZoeMask *mask = g_malloc (sizeof *mask + (gsize) width * height);
  mask->width = width;
  mask->height = height;
  for (gssize y = 0; y < height; y++)
    memcpy (mask->coverage + y * width,
            cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface), width);
  cairo_surface_destroy (surface);
  return mask;
}

static void
lay_out (ZoeTypeface *typeface, const char *text)
{
  g_autofree char *shown = zoe_printable (text);
  if (g_utf8_strlen (shown, -1) > MOST_CHARACTERS)
    *g_utf8_offset_to_pointer (shown, MOST_CHARACTERS) = '\0';
  pango_layout_set_text (typeface->layout, shown, -1);
}

ZoeMask *
zoe_typeface_render (ZoeTypeface *typeface, const char *text, guint16 **cuts)
{
  lay_out (typeface, text);

  ZoeMask *mask = rasterize (typeface);
  if (cuts)
    *cuts = find_cuts (typeface->layout, mask->width, NULL);
  return mask;
}

static const Phrase *
get_phrase (ZoeTypeface *typeface, const char *text)
{
  Phrase *phrase = g_hash_table_lookup (typeface->phrases, text);
  if (phrase)
    return phrase;

  if (g_hash_table_size (typeface->phrases) >= MOST_PHRASES)
    g_hash_table_remove_all (typeface->phrases);
  phrase = g_new (Phrase, 1);
  phrase->mask = zoe_typeface_render (typeface, text, NULL);
  phrase->shown = g_strdup (pango_layout_get_text (typeface->layout));
  phrase->lengths = g_new0 (guint16, phrase->mask->width + 1);
  phrase->cuts = find_cuts (typeface->layout, phrase->mask->width, phrase->lengths);
  g_hash_table_insert (typeface->phrases, g_strdup (text), phrase);
  return phrase;
}

static const ZoeMask *
get_character (ZoeTypeface *typeface, const char *character)
{
  gpointer key = GUINT_TO_POINTER (g_utf8_get_char (character));
  ZoeMask *mask = g_hash_table_lookup (typeface->characters, key);
  if (!mask) {
    pango_layout_set_text (typeface->layout, character, (int) (g_utf8_next_char (character) - character));
    mask = rasterize (typeface);
    g_hash_table_insert (typeface->characters, key, mask);
  }
  return mask;
}

/* Text cannot be cut by the clip here, so what would cross it is left out. */
static void
draw_as_text (ZoeTypeface *typeface, const ZoeCanvas *canvas, int x, int y, int room, const char *text,
              ZoeColor ink)
{
  const Phrase *phrase = get_phrase (typeface, text);
  int dots = get_character (typeface, "…")->width, width = phrase->mask->width;
  g_autofree char *cut = NULL;

  if (width > room) {
    int kept = phrase->cuts[MAX (room - dots, 0)];
    cut = g_strdup_printf ("%.*s…", phrase->lengths[kept], phrase->shown);
    width = kept > 0 ? kept + dots : 0;
  }
  if (*phrase->shown && width > 0 && x >= canvas->clip.left && x + width <= canvas->clip.right &&
      y >= canvas->clip.top && y + typeface->height <= canvas->clip.bottom)
    zoe_vector_text (canvas->vector, x, y + typeface->baseline, width, cut ? cut : phrase->shown, ink);
}

void
zoe_typeface_draw (ZoeTypeface *typeface, const ZoeCanvas *canvas, int x, int y, int room, const char *text,
                   ZoeColor ink)
{
  if (canvas->vector) {
    draw_as_text (typeface, canvas, x, y, room, text, ink);
    return;
  }

  const Phrase *phrase = get_phrase (typeface, text);
  if (phrase->mask->width <= room) {
    zoe_canvas_stamp (canvas, x, y, phrase->mask, ink);
    return;
  }

  const ZoeMask *ellipsis = get_character (typeface, "…");
  int kept = phrase->cuts[MAX (room - ellipsis->width, 0)];
  if (kept > 0) {
    ZoeCanvas cut = zoe_canvas_clip (canvas, (ZoeBox){ x, y, x + kept, y + typeface->height });
    zoe_canvas_stamp (&cut, x, y, phrase->mask, ink);
    zoe_canvas_stamp (canvas, x + kept, y, ellipsis, ink);
  }
}

int
zoe_typeface_measure (ZoeTypeface *typeface, const char *text)
{
  return get_phrase (typeface, text)->mask->width;
}

int
zoe_typeface_measure_figure (ZoeTypeface *typeface, const char *figure)
{
  int width = 0;
  for (; *figure; figure = g_utf8_next_char (figure))
    width += get_character (typeface, figure)->width;
  return width;
}

void
zoe_typeface_draw_figure (ZoeTypeface *typeface, const ZoeCanvas *canvas, int x, int y, const char *figure,
                          ZoeColor ink)
{
  if (canvas->vector) {
    draw_as_text (typeface, canvas, x, y, G_MAXINT, figure, ink);
    return;
  }

  for (; *figure; figure = g_utf8_next_char (figure)) {
    const ZoeMask *mask = get_character (typeface, figure);
    zoe_canvas_stamp (canvas, x, y, mask, ink);
    x += mask->width;
  }
}
