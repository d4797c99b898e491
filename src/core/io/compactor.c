#include "io/compactor.h"

#include "io/merger.h"

#define WINDOW_NS 4000000000U
#define WINDOW_BYTES ((gsize) 2 << 20)
#define LARGE_ENOUGH 16384 /* a chunk of this size is left as it is */

/* The chunks of one process that are waiting, which have no hole in their sequence. */
typedef struct {
  GArray *chunks; /* of ZoeChunk, owning their payloads */
  gsize bytes;
  guint64 flushed_at;    /* on the program's clock */
  gboolean follows_hole; /* until the next progress chunk, which is where a reader ends the gap */
  guint64 next_in;
  guint64 next_out; /* fewer chunks go out than come in, so they are numbered again */
} Window;

struct _ZoeCompactor {
  ZoeChunkFunc emit;
  gpointer data;
  ZoeCodec *codec;
  ZoeMerger *merger;
  GHashTable *windows; /* by process */
};

static void
clear_chunk (gpointer chunk)
{
  g_free ((gpointer) ((ZoeChunk *) chunk)->payload);
}

static void
free_window (gpointer window)
{
  g_array_unref (((Window *) window)->chunks);
  g_free (window);
}

ZoeCompactor *
zoe_compactor_new (ZoeChunkFunc emit, gpointer data)
{
  ZoeCompactor *compactor = g_new (ZoeCompactor, 1);

  *compactor = (ZoeCompactor){ emit, data, zoe_codec_new (), zoe_merger_new (),
                               g_hash_table_new_full (NULL, NULL, NULL, free_window) };
  return compactor;
}

void
zoe_compactor_free (ZoeCompactor *compactor)
{
  g_hash_table_unref (compactor->windows);
  zoe_merger_free (compactor->merger);
  zoe_codec_free (compactor->codec);
  g_free (compactor);
}

static gboolean
emit_next (ZoeCompactor *compactor, Window *window, ZoeChunk chunk, GError **error)
{
  chunk.header.sequence = window->next_out++;
  zoe_chunk_seal (&chunk.header, chunk.payload, chunk.header.size);
  return compactor->emit (compactor->data, &chunk, error);
}

static gboolean
emit_merged (ZoeCompactor *compactor, Window *window, GError **error)
{
  ZoeChunk merged;
  return !zoe_merger_take (compactor->merger, &merged) || emit_next (compactor, window, merged, error);
}

static gboolean
merge_or_emit (ZoeCompactor *compactor, Window *window, const ZoeChunk *chunk, GError **error)
{
  g_autoptr (GBytes) payload =
      chunk->header.plain_size < LARGE_ENOUGH ? zoe_codec_expand (compactor->codec, chunk) : NULL;
  ZoeChunk plain = { chunk->header, payload != NULL ? g_bytes_get_data (payload, NULL) : NULL };

  plain.header.encoding = ZOE_ENCODING_PLAIN;
  plain.header.size = plain.header.plain_size;
  if (plain.payload != NULL && zoe_merger_add (compactor->merger, &plain))
    return TRUE;
  return emit_merged (compactor, window, error) &&
         ((plain.payload != NULL && zoe_merger_add (compactor->merger, &plain)) ||
          emit_next (compactor, window, *chunk, error));
}

/* Tracks keep the order in which they first appeared. So do frame sets, which are numbered apart from them.
 */
static gboolean
emit_by_track (ZoeCompactor *compactor, Window *window, guint count, GError **error)
{
  const ZoeChunk *chunks = (const ZoeChunk *) window->chunks->data;
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  g_autofree guint *next = g_new0 (guint, count); /* of the same track, or 0 */
  g_autofree gboolean *is_first = g_new0 (gboolean, count);

  for (guint i = 0; i < count; i++) {
    gpointer track = GSIZE_TO_POINTER ((gsize) chunks[i].header.track << 1 |
                                       (chunks[i].header.kind == ZOE_CHUNK_FRAMES)),
             previous;

    if (chunks[i].header.kind == ZOE_CHUNK_PROGRESS)
      continue;
    is_first[i] = !g_hash_table_lookup_extended (latest, track, NULL, &previous);
    if (!is_first[i])
      next[GPOINTER_TO_UINT (previous)] = i;
    g_hash_table_insert (latest, track, GUINT_TO_POINTER (i));
  }

  for (guint first = 0; first < count; first++) {
    for (guint i = first; is_first[first]; i = next[i]) {
      if (!merge_or_emit (compactor, window, &chunks[i], error))
        return FALSE;
      is_first[first] = next[i] != 0;
    }
    if (!emit_merged (compactor, window, error))
      return FALSE;
  }
  return TRUE;
}

/* The last pass stays as it was, since a reader settles frames by the last two progress chunks. */
static gboolean
flush_window (ZoeCompactor *compactor, Window *window, GError **error)
{
  const ZoeChunk *chunks = (const ZoeChunk *) window->chunks->data;
  guint kept = window->chunks->len;

  for (guint passes = 0; kept > 0 && passes < 2;)
    passes += chunks[--kept].header.kind == ZOE_CHUNK_PROGRESS;

  gboolean is_written = emit_by_track (compactor, window, kept, error);
  for (; is_written && kept < window->chunks->len; kept++)
    is_written = emit_next (compactor, window, chunks[kept], error);
  g_array_set_size (window->chunks, 0);
  window->bytes = 0;
  return is_written;
}

static Window *
find_window (ZoeCompactor *compactor, guint32 process)
{
  Window *window = g_hash_table_lookup (compactor->windows, GUINT_TO_POINTER (process));

  if (window == NULL) {
    window = g_new (Window, 1);
    *window = (Window){ g_array_new (FALSE, FALSE, sizeof (ZoeChunk)), .next_in = 1, .next_out = 1 };
    g_array_set_clear_func (window->chunks, clear_chunk);
    g_hash_table_insert (compactor->windows, GUINT_TO_POINTER (process), window);
  }
  return window;
}

gboolean
zoe_compactor_add (ZoeCompactor *compactor, const ZoeChunk *chunk, GError **error)
{
  const ZoeChunkHeader *header = &chunk->header;

  /* Definitions are never too early. */
  if (header->kind >= ZOE_CHUNK_PROCESS && header->kind <= ZOE_CHUNK_FACTS && header->sequence == 0)
    return compactor->emit (compactor->data, chunk, error);

  Window *window = find_window (compactor, header->process);
  gboolean can_wait = header->kind >= ZOE_CHUNK_THREAD && header->kind <= ZOE_CHUNK_PROGRESS;
  if ((!can_wait || header->sequence != window->next_in) && !flush_window (compactor, window, error))
    return FALSE;
  if (header->sequence == 0)
    return compactor->emit (compactor->data, chunk, error);

  /* After a gap, or a hole that damage left, the numbers go on from the source's, so both still show. */
  if (header->sequence != window->next_in) {
    window->next_out = header->sequence;
    window->follows_hole = TRUE;
  }
  window->next_in = header->sequence + 1;
  if (!can_wait || window->follows_hole) {
    window->follows_hole &= header->kind != ZOE_CHUNK_PROGRESS;
    return emit_next (compactor, window, *chunk, error);
  }

  g_array_append_vals (window->chunks, &(ZoeChunk){ *header, g_memdup2 (chunk->payload, header->size) }, 1);
  window->bytes += sizeof *header + header->size;
  gboolean is_due =
      header->kind == ZOE_CHUNK_PROGRESS && (guint64) header->last - window->flushed_at >= WINDOW_NS;
  if (is_due)
    window->flushed_at = (guint64) header->last;
  return !(is_due || window->bytes >= WINDOW_BYTES) || flush_window (compactor, window, error);
}

gboolean
zoe_compactor_flush (ZoeCompactor *compactor, GError **error)
{
  GHashTableIter iter;
  gpointer window;

  g_hash_table_iter_init (&iter, compactor->windows);
  while (g_hash_table_iter_next (&iter, NULL, &window))
    if (!flush_window (compactor, window, error))
      return FALSE;
  return TRUE;
}
