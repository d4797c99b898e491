#include "render/arrangement.h"

static gboolean
is_default (const ZoePlacement *placement)
{
  return placement->flags == 0 && placement->rank == ZOE_UNRANKED;
}

ZoeArrangement *
zoe_arrangement_new (GVariant *saved)
{
  ZoeArrangement *arrangement = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (gsize i = 0; saved && i < g_variant_n_children (saved); i++) {
    ZoePlacement placement;
    g_variant_get_child (saved, i, "(tuu)", &placement.identity, &placement.flags, &placement.rank);
    zoe_arrangement_set (arrangement, placement);
  }
  return arrangement;
}

GVariant *
zoe_arrangement_save (ZoeArrangement *arrangement)
{
  GVariantBuilder saved = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(tuu)"));
  GHashTableIter iter;
  ZoePlacement *placement;

  for (g_hash_table_iter_init (&iter, arrangement);
       g_hash_table_iter_next (&iter, (gpointer *) &placement, NULL);)
    if (!is_default (placement))
      g_variant_builder_add (&saved, "(tuu)", placement->identity, placement->flags, placement->rank);
  return g_variant_builder_end (&saved);
}

ZoePlacement
zoe_arrangement_get (ZoeArrangement *arrangement, guint64 identity)
{
  const ZoePlacement *known = arrangement ? g_hash_table_lookup (arrangement, &identity) : NULL;
  return known ? *known : (ZoePlacement){ identity, 0, ZOE_UNRANKED };
}

void
zoe_arrangement_set (ZoeArrangement *arrangement, ZoePlacement placement)
{
  g_hash_table_add (arrangement, g_memdup2 (&placement, sizeof placement));
}

void
zoe_arrangement_show_all (ZoeArrangement *arrangement)
{
  GHashTableIter iter;
  ZoePlacement *placement;

  for (g_hash_table_iter_init (&iter, arrangement);
       g_hash_table_iter_next (&iter, (gpointer *) &placement, NULL);)
    placement->flags &= ~ZOE_BAND_HIDDEN;
}
