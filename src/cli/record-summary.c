#include "cli/record-summary.h"

#include "cli/command.h"
#include "wire/frames.h"

#include <glib/gstdio.h>

struct _Summary {
  ZoeSpan span;
  guint64 zones;
  guint64 lost_in_gaps;
  GHashTable *over_limit; /* the latest count of each process */

  guint32 frame_marker; /* the process whose frames count */
  guint64 next_mark;
  gint64 mark_time;
  guint64 frames;
  gint64 frame_time;
  gint64 slowest;
};

Summary *
summary_new (void)
{
  return g_memdup2 (
      &(Summary){ ZOE_SPAN_EMPTY, .over_limit = g_hash_table_new (NULL, NULL), .next_mark = G_MAXUINT64 },
      sizeof (Summary));
}

void
summary_free (Summary *summary)
{
  g_hash_table_unref (summary->over_limit);
  g_free (summary);
}

static void
add_frames (Summary *summary, const ZoeChunk *chunk)
{
  ZoeBytes bytes = zoe_bytes (chunk->payload, chunk->header.size);
  guint64 number = zoe_get_varint (&bytes);

  if (summary->frame_marker == 0)
    summary->frame_marker = chunk->header.process;
  if (chunk->header.process != summary->frame_marker)
    return;

  for (ZoeFrameMark mark = { chunk->header.first };
       zoe_frame_mark_get (&bytes, &mark) && zoe_time_in_range (mark.time); summary->next_mark = ++number) {
    if (summary->next_mark != G_MAXUINT64 && mark.time < summary->mark_time)
      continue;
    if (number == summary->next_mark) {
      summary->frames++;
      summary->frame_time += mark.time - summary->mark_time;
      summary->slowest = MAX (summary->slowest, mark.time - summary->mark_time);
    }
    summary->mark_time = mark.time;
  }
}

void
summary_add (Summary *summary, const ZoeChunk *chunk)
{
  const ZoeChunkHeader *header = &chunk->header;
  ZoeProgressPayload progress;
  ZoeGapPayload gap;

  if ((zoe_chunk_is_track (header->kind) || header->kind == ZOE_CHUNK_FRAMES) &&
      zoe_time_in_range (header->first) && zoe_time_in_range (header->last) && header->first <= header->last)
    zoe_span_cover (&summary->span, header->first, header->last);

  if (header->kind == ZOE_CHUNK_THREAD || header->kind == ZOE_CHUNK_QUEUE) {
    summary->zones += header->zones;
  } else if (header->kind == ZOE_CHUNK_FRAMES && header->track == 0) {
    add_frames (summary, chunk);
  } else if (header->kind == ZOE_CHUNK_GAP && header->size >= sizeof gap) {
    memcpy (&gap, chunk->payload, sizeof gap);
    summary->lost_in_gaps += gap.zones;
  } else if ((header->kind == ZOE_CHUNK_PROGRESS || header->kind == ZOE_CHUNK_END) &&
             header->size >= sizeof progress) {
    memcpy (&progress, chunk->payload, sizeof progress);
    g_hash_table_insert (summary->over_limit, GUINT_TO_POINTER (header->process),
                         GSIZE_TO_POINTER (progress.dropped_zones));
  }
}

static void
add_count (gpointer process, gpointer count, gpointer total)
{
  *(guint64 *) total += GPOINTER_TO_SIZE (count);
}

void
summary_say (const Summary *summary, const char *path)
{
  gint64 length = summary->span.start < summary->span.end ? summary->span.end - summary->span.start : 0;
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 dropped = summary->lost_in_gaps;
  GStatBuf file;

  g_string_printf (text, "Recorded %" G_GUINT64_FORMAT " zone%s and %" G_GUINT64_FORMAT " frame%s in %.3f s.",
                   summary->zones, summary->zones == 1 ? "" : "s", summary->frames,
                   summary->frames == 1 ? "" : "s", (double) length / 1e9);
  if (summary->frames > 0)
    g_string_append_printf (text, " Frame time: mean %.2f ms, slowest %.2f ms.",
                            (double) summary->frame_time / (double) summary->frames / 1e6,
                            (double) summary->slowest / 1e6);
  g_hash_table_foreach (summary->over_limit, add_count, &dropped);
  if (dropped > 0)
    g_string_append_printf (text, " Zones dropped: %" G_GUINT64_FORMAT ".", dropped);
  say ("%s", text->str);

  if (path != NULL && g_stat (path, &file) == 0 && S_ISREG (file.st_mode)) {
    g_autofree char *size = g_format_size ((guint64) file.st_size), *name = g_filename_display_name (path);
    say ("Saved “%s” (%s).", name, size);
  }
}
