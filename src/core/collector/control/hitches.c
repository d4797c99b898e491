#include "collector/control/hitches.h"

#include "collector/background.h"
#include "collector/control/capture-file.h"
#include "collector/control/paths.h"
#include "collector/history.h"
#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define FRAMES_AROUND 60
#define MOST_STRETCH 600 /* frames from a file's first hitch to its last */
#define MOST_WAITING 64

/* Slow frames that share a file, by their numbers. */
typedef struct {
  uint64_t first;
  uint64_t last;
} Stretch;

static char path[PATH_MAX];
static double threshold_ns;
static uint32_t files_left; /* for stretches that have yet to begin */
static unsigned last_number;

static ZoeHistoryMark seen;
static bool has_mark;
static uint64_t mark_number; /* of the newest, which starts the frame of that number */
static int64_t mark_time;

static Stretch waiting[MOST_WAITING]; /* the first is being written, once it is begun */
static uint32_t waiting_count;
static bool is_begun;
static ZoeCaptureFile file;

bool
zoe_hitches_watch (const char *pattern, double milliseconds, uint32_t most_files)
{
  char expanded[PATH_MAX], folder[PATH_MAX];

  if (*pattern == '\0' || !(milliseconds > 0)) {
    zoe_say ("cannot save hitches: expected a file's name and a time above 0");
    return false;
  }
  if (!zoe_path_expand (pattern, expanded) ||
      access (zoe_path_get_folder (expanded, folder), W_OK | X_OK) != 0) {
    zoe_say ("cannot save hitches as %s: %s", pattern, zoe_platform_describe_error (errno));
    return false;
  }

  zoe_path_make_absolute (expanded, path);
  threshold_ns = milliseconds * 1e6;
  last_number = 0;
  has_mark &= files_left > 0 || waiting_count > 0;
  files_left = most_files;
  seen = zoe_arena->newest;
  return true;
}

static void
note_hitch (uint64_t frame)
{
  Stretch *latest = waiting_count > 0 ? &waiting[waiting_count - 1] : NULL;

  if (latest != NULL && frame <= latest->last + FRAMES_AROUND && frame <= latest->first + MOST_STRETCH) {
    latest->last = frame;
  } else if (files_left > 0 && waiting_count < MOST_WAITING) {
    waiting[waiting_count++] = (Stretch){ frame, frame };
    files_left--;
  }
}

static void
note_marks (const ZoeChunkHeader *header, ZoeBytes payload)
{
  uint64_t number = zoe_get_varint (&payload);

  for (ZoeFrameMark mark = { header->first }; zoe_frame_mark_get (&payload, &mark); number++) {
    if (has_mark && number == mark_number + 1 && (double) (mark.time - mark_time) > threshold_ns)
      note_hitch (mark_number);
    has_mark = true;
    mark_number = number;
    mark_time = mark.time;
  }
}

void
zoe_hitches_pump (void)
{
  if (files_left == 0 && waiting_count == 0)
    return;

  if (seen.sequence < zoe_arena->oldest.sequence)
    seen = zoe_arena->oldest;
  for (ZoeChunkHeader header; seen.sequence < zoe_arena->newest.sequence;) {
    const uint8_t *chunk = zoe_history_next (&seen, &header);

    if (header.kind == ZOE_CHUNK_FRAMES && header.track == 0)
      note_marks (&header, zoe_bytes (chunk + sizeof header, header.size));
  }
  zoe_capture_file_pump (&file);
}

/* It never replaces a file, so a restart loses none. */
static bool
begin_file (void)
{
  int number = -1;

  while (zoe_path_name_sibling (path, "hitch", ++last_number, file.path) &&
         (number = open (file.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0 && errno == EEXIST)
    continue;
  file.descriptor = zoe_descriptor_keep (number);
  if (!file.descriptor.is_open) {
    zoe_say ("cannot save a hitch as %s: %s", file.path, zoe_platform_describe_error (errno));
    return false;
  }
  return zoe_capture_file_begin (&file,
                                 zoe_retention_find_frames (mark_number - waiting[0].first + FRAMES_AROUND));
}

/* A file stays open for at least one more pass, in which quiet threads restate their open zones. */
bool
zoe_hitches_save (bool is_last)
{
  zoe_hitches_pump ();
  while (waiting_count > 0) {
    bool is_new = !is_begun;

    is_begun = true;
    if ((!is_new || begin_file ()) && zoe_capture_file_pump (&file)) {
      if (!is_last && (is_new || mark_number <= waiting[0].last + FRAMES_AROUND))
        return is_new;
      if (zoe_capture_file_end (&file, !is_last))
        zoe_say ("frame %llu was slow, and is saved in %s", (unsigned long long) waiting[0].first, file.path);
      zoe_descriptor_close (&file.descriptor);
    }
    is_begun = false;
    memmove (waiting, waiting + 1, --waiting_count * sizeof *waiting);
  }
  return false;
}

void
zoe_hitches_abandon (void)
{
  zoe_descriptor_close (&file.descriptor);
  files_left = waiting_count = 0;
  is_begun = false;
}
