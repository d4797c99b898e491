#include "collector/control/file-sink.h"

#include "collector/background.h"
#include "collector/control/descriptor.h"
#include "collector/control/feed.h"
#include "collector/control/output-file.h"
#include "collector/control/paths.h"
#include "collector/control/seam.h"
#include "collector/platform.h"
#include "wire/index.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ZoeDescriptor file;
static char path[PATH_MAX];
static ZoeFeed feed;
static ZoeIndex file_index;
static uint64_t written, history_written; /* in this part */

static uint64_t rotation_size;
static unsigned part;            /* from 1, or 0 if the output cannot rotate */
static ZoeDescriptor first_part; /* its lock keeps other programs from the whole series */
static char first_path[PATH_MAX];
static ZoeSeam seam;

void
zoe_set_rotation (uint64_t bytes)
{
  __atomic_store_n (&rotation_size, bytes, __ATOMIC_RELAXED);
}

void
zoe_file_sink_abandon (void)
{
  zoe_descriptor_close (&file);
  zoe_descriptor_close (&first_part);
}

static bool
give_up (void)
{
  /* A reader that hangs up, as `record` does at its limit, has all that it wanted. */
  if (errno != EPIPE && errno != ECONNRESET)
    zoe_say ("cannot write to %s: %s. The capture ends here.", path, zoe_platform_describe_error (errno));
  zoe_file_sink_abandon ();
  zoe_feed_clear (&feed);
  return false;
}

static bool
write_all (const void *bytes, size_t size)
{
  for (size_t done = 0; done < size;) {
    ssize_t count = write (zoe_descriptor_use (&file), (const char *) bytes + done, size - done);
    if (count < 0 && errno != EINTR)
      return give_up ();
    done += count > 0 ? (size_t) count : 0;
  }
  written += size;
  return true;
}

static bool
begin_part (void)
{
  file_index = ZOE_INDEX_INIT;
  written = history_written = 0;
  return write_all (&ZOE_FILE_HEADER, sizeof (ZoeFileHeader));
}

static bool
end_part (void)
{
  ZoeChunkHeader header = zoe_index_seal (&file_index, written, 0);
  return write_all (&header, sizeof header) && write_all (&file_index, header.size);
}

bool
zoe_file_sink_open (const char *pattern, bool is_parents)
{
  if (file.is_open) {
    zoe_say ("cannot record to %s: already recording to %s", pattern, path);
    return false;
  }

  file = zoe_descriptor_keep (zoe_output_file_open (pattern, is_parents, path));
  if (!file.is_open) {
    zoe_say ("cannot record to %s: %s", pattern, zoe_platform_describe_error (errno));
    return false;
  }

  struct stat status;
  part = fstat (file.number, &status) == 0 && S_ISREG (status.st_mode);
  zoe_path_make_absolute (path, first_path);
  zoe_feed_init (&feed, NULL);
  seam = (ZoeSeam){ .until = -ZOE_MAX_TIME };
  return begin_part ();
}

void
zoe_file_sink_pump (void)
{
  const uint8_t *bytes;
  size_t size;

  if (!file.is_open)
    return;

  while (zoe_feed_peek (&feed, &bytes, &size)) {
    ZoeChunkHeader header;
    for (size_t at = 0; at < size; at += sizeof header + header.size) {
      memcpy (&header, bytes + at, sizeof header);
      zoe_index_add (&file_index, written + at);
      zoe_seam_note (&seam, &header, bytes + at + sizeof header);
      history_written += header.sequence != 0 ? sizeof header + header.size : 0;
    }
    if (size == 0 || !write_all (bytes, size))
      return;
    zoe_feed_consume (&feed, size);
  }
  give_up ();
}

/* One that is outside the history. */
static bool
write_chunk (ZoeChunkHeader header, const void *payload)
{
  header.process = zoe_arena->process;
  header.sequence = 0;
  zoe_chunk_seal (&header, payload, header.size);
  zoe_index_add (&file_index, written);
  return write_all (&header, sizeof header) && write_all (payload, header.size);
}

/* Each part repeats the names, which alone must never fill one. */
static bool
is_full (void)
{
  uint64_t limit = __atomic_load_n (&rotation_size, __ATOMIC_RELAXED);
  return file.is_open && part > 0 && limit > 0 && written >= limit && history_written >= written / 2;
}

static void
move_to (ZoeDescriptor next, const char next_path[PATH_MAX])
{
  if (part++ == 1)
    first_part = file;
  else
    zoe_descriptor_close (&file);
  file = next;
  memcpy (path, next_path, sizeof path);
  zoe_feed_init_at (&feed, (ZoeHistoryStart){ feed.mark, seam.until });
  if (begin_part ())
    zoe_file_sink_pump ();

  for (uint32_t i = 0; i < seam.n_marks && file.is_open; i++) {
    uint8_t payload[ZOE_SEAM_MARK_SIZE];
    write_chunk (zoe_seam_repeat_mark (&seam.marks[i], payload), payload);
  }
}

bool
zoe_file_sink_rotate (void)
{
  char next_path[PATH_MAX];

  if (!is_full ())
    return false;

  ZoeDescriptor next = zoe_descriptor_keep (zoe_output_file_open_part (first_path, part + 1, next_path));
  if (!next.is_open) {
    zoe_say ("cannot start %s: %s. The capture goes on in %s.", next_path,
             zoe_platform_describe_error (errno), path);
    part = 0;
    return false;
  }

  ZoeChunkHeader end = seam.last_pass;
  end.kind = ZOE_CHUNK_END;
  if (write_chunk (end, &seam.progress) && end_part ())
    move_to (next, next_path);
  else
    zoe_descriptor_close (&next);
  return true;
}

void
zoe_file_sink_finish (void)
{
  zoe_file_sink_pump ();
  if (file.is_open && end_part ())
    zoe_file_sink_abandon ();
}
