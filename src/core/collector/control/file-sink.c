#include "collector/control/file-sink.h"

#include "collector/background.h"
#include "collector/control/descriptor.h"
#include "collector/control/feed.h"
#include "collector/control/output-file.h"
#include "collector/platform.h"
#include "wire/index.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

static ZoeDescriptor file;
static char path[PATH_MAX];
static ZoeFeed feed;
static ZoeIndex file_index;
static uint64_t written;

void
zoe_file_sink_abandon (void)
{
  zoe_descriptor_close (&file);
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
  zoe_feed_init (&feed, NULL);
  file_index = ZOE_INDEX_INIT;
  written = 0;
  return write_all (&ZOE_FILE_HEADER, sizeof (ZoeFileHeader));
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
  if (!file.is_open)
    return;

  ZoeChunkHeader header = zoe_index_seal (&file_index, written, 0);
  if (write_all (&header, sizeof header) && write_all (&file_index, header.size))
    zoe_file_sink_abandon ();
}
