#include "io/run.h"

#include "io/error.h"
#include "store/cache.h"
#include "store/memory.h"

/* What it takes to build a segment again. */
typedef struct {
  ZoeCache *cache; /* which the segment keeps alive */
  ZoeChunkFile *file;
  ZoeSiteMap map;
  GPtrArray *map_owner;
  GBytes *lanes;
  guint count;
  ZoeChunkPlace places[];
} Origin;

static GMutex spares_lock;
static GSList *spares; /* of ZoeBuilder: a new one would spend longer on page faults than on zones */

static ZoeBuilder *
borrow_builder (ZoeCache *cache)
{
  g_mutex_lock (&spares_lock);
  ZoeBuilder *builder = spares != NULL ? spares->data : zoe_builder_new ();
  spares = g_slist_remove (spares, builder);
  g_mutex_unlock (&spares_lock);

  builder->skips_summaries = cache != NULL && !zoe_cache_is_drawable (cache);
  return builder;
}

static void
return_builder (ZoeBuilder *builder)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spares_lock);
  spares = g_slist_prepend (spares, builder);
}

void
zoe_run_free_spares (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spares_lock);
  g_clear_slist (&spares, (GDestroyNotify) zoe_builder_free);
  zoe_memory_free_spares ();
}

static ZoeSegment *
decode (ZoeCache *cache, const ZoeTrackPiece *pieces, guint count, const ZoeSiteMap *map, GBytes **lanes)
{
  ZoeBuilder *builder = borrow_builder (cache);
  ZoeSegment *segment = zoe_decode_segment (builder, pieces, count, map, lanes);

  return_builder (builder);
  return segment;
}

static GBytes *
ref_lanes (GBytes *lanes)
{
  return lanes != NULL ? g_bytes_ref (lanes) : NULL;
}

static void
clear_piece (gpointer piece)
{
  g_bytes_unref (((ZoeTrackPiece *) piece)->payload);
}

GArray *
zoe_track_pieces_new (void)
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
  g_autoptr (GArray) pieces = zoe_track_pieces_new ();

  for (guint i = 0; i < origin->count; i++) {
    ZoeTrackPiece piece = { 0 };
    if ((piece.payload =
             zoe_chunk_file_fetch (origin->file, origin->places[i], &piece.header, codec, error)) == NULL)
      return NULL;
    g_array_append_val (pieces, piece);
  }

  g_autoptr (GBytes) lanes = ref_lanes (origin->lanes);
  ZoeSegment *segment =
      decode (origin->cache, (const ZoeTrackPiece *) pieces->data, pieces->len, &origin->map, &lanes);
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

static ZoeRecipe
make_recipe (const ZoeRun *run, const ZoeTrackPiece *pieces, guint count, GBytes *lanes)
{
  Origin *origin = g_malloc (sizeof *origin + count * sizeof (ZoeChunkPlace));

  *origin = (Origin){ run->context.cache, zoe_chunk_file_ref (run->context.file),
                      run->map,           g_ptr_array_ref (run->map_owner),
                      ref_lanes (lanes),  count };
  for (guint i = 0; i < count; i++)
    origin->places[i] = pieces[i].place;
  return (ZoeRecipe){ build_again, origin, free_origin };
}

ZoeRun *
zoe_run_new (const ZoeTrackContext *context, const ZoeTrackPiece *pieces, guint count, GBytes *lanes)
{
  ZoeRun *run = g_new (ZoeRun, 1);

  *run = (ZoeRun){
    .context = *context,
    .pieces = g_array_append_vals (zoe_track_pieces_new (), pieces, count),
    .map.process = context->process,
    .map_owner = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref),
    .lanes = ref_lanes (lanes),
    .nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) zoe_node_unref),
    .open = g_array_new (FALSE, FALSE, sizeof (ZoeOpening)),
  };
  run->map.sites = zoe_shared_array_share (context->site_map, &run->map.count, run->map_owner);
  for (guint i = 0; i < count; i++)
    g_bytes_ref (pieces[i].payload);
  return run;
}

/* When chunks make no sense together, their halves may. */
static void
build_part (ZoeRun *run, const ZoeTrackPiece *pieces, guint count)
{
  g_autoptr (GBytes) lanes = ref_lanes (run->lanes);
  ZoeSegment *segment = decode (run->context.cache, pieces, count, &run->map, &run->lanes);

  g_array_set_size (run->open, 0);
  if (segment != NULL) {
    g_array_append_vals (run->open, segment->body->open, segment->body->n_open);
    if (run->context.file != NULL)
      zoe_segment_entrust (segment, run->context.cache, make_recipe (run, pieces, count, lanes));
    g_ptr_array_add (run->nodes, segment);
  } else if (count == 1) {
    run->damage++;
  } else {
    build_part (run, pieces, count / 2);
    build_part (run, pieces + count / 2, count - count / 2);
  }
}

void
zoe_run_build (ZoeRun *run)
{
  build_part (run, (const ZoeTrackPiece *) run->pieces->data, run->pieces->len);
  g_array_set_size (run->pieces, 0);
}

void
zoe_run_free (ZoeRun *run)
{
  g_array_unref (run->pieces);
  g_ptr_array_unref (run->map_owner);
  g_bytes_unref (run->lanes);
  g_ptr_array_unref (run->nodes);
  g_array_unref (run->open);
  g_free (run);
}

ZoeNode *
zoe_build_open_zones (const ZoeOpening *open, guint32 depth, gint64 now)
{
  ZoeBuilder *builder = borrow_builder (NULL);
  g_autoptr (GBytes) no_lanes = NULL;

  zoe_builder_start (builder, open, depth);
  while (builder->top > builder->levels)
    zoe_builder_end (builder, MAX (now, open[depth - 1].start), ZOE_ZONE_UNFINISHED);
  ZoeSegment *segment = zoe_builder_finish (builder, ZOE_TRACK_CPU, &no_lanes);
  return_builder (builder);
  return &segment->node;
}
