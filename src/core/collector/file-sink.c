#include "collector/file-sink.h"

#include "collector/feed.h"
#include "collector/output-file.h"
#include "collector/platform.h"
#include "wire/index.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

static int file = -1;
static char path[PATH_MAX];
static ZoeFeed feed;
static ZoeIndex file_index;
static uint64_t written;

void
zoe_file_sink_abandon (void)
{
  if (file >= 0)
    close (file);
  file = -1;
}

static bool
give_up (void)
{
  /* A reader that hangs up, as `record` does at its limit, has all that it wanted. */
  if (errno != EPIPE && errno != ECONNRESET)
    zoe_say ("cannot write to %s: %s. The capture ends here.", path, strerror (errno));
  zoe_file_sink_abandon ();
  zoe_feed_clear (&feed);
  return false;
}

static bool
write_all (const void *bytes, size_t size)
{
  for (size_t done = 0; done < size;) {
    ssize_t count = write (file, (const char *) bytes + done, size - done);
    if (count < 0 && errno != EINTR)
      return give_up ();
    done += count > 0 ? (size_t) count : 0;
  }
  written += size;
  return true;
}

bool
zoe_file_sink_open (const char *pattern)
{
  if (file >= 0) {
    zoe_say ("cannot record to %s: already recording to %s", pattern, path);
    return false;
  }

  file = zoe_output_file_open (pattern, path);
  if (file < 0) {
    zoe_say ("cannot record to %s: %s", pattern, strerror (errno));
    return false;
  }
  zoe_feed_init (&feed, NULL);
  file_index = ZOE_INDEX_INIT;
  written = 0;
  return true;
}

void
zoe_file_sink_pump (void)
{
  const uint8_t *bytes;
  size_t size;

  if (file < 0 || (written == 0 && !write_all (&ZOE_FILE_HEADER, sizeof (ZoeFileHeader))))
    return;

  while (zoe_feed_peek (&feed, &bytes, &size)) {
    ZoeChunkHeader header;
    for (size_t at = 0; at < size; at += sizeof header + header.size) {
      memcpy (&header, bytes + at, sizeof header);
      zoe_index_add (&file_index, written + at);
    }
    if (size == 0 || !write_all (bytes, size))
      return;
    zoe_feed_consume (&feed, size);
  }
  give_up ();
}

void
zoe_file_sink_finish (void)
{
  zoe_file_sink_pump ();
  if (file < 0)
    return;

  ZoeChunkHeader header = zoe_index_seal (&file_index, written, 0);
  if (write_all (&header, sizeof header) && write_all (&file_index, header.size))
    zoe_file_sink_abandon ();
}
