#include "io/import/parts.h"

/* Where a file starts in the history of its first process. */
typedef struct {
  guint32 process; /* 0 if it is no capture */
  guint64 sequence;
  guint64 zones;
} Start;

/* How far the latest files with one process have got. */
typedef struct {
  guint32 id;
  guint file;
  guint64 sequence;
  guint64 zones;
} Series;

struct _ZoeParts {
  GHashTable *series; /* by the id in the files */
  GHashTable *used;   /* ids */
  guint file;
  gboolean is_at_seam; /* the next gap stands for the parts that have been read */
};

/* A later part's introduction is followed by a gap in which nothing was lost. */
static Start
find_start (const ZoeSource *source)
{
  gsize size, at = sizeof (ZoeFileHeader);
  const guint8 *head = zoe_source_peek (source, &size);
  ZoeChunkHeader first, second;
  ZoeGapPayload gap;

  if (size < at + sizeof first || !zoe_chunk_header_is_sound (memcpy (&first, head + at, sizeof first)))
    return (Start){ 0 };
  at += sizeof first + first.size;
  if (size < at + sizeof second + sizeof gap ||
      !zoe_chunk_header_is_sound (memcpy (&second, head + at, sizeof second)) ||
      second.kind != ZOE_CHUNK_GAP || second.encoding != ZOE_ENCODING_PLAIN)
    return (Start){ first.process, 1 };
  memcpy (&gap, head + at + sizeof second, sizeof gap);
  return (Start){ first.process, gap.next_sequence, gap.skipped_zones };
}

typedef struct {
  const char *path;
  guint first_of_process;
  guint64 sequence;
} Entry;

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *left = a, *right = b;

  if (left->first_of_process != right->first_of_process)
    return left->first_of_process < right->first_of_process ? -1 : 1;
  return (left->sequence > right->sequence) - (left->sequence < right->sequence);
}

/* A pipe can be read only once, so it keeps its place. */
static Start
peek_start (const char *path)
{
  g_autoptr (ZoeSource) source = !g_str_equal (path, "-") && g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                     ? zoe_source_open (path, NULL, NULL)
                                     : NULL;
  return source != NULL ? find_start (source) : (Start){ 0 };
}

const char **
zoe_parts_sort (const char *const *paths)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; paths[i] != NULL; i++) {
    Start start = paths[1] != NULL ? peek_start (paths[i]) : (Start){ 0 };
    gpointer process = GUINT_TO_POINTER (start.process);

    if (start.process == 0 || !g_hash_table_contains (firsts, process))
      g_hash_table_insert (firsts, process, GUINT_TO_POINTER (i));

    Entry entry = { paths[i], GPOINTER_TO_UINT (g_hash_table_lookup (firsts, process)), start.sequence };
    if (entry.first_of_process != i &&
        g_array_index (entries, Entry, entry.first_of_process).sequence == start.sequence)
      entry.first_of_process = i; /* a copy stays where it was given */
    g_array_append_val (entries, entry);
  }
  g_array_sort (entries, compare_entries);

  const char **sorted = g_new0 (const char *, entries->len + 1);
  for (guint i = 0; i < entries->len; i++)
    sorted[i] = g_array_index (entries, Entry, i).path;
  return sorted;
}

ZoeParts *
zoe_parts_new (void)
{
  ZoeParts parts = { g_hash_table_new_full (NULL, NULL, NULL, g_free), g_hash_table_new (NULL, NULL) };
  return g_memdup2 (&parts, sizeof parts);
}

void
zoe_parts_free (ZoeParts *parts)
{
  g_hash_table_unref (parts->series);
  g_hash_table_unref (parts->used);
  g_free (parts);
}

guint32
zoe_parts_start_file (ZoeParts *parts, const ZoeSource *source)
{
  Start start = find_start (source);
  Series *series = g_hash_table_lookup (parts->series, GUINT_TO_POINTER (start.process));

  parts->file++;
  parts->is_at_seam = FALSE;
  if (series == NULL || start.sequence <= 1 || start.sequence < series->sequence ||
      start.zones < series->zones)
    return 0;

  series->file = parts->file;
  parts->is_at_seam = start.sequence == series->sequence;
  return start.zones > series->zones ? series->id : 0;
}

static Series *
find_series (ZoeParts *parts, guint32 process)
{
  Series *series = g_hash_table_lookup (parts->series, GUINT_TO_POINTER (process));

  if (series == NULL || series->file != parts->file) {
    series = g_memdup2 (&(Series){ process, parts->file, 1 }, sizeof *series);
    while (!g_hash_table_add (parts->used, GUINT_TO_POINTER (series->id)))
      series->id = g_random_int () | 1;
    g_hash_table_insert (parts->series, GUINT_TO_POINTER (process), series);
  }
  return series;
}

gboolean
zoe_parts_adapt (ZoeParts *parts, ZoeChunk *chunk)
{
  ZoeChunkHeader *header = &chunk->header;
  Series *series = find_series (parts, header->process);
  ZoeGapPayload gap;

  if (header->kind == ZOE_CHUNK_GAP && parts->is_at_seam)
    return parts->is_at_seam = FALSE;

  if (header->kind == ZOE_CHUNK_GAP && header->encoding == ZOE_ENCODING_PLAIN && header->size >= sizeof gap) {
    memcpy (&gap, chunk->payload, sizeof gap);
    series->sequence = gap.next_sequence;
    series->zones = MAX (series->zones, gap.skipped_zones) + gap.zones;
  } else if (header->sequence != 0) {
    series->sequence = header->sequence + 1;
    series->zones += header->zones;
  }

  if (header->process != series->id) {
    header->process = series->id;
    zoe_chunk_seal (header, chunk->payload, header->size);
  }
  return TRUE;
}
