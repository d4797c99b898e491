#include "io/flight/image.h"

#include "io/error.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/mman.h>

#define TRIES 20

/* The file is read and not mapped, since it may shrink. Whatever is missing stays zero. */
static gboolean
fetch (ZoeImage *image, int file, void *part, gsize size)
{
  off_t offset = (char *) part - (char *) image->arena;
  gssize count = 1;
  gsize done = 0;

  while (done < size && (count = TEMP_FAILURE_RETRY (
                             pread (file, (char *) part + done, size - done, offset + (off_t) done))) > 0)
    done += (gsize) count;
  image->is_cut |= done < size;
  return count >= 0;
}

#define FETCH(image, file, member) fetch (image, file, &(image)->arena->member, sizeof (image)->arena->member)

/* A running program keeps what a counter stands for until the counter has moved on. */
static gboolean
is_unchanged (const ZoeImage *image, int file, const uint64_t *counter)
{
  uint64_t now = *counter;
  return pread (file, &now, sizeof now, (const char *) counter - (const char *) image->arena) < 0 ||
         now == *counter;
}

static void
limit_counts (ZoeArena *arena)
{
  arena->slots_used = MIN (arena->slots_used, ZOE_MAX_SLOTS);
  arena->sites_size = MIN (arena->sites_size, ZOE_SITES_SIZE);
}

static gboolean
fetch_checkpoint (ZoeImage *image, int file)
{
  ZoeArena *arena = image->arena;

  if (!FETCH (image, file, checkpoint_count))
    return FALSE;

  ZoeCheckpoint *checkpoint = &arena->checkpoints[arena->checkpoint_count % 2];
  return fetch (image, file, checkpoint, offsetof (ZoeCheckpoint, state)) &&
         fetch (image, file, checkpoint->state, MIN (checkpoint->size, sizeof checkpoint->state));
}

/* Cursors before the words that they cover, and those before the anchors that time them. */
static gboolean
fetch_buffers (ZoeImage *image, int file)
{
  ZoeArena *arena = image->arena;

  if (!FETCH (image, file, slots_used))
    return FALSE;
  limit_counts (arena);
  if (!fetch (image, file, arena->slots, arena->slots_used * sizeof (ZoeSlot)))
    return FALSE;
  for (ZoeSlot *slot = arena->slots; slot < arena->slots + arena->slots_used && image->is_running; slot++)
    if (!fetch (image, file, slot->spares, sizeof slot->spares))
      return FALSE;
  return FETCH (image, file, pool) && FETCH (image, file, anchor_count) && FETCH (image, file, anchors);
}

static gboolean
fetch_pass (ZoeImage *image, int file)
{
  image->has_moved_on = TRUE;
  for (int i = 0; i < 2 * TRIES; i++) {
    if (!fetch_checkpoint (image, file) || (i < TRIES && !fetch_buffers (image, file)))
      return FALSE;
    if (is_unchanged (image, file, &image->arena->checkpoint_count)) {
      image->has_moved_on = i >= TRIES;
      break;
    }
  }
  return TRUE;
}

static gboolean
fetch_facts (ZoeImage *image, int file)
{
  for (int i = 0; i < TRIES && (i == 0 || !is_unchanged (image, file, &image->arena->facts_version)); i++)
    if (!FETCH (image, file, facts_version) || !FETCH (image, file, facts[image->arena->facts_version % 2]))
      return FALSE;
  return TRUE;
}

/* Where the history starts is read after it, to leave out whatever was overwritten meanwhile. */
static gboolean
fetch_history (ZoeImage *image, int file)
{
  ZoeArena *arena = image->arena;

  if (!fetch (image, file, arena->history,
              MIN (zoe_image_get_checkpoint (image)->newest.position, ZOE_HISTORY_SIZE)) ||
      !FETCH (image, file, oldest) || !FETCH (image, file, evicted_until) || !FETCH (image, file, sites_size))
    return FALSE;
  limit_counts (arena);
  return fetch (image, file, arena->sites, arena->sites_size);
}

static gboolean
load_file (ZoeImage *image, const char *path, GError **error)
{
  int file = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  if (file < 0)
    return zoe_fail_with_errno (error, "open", path);

  image->is_running = flock (file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  flock (file, LOCK_UN);

  gboolean is_read = (fetch (image, file, image->arena, offsetof (ZoeArena, facts)) &&
                      fetch_pass (image, file) && fetch_facts (image, file) && fetch_history (image, file)) ||
                     zoe_fail_with_errno (error, "read", path);
  g_close (file, NULL);
  return is_read;
}

static gboolean
load_stream (ZoeImage *image, ZoeSource *source, GCancellable *cancellable, GError **error)
{
  ZoeArena *arena = image->arena;
  gssize head = zoe_source_read (source, arena, offsetof (ZoeArena, sites), cancellable, error);

  limit_counts (arena);
  gssize sites =
      head < 0 ? -1 : zoe_source_read (source, arena->sites, arena->sites_size, cancellable, error);
  image->is_cut = head < (gssize) offsetof (ZoeArena, sites) || sites < arena->sites_size;
  return sites >= 0;
}

gboolean
zoe_image_load (ZoeImage *image, ZoeSource *source, const char *path, GCancellable *cancellable,
                GError **error)
{
  void *memory =
      mmap (NULL, ZOE_ARENA_SPAN, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

  if (memory == MAP_FAILED)
    return zoe_fail_with_errno (error, "read", path);
  image->arena = memory;
  return zoe_source_is_plain_file (source) ? load_file (image, path, error)
                                           : load_stream (image, source, cancellable, error);
}

void
zoe_image_clear (ZoeImage *image)
{
  if (image->arena != NULL)
    munmap (g_steal_pointer (&image->arena), ZOE_ARENA_SPAN);
}
