#include "ui/pages/sheet.h"

#include "report/identity.h"
#include "ui/chore.h"

#include <math.h>

static guint64
identify (const ZoeSheet *sheet, guint row, guint parent)
{
  if (sheet->kind->identify)
    return sheet->kind->identify (zoe_sheet_get_row (sheet, row));

  g_autofree char *name = zoe_sheet_dup_text (sheet, row, 0);
  return zoe_id_mix_text (parent != ZOE_NO_ROW ? sheet->links[parent].id : 0, name);
}

/* Rows that cannot be told apart go by their order. */
static void
make_ids_unique (ZoeSheet *sheet)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (ZoeSheetLink *link = sheet->links; link != sheet->links + sheet->n_rows; link++) {
    gpointer first, count;
    if (g_hash_table_lookup_extended (firsts, &link->id, &first, &count)) {
      g_hash_table_insert (firsts, first, GSIZE_TO_POINTER (GPOINTER_TO_SIZE (count) + 1));
      link->id = zoe_id_mix (link->id, GPOINTER_TO_SIZE (count));
    } else {
      g_hash_table_insert (firsts, &link->id, NULL);
    }
  }
}

static void
link_rows (ZoeSheet *sheet)
{
  ZoeSheetLink *links = sheet->links;

  for (guint i = 0; i < sheet->n_rows; i++) {
    guint depth = (guint) zoe_field_read (sheet->kind->depth, zoe_sheet_get_row (sheet, i));
    guint parent = i > 0 ? i - 1 : ZOE_NO_ROW;
    while (parent != ZOE_NO_ROW && links[parent].depth >= depth)
      parent = links[parent].parent;
    links[i] = (ZoeSheetLink){ identify (sheet, i, parent), parent, i + 1, depth };
    sheet->n_levels = MAX (sheet->n_levels, depth + 1);
  }

  for (guint i = sheet->n_rows; i-- > 0;) {
    if (sheet->kind->weigh)
      links[i].weight = fmax (links[i].weight, sheet->kind->weigh (sheet, zoe_sheet_get_row (sheet, i)));
    if (links[i].parent != ZOE_NO_ROW) {
      links[links[i].parent].after = MAX (links[links[i].parent].after, links[i].after);
      links[links[i].parent].weight += links[i].weight;
    }
  }
}

ZoeSheet *
zoe_sheet_new (const ZoeSheetKind *kind, ZoeCapture *capture, gconstpointer rows, gsize n_rows)
{
  ZoeSheet *sheet = g_atomic_rc_box_new (ZoeSheet);

  *sheet =
      (ZoeSheet){ kind,           zoe_capture_ref (capture),
                  rows,           g_new0 (ZoeSheetLink, n_rows),
                  (guint) n_rows, .owners = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref),
                  .divisor = 1 };
  sheet->waits = kind->weigh ? zoe_capture_list_waits (capture) : NULL;
  link_rows (sheet);
  make_ids_unique (sheet);
  return sheet;
}

ZoeSheet *
zoe_sheet_ref (ZoeSheet *sheet)
{
  return g_atomic_rc_box_acquire (sheet);
}

static void
clear_sheet (gpointer data)
{
  ZoeSheet *sheet = data;

  zoe_sheet_keep (sheet, sheet->links, g_free);
  zoe_sheet_keep (sheet, sheet->capture, (GDestroyNotify) zoe_capture_unref);
  zoe_chore_discard (sheet->owners, (GDestroyNotify) g_ptr_array_unref);
  g_free (sheet->waits);
  g_free (sheet->summary);
}

void
zoe_sheet_unref (gpointer sheet)
{
  g_atomic_rc_box_release_full (sheet, clear_sheet);
}

void
zoe_sheet_keep (ZoeSheet *sheet, gpointer data, GDestroyNotify free_data)
{
  g_ptr_array_add (sheet->owners, g_bytes_new_with_free_func (NULL, 0, free_data, data));
}

ZoeSheet *
zoe_sheet_keep_report (ZoeSheet *sheet, gpointer report, GStrv notices, GDestroyNotify free_report)
{
  zoe_sheet_keep (sheet, report, free_report);
  sheet->report = report;
  sheet->notices = notices;
  return sheet;
}

guint
zoe_sheet_find_id (const ZoeSheet *sheet, guint64 id)
{
  for (guint i = 0; i < sheet->n_rows; i++)
    if (sheet->links[i].id == id)
      return i;
  return ZOE_NO_ROW;
}

static guint
count_fitting_ancestors (const ZoeSheet *sheet, guint row, GStrv names)
{
  guint count = 0;
  for (; (row = sheet->links[row].parent) != ZOE_NO_ROW && names[count]; count++) {
    const char *zone = sheet->kind->get_zone (zoe_sheet_get_row (sheet, row));
    g_autofree char *other = zone ? NULL : zoe_sheet_dup_text (sheet, row, 0);
    if (!g_str_equal (zone ? zone : other, names[count]))
      break;
  }
  return count;
}

guint
zoe_sheet_find_zone (const ZoeSheet *sheet, GStrv names, ZoeTrackKind kind, GCancellable *cancellable)
{
  ZoeField kind_field = sheet->kind->track_kind;
  guint best = ZOE_NO_ROW, best_fit = 0;

  for (guint i = 0; i < sheet->n_rows && !g_cancellable_is_cancelled (cancellable); i++) {
    gconstpointer row = zoe_sheet_get_row (sheet, i);
    if (g_strcmp0 (sheet->kind->get_zone (row), names[0]) != 0 ||
        (kind_field.type != ZOE_FIELD_NONE && zoe_field_read (kind_field, row) != kind))
      continue;

    guint fit = count_fitting_ancestors (sheet, i, names + 1);
    if (best == ZOE_NO_ROW || fit > best_fit ||
        (fit == best_fit && sheet->links[i].depth < sheet->links[best].depth)) {
      best = i;
      best_fit = fit;
    }
  }
  return best;
}
