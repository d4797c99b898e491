#include "collector/control/file-sink.h"

#include "collector/background.h"
#include "collector/control/capture-file.h"
#include "collector/control/output-file.h"
#include "collector/control/paths.h"
#include "collector/platform.h"

#include <errno.h>
#include <sys/stat.h>

static ZoeCaptureFile file;

static uint64_t rotation_size;
static unsigned part;            /* from 1, or 0 if the output cannot rotate */
static ZoeDescriptor first_part; /* its lock keeps other programs from the whole series */
static char first_path[PATH_MAX];

void
zoe_set_rotation (uint64_t bytes)
{
  __atomic_store_n (&rotation_size, bytes, __ATOMIC_RELAXED);
}

void
zoe_file_sink_abandon (void)
{
  zoe_descriptor_close (&file.descriptor);
  zoe_descriptor_close (&first_part);
}

bool
zoe_file_sink_open (const char *pattern, bool is_parents)
{
  if (file.descriptor.is_open) {
    zoe_say ("cannot record to %s: already recording to %s", pattern, file.path);
    return false;
  }

  zoe_file_sink_abandon ();
  file.descriptor = zoe_descriptor_keep (zoe_output_file_open (pattern, is_parents, file.path));
  if (!file.descriptor.is_open) {
    zoe_say ("cannot record to %s: %s", pattern, zoe_platform_describe_error (errno));
    return false;
  }

  struct stat status;
  part = fstat (file.descriptor.number, &status) == 0 && S_ISREG (status.st_mode);
  zoe_path_make_absolute (file.path, first_path);
  return zoe_capture_file_begin (&file, zoe_retention_find_start ());
}

void
zoe_file_sink_pump (void)
{
  zoe_capture_file_pump (&file);
}

/* Each part repeats the names, which alone must never fill one. */
static bool
is_full (void)
{
  uint64_t limit = __atomic_load_n (&rotation_size, __ATOMIC_RELAXED);
  return file.descriptor.is_open && part > 0 && limit > 0 && file.written >= limit &&
         file.history_written >= file.written / 2;
}

static void
move_to (ZoeDescriptor next, const char next_path[PATH_MAX])
{
  if (part++ == 1)
    first_part = file.descriptor;
  else
    zoe_descriptor_close (&file.descriptor);
  file.descriptor = next;
  memcpy (file.path, next_path, sizeof file.path);
  zoe_capture_file_go_on (&file);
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
             zoe_platform_describe_error (errno), file.path);
    part = 0;
    return false;
  }

  if (zoe_capture_file_end (&file, true))
    move_to (next, next_path);
  else
    zoe_descriptor_close (&next);
  return true;
}

void
zoe_file_sink_finish (void)
{
  if (zoe_capture_file_pump (&file))
    zoe_capture_file_end (&file, false);
  zoe_file_sink_abandon ();
}
