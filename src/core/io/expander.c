#include "io/expander.h"

#include "store/workers.h"

#define WORTH_A_JOB 16384  /* bytes, once expanded */
#define AHEAD_FOR_WORKER 8 /* chunks: more than those of the segments that are ahead in the pool */

typedef struct {
  ZoeTrackPiece piece;
  ZoeChunkFile *file; /* if it is to be read from there */
  guint8 *stored;
  ZoeJob *job; /* or NULL */
} Arrival;

struct _ZoeExpander {
  GQueue arrivals;
  ZoeChunkFile *file;
  guint64 failure;
  guint most_ahead;
  ZoePieceFunc give;
  gpointer data;
};

static ZoeCodec *
get_codec (void)
{
  static GPrivate codec = G_PRIVATE_INIT ((GDestroyNotify) zoe_codec_free);

  if (g_private_get (&codec) == NULL)
    g_private_set (&codec, zoe_codec_new ());
  return g_private_get (&codec);
}

static void
expand_arrival (gpointer data)
{
  Arrival *arrival = data;

  arrival->piece.payload =
      zoe_codec_expand (get_codec (), &(ZoeChunk){ arrival->piece.header, arrival->stored });
  g_free (arrival->stored);
}

static void
fetch_arrival (gpointer data)
{
  Arrival *arrival = data;
  ZoeTrackPiece *piece = &arrival->piece;

  piece->payload = zoe_chunk_file_fetch (arrival->file, piece->place, &piece->header, get_codec (), NULL);
}

static void
finish_oldest (ZoeExpander *expander, gboolean is_wanted)
{
  g_autofree Arrival *arrival = g_queue_pop_head (&expander->arrivals);

  if (arrival->job != NULL)
    zoe_job_finish (arrival->job);
  if (arrival->file != NULL && arrival->piece.payload == NULL)
    expander->failure = MIN (expander->failure, arrival->piece.place.offset);
  if (is_wanted && expander->failure == G_MAXUINT64)
    expander->give (expander->data, &arrival->piece);
  g_bytes_unref (arrival->piece.payload);
}

ZoeExpander *
zoe_expander_new (ZoeChunkFile *file, ZoePieceFunc give, gpointer data)
{
  ZoeExpander expander = { G_QUEUE_INIT, file,
                           G_MAXUINT64,  file != NULL ? AHEAD_FOR_WORKER * zoe_count_workers () : 0,
                           give,         data };
  return g_memdup2 (&expander, sizeof expander);
}

void
zoe_expander_free (ZoeExpander *expander)
{
  while (expander->arrivals.length > 0)
    finish_oldest (expander, FALSE);
  g_free (expander);
}

void
zoe_expander_add (ZoeExpander *expander, const ZoeChunk *chunk, ZoeChunkPlace place)
{
  Arrival *arrival = g_memdup2 (&(Arrival){ { chunk->header, .place = place } }, sizeof *arrival);

  if (chunk->payload == NULL && chunk->header.size > 0) {
    arrival->file = expander->file;
    arrival->job = zoe_job_start (fetch_arrival, arrival);
  } else if (expander->most_ahead > 0 && chunk->header.encoding != ZOE_ENCODING_PLAIN &&
             chunk->header.plain_size >= WORTH_A_JOB) {
    arrival->stored = g_memdup2 (chunk->payload, chunk->header.size);
    arrival->job = zoe_job_start (expand_arrival, arrival);
  } else {
    arrival->piece.payload = zoe_codec_expand (get_codec (), chunk);
  }

  g_queue_push_tail (&expander->arrivals, arrival);
  while ((arrival = g_queue_peek_head (&expander->arrivals)) != NULL &&
         (arrival->job == NULL || expander->arrivals.length > expander->most_ahead))
    finish_oldest (expander, TRUE);
}

void
zoe_expander_flush (ZoeExpander *expander)
{
  while (expander->arrivals.length > 0)
    finish_oldest (expander, TRUE);
}

guint64
zoe_expander_get_failure (const ZoeExpander *expander)
{
  return expander->failure;
}

void
zoe_expander_forget_failure (ZoeExpander *expander)
{
  expander->failure = G_MAXUINT64;
}
