#include "report/aggregate.h"

#include "report/identity.h"

ZoeAggregate *
zoe_aggregate_new (const ZoeTreeOptions *options)
{
  ZoeAggregate *aggregate = g_new0 (ZoeAggregate, 1);

  aggregate->options = options != NULL ? *options : (ZoeTreeOptions){ 0 };
  zoe_branches_init (&aggregate->branches);
  zoe_seam_init (&aggregate->seam);
  aggregate->ranks = g_array_new (FALSE, FALSE, sizeof (guint32));
  zoe_child_index_init (&aggregate->known_labels);
  aggregate->texts = g_string_chunk_new (4096);
  aggregate->texts_owner =
      g_bytes_new_with_free_func (NULL, 0, (GDestroyNotify) g_string_chunk_free, aggregate->texts);
  aggregate->notices = g_ptr_array_new_with_free_func (g_free);
  aggregate->noise = -1;
  aggregate->series_owners = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return aggregate;
}

void
zoe_aggregate_free (ZoeAggregate *aggregate)
{
  zoe_branches_clear (&aggregate->branches);
  zoe_seam_clear (&aggregate->seam);
  g_array_unref (aggregate->ranks);
  zoe_child_index_clear (&aggregate->known_labels);
  g_free (aggregate->labels);
  g_bytes_unref (aggregate->texts_owner);
  g_ptr_array_unref (aggregate->notices);
  g_ptr_array_unref (aggregate->series_owners);
  g_free (aggregate);
}

guint32
zoe_aggregate_intern_label (ZoeAggregate *aggregate, ZoeLabel label)
{
  label.hash = zoe_id_mix_text (zoe_id_mix_text (label.kind, label.name), label.file);
  label.hash = zoe_id_mix (zoe_id_mix (label.hash, label.line), label.twin);

  guint32 count = aggregate->known_labels.count;
  for (guint64 key = label.hash;; key++) {
    guint32 index = zoe_child_index_get (&aggregate->known_labels, (guint32) (key >> 32), (guint32) key);

    if (index == count)
      break;
    if (aggregate->labels[index].hash == label.hash &&
        g_str_equal (aggregate->labels[index].name, label.name))
      return index;
  }

  label.name = g_string_chunk_insert (aggregate->texts, label.name);
  label.file = label.file != NULL ? g_string_chunk_insert_const (aggregate->texts, label.file) : NULL;
  zoe_large_reserve (aggregate->labels, aggregate->labels_capacity, count + 1);
  aggregate->labels[count] = label;
  return count;
}

gboolean
zoe_aggregate_add (ZoeAggregate *aggregate, const ZoeCapture *capture, const ZoeScope *scope,
                   GCancellable *cancellable, GError **error)
{
  return zoe_branches_check_size (&aggregate->branches, error) &&
         zoe_aggregate_add_within (aggregate, capture, zoe_scope_or_all (scope), NULL, cancellable, error);
}

static guint
count_levels (const ZoeCapture *capture)
{
  guint levels = 1;

  for (gsize i = 0; i < capture->n_tracks; i++)
    for (guint lane = 0; lane < capture->tracks[i]->n_lanes; lane++)
      levels = MAX (levels, capture->tracks[i]->lanes[lane].depths);
  return levels;
}

/* The top of a tree that is too large is still right, and still worth having. */
ZoeAggregate *
zoe_aggregate_new_that_fits (const ZoeCapture *capture, const ZoeScope *scope, ZoeTreeOptions *options,
                             const ZoeFrameLimits *limits, GCancellable *cancellable, GError **error)
{
  for (;;) {
    g_autoptr (ZoeAggregate) aggregate = zoe_aggregate_new (options);
    g_autoptr (GError) failure = NULL;
    guint levels = MIN (options->levels > 0 ? options->levels : G_MAXUINT, count_levels (capture));

    if (zoe_aggregate_add_within (aggregate, capture, scope, limits, cancellable, &failure))
      return g_steal_pointer (&aggregate);
    if (levels == 1 || !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NO_SPACE)) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
    options->levels = (levels + 1) / 2;
  }
}
