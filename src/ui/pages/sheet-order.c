#include "ui/pages/sheet.h"

#include <math.h>

#define CHUNK_BYTES 65536

typedef struct {
  double figure; /* NaN for a blank */
  const char *text;
  guint row;
} Key;

typedef struct {
  const ZoeSheet *sheet;
  guint column;
  gboolean is_reversed;
  GHashTable *collated; /* a text → what it sorts as, which is slow to work out */
  GStringChunk *texts;  /* has both */
  GArray *family;       /* of Key */
  guint *places;        /* by row */
} Sorter;

static void
fill_key (Sorter *sorter, Key *key)
{
  if (sorter->sheet->kind->columns[sorter->column].unit != ZOE_UNIT_TEXT) {
    key->figure = zoe_sheet_get_figure (sorter->sheet, key->row, sorter->column);
    return;
  }

  g_autofree char *text = zoe_sheet_dup_text (sorter->sheet, key->row, sorter->column);
  char *collated = g_hash_table_lookup (sorter->collated, text);

  key->figure = *text ? 0 : NAN;
  if (!collated) {
    g_autofree char *folded = g_utf8_casefold (text, -1),
                    *made = g_utf8_collate_key_for_filename (folded, -1);
    collated = g_string_chunk_insert (sorter->texts, made);
    g_hash_table_insert (sorter->collated, g_string_chunk_insert (sorter->texts, text), collated);
  }
  key->text = collated;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer is_reversed)
{
  const Key *left = a, *right = b;
  if (isnan (left->figure) || isnan (right->figure))
    return (isnan (left->figure) != 0) - (isnan (right->figure) != 0);

  int order = left->text ? strcmp (left->text, right->text)
                         : (left->figure < right->figure) - (left->figure > right->figure);
  return is_reversed ? -order : order;
}

/* Deals places to the siblings from `first` up to `end`, leaving room for each one's subtree. */
static void
place_family (Sorter *sorter, guint first, guint end, guint place)
{
  const ZoeSheetLink *links = sorter->sheet->links;
  GArray *family = g_array_set_size (sorter->family, 0);

  for (guint row = first; row < end; row = links[row].after)
    g_array_append_vals (family, &(Key){ .row = row }, 1);
  if (family->len > 1) {
    for (guint i = 0; i < family->len; i++)
      fill_key (sorter, &g_array_index (family, Key, i));
    g_array_sort_with_data (family, compare_keys, GINT_TO_POINTER (sorter->is_reversed));
  }
  for (guint i = 0; i < family->len; i++) {
    guint row = g_array_index (family, Key, i).row;
    sorter->places[row] = place;
    place += links[row].after - row;
  }
}

guint *
zoe_sheet_sort (const ZoeSheet *sheet, guint column, gboolean is_reversed)
{
  g_autoptr (GHashTable) collated = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (CHUNK_BYTES);
  g_autoptr (GArray) family = g_array_new (FALSE, FALSE, sizeof (Key));
  g_autofree guint *places = g_new0 (guint, sheet->n_rows);
  guint *order = g_new (guint, sheet->n_rows);
  Sorter sorter = { sheet, column, is_reversed, collated, texts, family, places };

  place_family (&sorter, 0, sheet->n_rows, 0);
  for (guint row = 0; row < sheet->n_rows; row++) {
    order[places[row]] = row;
    if (zoe_sheet_has_children (sheet, row))
      place_family (&sorter, row + 1, sheet->links[row].after, places[row] + 1);
  }
  return order;
}
