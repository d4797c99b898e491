#include "ui/pages/listing.h"

struct _ZoeExpansion {
  GMutex lock;         /* held to change the choices, and to read them on another thread */
  GHashTable *choices; /* an id → whether it is expanded, where the user has said */
  guint revision;
};

ZoeExpansion *
zoe_expansion_new (void)
{
  ZoeExpansion *self = g_atomic_rc_box_new0 (ZoeExpansion);
  g_mutex_init (&self->lock);
  self->choices = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

ZoeExpansion *
zoe_expansion_ref (ZoeExpansion *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_expansion (gpointer data)
{
  ZoeExpansion *self = data;
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->choices);
}

void
zoe_expansion_unref (ZoeExpansion *self)
{
  g_atomic_rc_box_release_full (self, clear_expansion);
}

gboolean
zoe_expansion_get (ZoeExpansion *self, const ZoeSheet *sheet, guint row)
{
  const ZoeSheetLink *link = &sheet->links[row];
  gpointer choice;
  return g_hash_table_lookup_extended (self->choices, &link->id, NULL, &choice)
             ? choice != NULL
             : link->depth < sheet->open_depth;
}

void
zoe_expansion_set (ZoeExpansion *self, const ZoeSheet *sheet, guint row, gboolean expanded)
{
  g_mutex_lock (&self->lock);
  self->revision += expanded != zoe_expansion_get (self, sheet, row);
  g_hash_table_insert (self->choices, g_memdup2 (&sheet->links[row].id, sizeof (guint64)),
                       GINT_TO_POINTER (expanded));
  g_mutex_unlock (&self->lock);
}

guint
zoe_expansion_get_revision (ZoeExpansion *self)
{
  return self->revision;
}

GArray *
zoe_expansion_list (ZoeExpansion *self, const ZoeSheet *sheet, const guint *order, guint from, guint to)
{
  GArray *listed = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint)), to - from);
  guint count = 0;

  g_mutex_lock (&self->lock);
  for (guint i = from; i < to; i++) {
    guint row = order ? order[i] : i;

    g_array_index (listed, guint, count++) = row;
    if (zoe_sheet_has_children (sheet, row) && !zoe_expansion_get (self, sheet, row))
      i += sheet->links[row].after - row - 1;
  }
  g_mutex_unlock (&self->lock);
  return g_array_set_size (listed, count);
}
