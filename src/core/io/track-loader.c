#include "io/track-loader.h"

#include "io/error.h"

#define SEGMENT_ITEMS 49152
#define SEGMENT_CHUNKS 1024
#define SEGMENT_BYTES (4U << 20)
#define TREE_SCALE 32

/* A small segment, of the waiting chunks from `first` to the next one's. */
typedef struct {
  ZoeNode *node;
  guint first;
  GBytes *lanes_before;
} Draft;

struct _ZoeTrackLoader {
  ZoeTrackContext context;
  GPtrArray *sealed; /* of ZoeNode */
  GArray *waiting;   /* of ZoeTrackPiece */
  guint waiting_items;
  gsize waiting_bytes;
  GArray *drafts;
  guint drafted;      /* how many of the waiting chunks are in drafts */
  GBytes *lanes;      /* after the last segment, sealed or draft */
  GArray *open;       /* of ZoeOpening, likewise */
  ZoeTrack *snapshot; /* the last one, while it is still right */
  guint damage;
};

typedef struct {
  ZoeChunkFile *file;
  ZoeSiteMap map;
  GPtrArray *map_owner;
  GBytes *lanes;
  guint count;
  ZoeChunkPlace places[];
} Origin;

static void
clear_piece (gpointer piece)
{
  g_bytes_unref (((ZoeTrackPiece *) piece)->payload);
}

static GArray *
new_pieces (void)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (ZoeTrackPiece));
  g_array_set_clear_func (pieces, clear_piece);
  return pieces;
}

static ZoeSegment *
build_again (gconstpointer data, GError **error)
{
  const Origin *origin = data;
  g_autoptr (ZoeCodec) codec = zoe_codec_new ();
  g_autoptr (GArray) pieces = new_pieces ();

  for (guint i = 0; i < origin->count; i++) {
    ZoeTrackPiece piece;
    if ((piece.payload =
             zoe_chunk_file_fetch (origin->file, origin->places[i], &piece.header, codec, error)) == NULL)
      return NULL;
    g_array_append_val (pieces, piece);
  }

  g_autoptr (ZoeBuilder) builder = zoe_builder_new ();
  g_autoptr (GBytes) lanes = origin->lanes != NULL ? g_bytes_ref (origin->lanes) : NULL;
  ZoeSegment *segment =
      zoe_decode_segment (builder, (const ZoeTrackPiece *) pieces->data, pieces->len, &origin->map, &lanes);
  if (segment == NULL)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_DAMAGED, "“%s” is damaged",
                 zoe_chunk_file_get_name (origin->file));
  return segment;
}

static void
free_origin (gpointer data)
{
  Origin *origin = data;

  zoe_chunk_file_unref (origin->file);
  g_ptr_array_unref (origin->map_owner);
  g_bytes_unref (origin->lanes);
  g_free (origin);
}

static Origin *
new_origin (const ZoeTrackLoader *loader, const ZoeTrackPiece *pieces, guint count)
{
  Origin *origin = g_malloc (sizeof *origin + count * sizeof (ZoeChunkPlace));

  origin->file = zoe_chunk_file_ref (loader->context.file);
  origin->map_owner = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  origin->map.sites =
      zoe_shared_array_share (loader->context.site_map, &origin->map.count, origin->map_owner);
  origin->map.process = loader->context.process;
  origin->lanes = loader->lanes != NULL ? g_bytes_ref (loader->lanes) : NULL;
  origin->count = count;
  for (guint i = 0; i < count; i++)
    origin->places[i] = pieces[i].place;
  return origin;
}

/* NULL if the chunks make no sense together. */
static ZoeNode *
build (ZoeTrackLoader *loader, guint first, guint end)
{
  const ZoeTrackPiece *pieces = &g_array_index (loader->waiting, ZoeTrackPiece, first);
  Origin *origin = new_origin (loader, pieces, end - first);
  ZoeSegment *segment =
      zoe_decode_segment (loader->context.builder, pieces, end - first, &origin->map, &loader->lanes);

  g_clear_pointer (&loader->snapshot, zoe_track_unref);
  g_array_set_size (loader->open, 0);
  if (segment == NULL) {
    free_origin (origin);
    return NULL;
  }
  g_array_append_vals (loader->open, segment->body->open, segment->body->n_open);
  zoe_segment_entrust (segment, loader->context.cache, (ZoeRecipe){ build_again, origin, free_origin });
  return &segment->node;
}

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

ZoeTrackLoader *
zoe_track_loader_new (const ZoeTrackContext *context)
{
  ZoeTrackLoader *loader = g_new0 (ZoeTrackLoader, 1);

  loader->context = *context;
  loader->sealed = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_node_unref);
  loader->waiting = new_pieces ();
  loader->drafts = g_array_new (FALSE, FALSE, sizeof (Draft));
  loader->open = g_array_new (FALSE, FALSE, sizeof (ZoeOpening));
  g_array_set_clear_func (loader->drafts, clear_draft);
  return loader;
}

void
zoe_track_loader_free (ZoeTrackLoader *loader)
{
  g_clear_pointer (&loader->snapshot, zoe_track_unref);
  g_ptr_array_unref (loader->sealed);
  g_array_unref (loader->waiting);
  g_array_unref (loader->drafts);
  g_array_unref (loader->open);
  g_bytes_unref (loader->lanes);
  g_free (loader);
}

/* When a run makes no sense, its halves may. */
static void
seal_run (ZoeTrackLoader *loader, guint first, guint end)
{
  ZoeNode *node = build (loader, first, end);

  if (node != NULL) {
    zoe_nodes_append (loader->sealed, node);
  } else if (end - first == 1) {
    loader->damage++;
  } else {
    seal_run (loader, first, (first + end) / 2);
    seal_run (loader, (first + end) / 2, end);
  }
}

void
zoe_track_loader_seal (ZoeTrackLoader *loader, gboolean gap)
{
  undo_drafts_from (loader, 0);
  if (loader->waiting->len > 0)
    seal_run (loader, 0, loader->waiting->len);
  g_array_set_size (loader->waiting, 0);
  loader->waiting_bytes = loader->waiting_items = 0;

  /* Zones that ended in the gap are counted as dropped. Those that did not come again in the next chunk. */
  if (gap) {
    g_array_set_size (loader->open, 0);
    g_clear_pointer (&loader->snapshot, zoe_track_unref);
  }
}

void
zoe_track_loader_add (ZoeTrackLoader *loader, const ZoeTrackPiece *piece, guint items)
{
  g_bytes_ref (piece->payload);
  g_array_append_vals (loader->waiting, piece, 1);
  loader->waiting_items += items;
  loader->waiting_bytes += g_bytes_get_size (piece->payload);
  /* A tree of loose zones is only a tree within one segment. */
  gsize scale = piece->header.flags & ZOE_CHUNK_CONTINUES ? TREE_SCALE : 1;
  if (loader->waiting_items >= scale * SEGMENT_ITEMS || loader->waiting->len >= SEGMENT_CHUNKS ||
      loader->waiting_bytes >= scale * SEGMENT_BYTES)
    zoe_track_loader_seal (loader, FALSE);
}

gboolean
zoe_track_loader_catch_up (ZoeTrackLoader *loader)
{
  guint end = loader->waiting->len;

  if (loader->drafted < end) {
    /* As in a binary counter, a draft is redone once what follows it is as long, so each chunk is decoded a
     * few times at most. */
    while (loader->drafts->len > 0 &&
           loader->drafted - g_array_index (loader->drafts, Draft, loader->drafts->len - 1).first <=
               end - loader->drafted)
      undo_drafts_from (loader, loader->drafts->len - 1);

    g_autoptr (GBytes) lanes = loader->lanes != NULL ? g_bytes_ref (loader->lanes) : NULL;
    ZoeNode *node = build (loader, loader->drafted, end);
    if (node != NULL) {
      Draft draft = { node, loader->drafted, g_steal_pointer (&lanes) };
      g_array_append_val (loader->drafts, draft);
      loader->drafted = end;
    } else {
      zoe_track_loader_seal (loader, FALSE);
    }
  }
  return loader->open->len > 0;
}

static ZoeNode *
build_open_zones (ZoeTrackLoader *loader, gint64 now)
{
  ZoeBuilder *builder = loader->context.builder;
  const ZoeOpening *open = (const ZoeOpening *) loader->open->data;
  g_autoptr (GBytes) no_lanes = NULL;

  now = MAX (now, open[loader->open->len - 1].start);
  zoe_builder_start (builder, open, loader->open->len);
  while (builder->depth > 0)
    zoe_builder_end (builder, now, ZOE_ZONE_UNFINISHED);
  return &zoe_builder_finish (builder, ZOE_TRACK_CPU, &no_lanes)->node;
}

ZoeTrack *
zoe_track_loader_snapshot (ZoeTrackLoader *loader, const ZoeTrack *description, gint64 now)
{
  gboolean has_open = zoe_track_loader_catch_up (loader);
  if (loader->snapshot != NULL && !has_open)
    return zoe_track_ref (loader->snapshot);

  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  ZoeNode *tail = has_open ? build_open_zones (loader, now) : NULL;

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

guint
zoe_track_loader_count_damage (const ZoeTrackLoader *loader)
{
  return loader->damage;
}
