#include "io/track-loader.h"

#include "store/workers.h"

#define SEGMENT_ITEMS 49152
#define SEGMENT_CHUNKS 1024
#define SEGMENT_BYTES (256U << 10)
#define TREE_SCALE 256
#define UNFILED_SCALE 8  /* with no file, memory comes back a segment at a time, so they are smaller */
#define WORTH_A_JOB 4096 /* items, or */
#define BYTES_WORTH_A_JOB (128U << 10)
#define RUNS_FOR_WORKER 3

/* A small segment, of the waiting chunks from `first` to the next one's. */
typedef struct {
  ZoeNode *node;
  guint first;
  GBytes *lanes_before;
} Draft;

struct _ZoeTrackLoader {
  ZoeTrackContext context;
  GPtrArray *sealed; /* of ZoeNode */
  guint n_away;      /* runs that follow those, and are with the workers */
  GArray *waiting;   /* of ZoeTrackPiece */
  guint waiting_items;
  gsize waiting_bytes;
  gboolean has_loose_zones; /* waiting */
  GArray *drafts;
  guint drafted;      /* how many of the waiting chunks are in drafts */
  GBytes *lanes;      /* after the last segment, sealed or draft */
  GArray *open;       /* of ZoeOpening, likewise */
  ZoeTrack *snapshot; /* the last one, while it is still right */
  guint damage;
};

typedef struct {
  ZoeTrackLoader *loader;
  ZoeRun *run;
  ZoeJob *job;
} Errand;

static void
clear_draft (gpointer data)
{
  Draft *draft = data;

  zoe_node_unref (draft->node);
  g_bytes_unref (draft->lanes_before);
}

static void
undo_drafts_from (ZoeTrackLoader *loader, guint index)
{
  if (index == loader->drafts->len)
    return;

  Draft *first = &g_array_index (loader->drafts, Draft, index);
  g_bytes_unref (loader->lanes);
  loader->lanes = g_steal_pointer (&first->lanes_before);
  loader->drafted = first->first;
  g_array_set_size (loader->drafts, index);
}

static void
take_open_zones (ZoeTrackLoader *loader, const ZoeRun *run)
{
  g_array_append_vals (g_array_set_size (loader->open, 0), run->open->data, run->open->len);
  g_clear_pointer (&loader->snapshot, zoe_track_unref);
}

static void
take_sealed (ZoeTrackLoader *loader, const ZoeRun *run)
{
  take_open_zones (loader, run);
  loader->damage += run->damage;
  for (guint i = 0; i < run->nodes->len; i++) {
    if (loader->context.file != NULL)
      zoe_nodes_append (loader->sealed, zoe_node_ref (run->nodes->pdata[i]));
    else
      g_ptr_array_add (loader->sealed, zoe_node_ref (run->nodes->pdata[i]));
  }
}

static void
finish_oldest_errand (GQueue *errands)
{
  g_autofree Errand *errand = g_queue_pop_head (errands);

  zoe_job_finish (errand->job);
  take_sealed (errand->loader, errand->run);
  errand->loader->n_away--;
  zoe_run_free (errand->run);
}

static void
finish_errands (ZoeTrackLoader *loader)
{
  while (loader->n_away > 0)
    finish_oldest_errand (loader->context.runs);
}

static void
start_errand (ZoeTrackLoader *loader)
{
  ZoeRun *run =
      zoe_run_new (&loader->context, (ZoeTrackPiece *) loader->waiting->data, loader->waiting->len, NULL);
  Errand errand = { loader, run, zoe_job_start ((void (*) (gpointer)) zoe_run_build, run) };

  loader->n_away++;
  g_queue_push_tail (loader->context.runs, g_memdup2 (&errand, sizeof errand));
  if (loader->context.runs->length > RUNS_FOR_WORKER * zoe_count_workers ())
    finish_oldest_errand (loader->context.runs);
}

/* Of the chunks that wait and are in no draft. */
static ZoeRun *
build_here (ZoeTrackLoader *loader)
{
  ZoeRun *run =
      zoe_run_new (&loader->context, &g_array_index (loader->waiting, ZoeTrackPiece, loader->drafted),
                   loader->waiting->len - loader->drafted, loader->lanes);

  zoe_run_build (run);
  return run;
}

ZoeTrackLoader *
zoe_track_loader_new (const ZoeTrackContext *context)
{
  ZoeTrackLoader *loader = g_new0 (ZoeTrackLoader, 1);

  loader->context = *context;
  loader->sealed = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_node_unref);
  loader->waiting = zoe_track_pieces_new ();
  loader->drafts = g_array_new (FALSE, FALSE, sizeof (Draft));
  loader->open = g_array_new (FALSE, FALSE, sizeof (ZoeOpening));
  g_array_set_clear_func (loader->drafts, clear_draft);
  return loader;
}

void
zoe_track_loader_free (ZoeTrackLoader *loader)
{
  finish_errands (loader);
  g_clear_pointer (&loader->snapshot, zoe_track_unref);
  g_ptr_array_unref (loader->sealed);
  g_array_unref (loader->waiting);
  g_array_unref (loader->drafts);
  g_array_unref (loader->open);
  g_bytes_unref (loader->lanes);
  g_free (loader);
}

void
zoe_track_loader_seal (ZoeTrackLoader *loader, gboolean gap)
{
  undo_drafts_from (loader, 0);

  /* Only loose zones depend on the segments before them, for their lanes. */
  if ((loader->waiting_items >= WORTH_A_JOB || loader->waiting_bytes >= BYTES_WORTH_A_JOB) &&
      !loader->has_loose_zones && loader->context.file != NULL) {
    start_errand (loader);
  } else if (loader->waiting->len > 0) {
    g_autoptr (ZoeRun) run = build_here (loader);

    finish_errands (loader);
    take_sealed (loader, run);
    g_bytes_unref (loader->lanes);
    loader->lanes = g_steal_pointer (&run->lanes);
  }
  g_array_set_size (loader->waiting, 0);
  loader->waiting_bytes = loader->waiting_items = 0;
  loader->has_loose_zones = FALSE;

  /* Zones that ended in the gap are counted as dropped. Those that did not come again in the next chunk. */
  if (gap) {
    finish_errands (loader);
    g_array_set_size (loader->open, 0);
    g_clear_pointer (&loader->snapshot, zoe_track_unref);
  }
}

void
zoe_track_loader_add (ZoeTrackLoader *loader, const ZoeTrackPiece *piece, guint items,
                      gboolean has_loose_zones)
{
  /* A tree of loose zones is only a tree within one segment. */
  double scale = piece->header.flags & ZOE_CHUNK_CONTINUES ? TREE_SCALE
                 : loader->context.file == NULL            ? 1.0 / UNFILED_SCALE
                                                           : 1;

  g_bytes_ref (piece->payload);
  g_array_append_vals (loader->waiting, piece, 1);
  loader->waiting_items += items;
  loader->waiting_bytes += g_bytes_get_size (piece->payload);
  loader->has_loose_zones |= has_loose_zones;
  if (piece->header.flags & ZOE_CHUNK_ENDS_TRACK || loader->waiting_items >= scale * SEGMENT_ITEMS ||
      loader->waiting->len >= MIN (scale, 1) * SEGMENT_CHUNKS ||
      (double) loader->waiting_bytes >= scale * SEGMENT_BYTES)
    zoe_track_loader_seal (loader, FALSE);
}

static void
draft_new_chunks (ZoeTrackLoader *loader)
{
  guint end = loader->waiting->len;

  /* As in a binary counter, a draft is redone once what follows it is as long, so each chunk is decoded a
   * few times at most. */
  while (loader->drafts->len > 0 &&
         loader->drafted - g_array_index (loader->drafts, Draft, loader->drafts->len - 1).first <=
             end - loader->drafted)
    undo_drafts_from (loader, loader->drafts->len - 1);

  g_autoptr (ZoeRun) run = build_here (loader);
  if (run->damage > 0 || run->nodes->len > 1) {
    zoe_track_loader_seal (loader, FALSE);
    finish_errands (loader);
    return;
  }

  Draft draft = { zoe_node_ref (run->nodes->pdata[0]), loader->drafted, loader->lanes };
  g_array_append_val (loader->drafts, draft);
  take_open_zones (loader, run);
  loader->lanes = g_steal_pointer (&run->lanes);
  loader->drafted = end;
}

gboolean
zoe_track_loader_catch_up (ZoeTrackLoader *loader)
{
  finish_errands (loader);
  if (loader->drafted < loader->waiting->len)
    draft_new_chunks (loader);
  return loader->open->len > 0;
}

ZoeTrack *
zoe_track_loader_snapshot (ZoeTrackLoader *loader, const ZoeTrack *description, gint64 now)
{
  gboolean has_open = zoe_track_loader_catch_up (loader);
  if (loader->snapshot != NULL && !has_open)
    return zoe_track_ref (loader->snapshot);

  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  ZoeNode *tail =
      has_open ? zoe_build_open_zones ((ZoeOpening *) loader->open->data, loader->open->len, now) : NULL;

  g_ptr_array_extend (nodes, loader->sealed, NULL, NULL);
  for (guint i = 0; i < loader->drafts->len; i++)
    g_ptr_array_add (nodes, g_array_index (loader->drafts, Draft, i).node);
  if (tail != NULL)
    g_ptr_array_add (nodes, tail);

  g_clear_pointer (&loader->snapshot, zoe_track_unref);
  loader->snapshot = zoe_track_new (description, (ZoeNode *const *) nodes->pdata, nodes->len);
  g_clear_pointer (&tail, zoe_node_unref);
  return zoe_track_ref (loader->snapshot);
}

gboolean
zoe_track_loader_forget (ZoeTrackLoader *loader, gint64 before, gint64 latest)
{
  guint count = 0;

  if (latest < before)
    zoe_track_loader_seal (loader, FALSE);
  while (count < loader->sealed->len && ((ZoeNode *) loader->sealed->pdata[count])->charged.end < before)
    count++;
  if (count > 0)
    g_clear_pointer (&loader->snapshot, zoe_track_unref);
  g_ptr_array_remove_range (loader->sealed, 0, count);
  return loader->sealed->len + loader->waiting->len + loader->open->len == 0;
}

guint
zoe_track_loader_count_damage (const ZoeTrackLoader *loader)
{
  return loader->damage;
}
