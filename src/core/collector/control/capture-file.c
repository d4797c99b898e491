#include "collector/control/capture-file.h"

#include "collector/background.h"
#include "collector/encoding/discard.h"
#include "collector/platform.h"

#include <errno.h>
#include <unistd.h>

static bool
give_up (ZoeCaptureFile *file)
{
  /* A reader that hangs up, as `record` does at its limit, has all that it wanted. */
  if (errno != EPIPE && errno != ECONNRESET)
    zoe_say ("cannot write to %s: %s. The capture ends here.", file->path,
             zoe_platform_describe_error (errno));
  zoe_descriptor_close (&file->descriptor);
  zoe_feed_clear (&file->feed);
  return false;
}

static bool
write_all (ZoeCaptureFile *file, const void *bytes, size_t size)
{
  for (size_t done = 0; done < size;) {
    ssize_t count = write (zoe_descriptor_use (&file->descriptor), (const char *) bytes + done, size - done);
    if (count < 0 && errno != EINTR)
      return give_up (file);
    done += count > 0 ? (size_t) count : 0;
  }
  file->written += size;
  return true;
}

/* One that is outside the history. */
static bool
write_chunk (ZoeCaptureFile *file, ZoeChunkHeader header, const void *payload)
{
  header.process = zoe_arena->process;
  header.sequence = 0;
  zoe_chunk_seal (&header, payload, header.size);
  zoe_index_add (&file->index, file->written);
  return write_all (file, &header, sizeof header) && write_all (file, payload, header.size);
}

static bool
begin_part (ZoeCaptureFile *file, ZoeHistoryStart start)
{
  zoe_discard (file->feed.own); /* in a forked child */
  zoe_feed_init_at (&file->feed, start);
  file->index = ZOE_INDEX_INIT;
  file->written = file->history_written = 0;
  return write_all (file, &ZOE_FILE_HEADER, sizeof (ZoeFileHeader));
}

bool
zoe_capture_file_begin (ZoeCaptureFile *file, ZoeHistoryStart start)
{
  file->seam = (ZoeFileSeam){ .until = -ZOE_MAX_TIME };
  return begin_part (file, start);
}

bool
zoe_capture_file_go_on (ZoeCaptureFile *file)
{
  const ZoeFileSeam *seam = &file->seam;
  bool is_open =
      begin_part (file, (ZoeHistoryStart){ file->feed.mark, seam->until, seam->progress.dropped_zones }) &&
      zoe_capture_file_pump (file);

  for (uint32_t i = 0; i < seam->n_marks && is_open; i++) {
    uint8_t payload[ZOE_SEAM_MARK_SIZE];
    is_open = write_chunk (file, zoe_seam_repeat_mark (&seam->marks[i], payload), payload);
  }
  return is_open;
}

bool
zoe_capture_file_pump (ZoeCaptureFile *file)
{
  const uint8_t *bytes;
  size_t size;

  if (!file->descriptor.is_open)
    return false;

  while (zoe_feed_peek (&file->feed, &bytes, &size)) {
    ZoeChunkHeader header;
    for (size_t at = 0; at < size; at += sizeof header + header.size) {
      memcpy (&header, bytes + at, sizeof header);
      zoe_index_add (&file->index, file->written + at);
      zoe_seam_note (&file->seam, &header, bytes + at + sizeof header);
      file->history_written += header.sequence != 0 ? sizeof header + header.size : 0;
    }
    if (size == 0 || !write_all (file, bytes, size))
      return size == 0;
    zoe_feed_consume (&file->feed, size);
  }
  return give_up (file);
}

bool
zoe_capture_file_end (ZoeCaptureFile *file, bool goes_on)
{
  ZoeChunkHeader end = file->seam.last_pass;

  end.kind = ZOE_CHUNK_END;
  if (goes_on && !write_chunk (file, end, &file->seam.progress))
    return false;

  ZoeChunkHeader header = zoe_index_seal (&file->index, file->written, 0);
  return write_all (file, &header, sizeof header) && write_all (file, &file->index, header.size);
}
