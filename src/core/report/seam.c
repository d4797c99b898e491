#include "report/seam.h"

#include "report/identity.h"

static guint
hash_holder (gconstpointer data)
{
  const ZoeHolder *holder = data;
  return (guint) zoe_id_mix (zoe_id_mix (holder->branch, holder->track), (guint64) holder->start);
}

static gboolean
is_same_holder (gconstpointer a, gconstpointer b)
{
  const ZoeHolder *left = a, *right = b;
  return left->branch == right->branch && left->track == right->track && left->start == right->start;
}

void
zoe_seam_init (ZoeSeam *seam)
{
  *seam = (ZoeSeam){ G_MAXINT64, g_hash_table_new_full (hash_holder, is_same_holder, g_free, NULL),
                     G_MININT64, g_array_new (FALSE, FALSE, sizeof (ZoeSpan)) };
}

void
zoe_seam_clear (ZoeSeam *seam)
{
  g_hash_table_unref (seam->holders);
  g_array_unref (seam->spans);
}

void
zoe_seam_start_range (ZoeSeam *seam, ZoeSpan range)
{
  if (range.start < seam->end) {
    g_hash_table_remove_all (seam->holders);
    g_array_set_size (seam->spans, 0);
    seam->latest_start = G_MININT64;
  }
  seam->end = range.end;
}

/* The zones above it that still only hold were given the same time. */
static void
give_back (const ZoeSeam *seam, ZoeHolder *holder, ZoeBranches *branches)
{
  for (gint64 time = holder->held; holder != NULL;) {
    ZoeBranch *branch = zoe_branch_at (branches, holder->branch);

    zoe_sum_add (&branch->held, -time);
    zoe_sum_add (&holder->held, -time);
    holder = g_hash_table_lookup (seam->holders,
                                  &(ZoeHolder){ branch->parent, holder->track, holder->parent_start });
  }
}

void
zoe_seam_join (ZoeSeam *seam, const ZoeGrower *grower, const guint32 *places, ZoeBranches *branches)
{
  for (guint i = 0; i < grower->holders->len; i++) {
    ZoeHolder holder = g_array_index (grower->holders, ZoeHolder, i);

    holder.branch = places[holder.branch];
    ZoeHolder *known = g_hash_table_lookup (seam->holders, &holder);
    if (holder.held == 0 && known != NULL) {
      give_back (seam, known, branches);
      g_hash_table_remove (seam->holders, known);
    } else if (known != NULL) {
      zoe_sum_add (&known->held, holder.held);
    } else if (holder.held > 0) {
      g_hash_table_add (seam->holders, g_memdup2 (&holder, sizeof holder));
      seam->latest_start = MAX (seam->latest_start, holder.start);
    }
  }
}

gint64
zoe_seam_extend_track (ZoeSeam *seam, guint id, ZoeSpan span)
{
  while (seam->spans->len <= id)
    g_array_append_vals (seam->spans, &ZOE_SPAN_EMPTY, 1);

  ZoeSpan *whole = &g_array_index (seam->spans, ZoeSpan, id);
  gint64 before = whole->start <= whole->end ? whole->end - whole->start : 0;
  zoe_span_cover (whole, span.start, span.end);
  return whole->end - whole->start - before;
}
