#include "io/preview.h"

#include "io/loader.h"
#include "store/spans.h"
#include "wire/index.h"

/* The chunks from one point of the index to the next. */
typedef struct {
  guint64 at;
  guint64 end;
} Strand;

static gboolean
read_header (ZoeChunkFile *file, guint64 offset, ZoeChunkHeader *header)
{
  return zoe_chunk_file_read_at (file, header, sizeof *header, offset, NULL) == sizeof *header &&
         zoe_chunk_header_is_sound (header);
}

/* With no index there is one. They never overlap, whatever the index says. */
static GArray *
list_strands (ZoeChunkFile *file)
{
  GArray *strands = g_array_new (FALSE, FALSE, sizeof (Strand));
  guint64 size = zoe_chunk_file_get_size (file), index_at = 0, start = sizeof (ZoeFileHeader);
  ZoeChunkHeader header;
  ZoeIndex index = { 0 };

  zoe_chunk_file_read_at (file, &index_at, sizeof index_at, size - sizeof index_at, NULL);
  if (read_header (file, index_at, &header) && header.kind == ZOE_CHUNK_INDEX)
    zoe_chunk_file_read_at (file, &index, MIN (header.size, sizeof index), index_at + sizeof header, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (index.offsets); i++) {
    if (index.offsets[i] > start && index.offsets[i] < size) {
      g_array_append_vals (strands, &(Strand){ start, index.offsets[i] }, 1);
      start = index.offsets[i];
    }
  }
  return g_array_append_vals (strands, &(Strand){ start, size }, 1);
}

/* Each header says where the next is, so one strand waits for the disk at every step. All of them together
 * keep it busy. Returns the places of the main frames' chunks in order, or none if that takes too long. */
static GArray *
find_frames (ZoeChunkFile *file, gint64 deadline, GCancellable *cancellable)
{
  g_autoptr (GArray) strands = list_strands (file);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (ZoeChunkPlace));
  ZoeChunkHeader header;

  for (guint i = 0; i < strands->len; i++)
    zoe_chunk_file_expect (file, g_array_index (strands, Strand, i).at, sizeof header);

  for (guint i = 0; strands->len > 0; i++) {
    Strand *strand = &g_array_index (strands, Strand, i %= strands->len);

    if (g_cancellable_is_cancelled (cancellable) || g_get_monotonic_time () > deadline)
      return g_array_set_size (places, 0);
    if (strand->at >= strand->end || !read_header (file, strand->at, &header)) {
      g_array_remove_index_fast (strands, i);
      continue;
    }
    if (header.kind == ZOE_CHUNK_FRAMES && header.track == 0)
      g_array_append_vals (places, &(ZoeChunkPlace){ strand->at, header.header_check }, 1);
    strand->at += sizeof header + header.size;
    zoe_chunk_file_expect (file, strand->at, sizeof header);
  }
  g_array_sort (places, zoe_compare_starts);
  return places;
}

static void
load (ZoeLoader *loader, ZoeChunkFile *file, ZoeCodec *codec, ZoeChunkPlace place)
{
  ZoeChunk chunk;
  g_autoptr (GBytes) payload = zoe_chunk_file_fetch (file, place, &chunk.header, codec, NULL);

  if (payload == NULL)
    return;
  chunk.payload = g_bytes_get_data (payload, NULL);
  chunk.header.encoding = ZOE_ENCODING_PLAIN;
  chunk.header.size = chunk.header.plain_size;
  chunk.header.sequence = 0; /* so that the chunks in between are not missed */
  zoe_loader_add (loader, &chunk, place);
}

ZoeCapture *
zoe_preview_read (ZoeChunkFile *file, gint64 deadline, GCancellable *cancellable)
{
  g_autoptr (ZoeCodec) codec = zoe_codec_new ();
  ZoeLoader *loader = zoe_loader_new (NULL, NULL);
  g_autoptr (GArray) places = find_frames (file, deadline, cancellable);

  for (guint i = 0; i < places->len; i++)
    load (loader, file, codec, g_array_index (places, ZoeChunkPlace, i));

  ZoeCapture *preview = zoe_loader_snapshot (loader, ZOE_ENDING_NOT_YET);
  zoe_loader_free (loader);
  return preview;
}

ZoeCapture *
zoe_preview_apply (ZoeCapture *preview, ZoeCapture *loaded)
{
  if (preview->n_frames <= loaded->n_frames)
    return loaded;

  ZoeCapture *copy = zoe_capture_copy_shallow (loaded);
  copy->frames = preview->frames;
  copy->n_frames = preview->n_frames;
  copy->span = preview->span;
  if (loaded->span.start < loaded->span.end)
    zoe_span_cover (&copy->span, loaded->span.start, loaded->span.end);
  g_ptr_array_add (copy->owners, g_bytes_new_with_free_func (NULL, 0, (GDestroyNotify) zoe_capture_unref,
                                                             zoe_capture_ref (preview)));
  zoe_capture_unref (loaded);
  return copy;
}
