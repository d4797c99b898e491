#include "collector/control/flight-file.h"

#include "collector/arena.h"
#include "collector/background.h"
#include "collector/control/descriptor.h"
#include "collector/control/paths.h"
#include "collector/encoding/array.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLAIM_TRIES 4
#define OLD "old"
#define OPEN_FLAGS (O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)

/* They are counted apart, so that no number of clean runs or of children pushes out a program's crash. */
typedef enum {
  CRASHED,
  CRASHED_CHILD,
  CLEAN,
  CLEAN_CHILD,
  N_SORTS
} Sort;

typedef struct {
  struct timespec written;
  Sort sort;
  char name[NAME_MAX + 1];
} Earlier;

static bool
read_label (int file, ZoeArenaLabel *label)
{
  return pread (file, label, sizeof *label, 0) == sizeof *label &&
         memcmp (label->magic, ZOE_ARENA_MAGIC, sizeof label->magic) == 0;
}

/* These two return where the name goes on, or NULL. */

static const char *
skip_number (const char *name, const char *before)
{
  size_t length = strlen (before),
         digits = strncmp (name, before, length) == 0 ? strspn (name + length, "0123456789") : 0;
  return digits > 0 ? name + length + digits : NULL;
}

static const char *
skip_stem (const char *name, const char *pattern, const char *end)
{
  for (; pattern < end && name != NULL; pattern++) {
    bool is_pid = pattern[0] == '%' && pattern[1] == 'p';

    name = is_pid ? skip_number (name, "") : *name == *pattern ? name + 1 : NULL;
    pattern += is_pid;
  }
  return name;
}

/* Whether some run with this pattern could have left a file of that name. Raises `last_old` to its number. */
static bool
is_of_family (const char *name, const char *pattern, unsigned *last_old)
{
  const char *extension = pattern + zoe_path_measure_stem (pattern), *after;

  if ((name = skip_stem (name, pattern, extension)) == NULL)
    return false;
  if ((after = skip_number (name, ".")) != NULL)
    name = after;
  if ((after = skip_number (name, "." OLD)) != NULL) {
    unsigned long number = strtoul (name + strlen ("." OLD), NULL, 10);

    *last_old = number > *last_old && number < INT_MAX ? (unsigned) number : *last_old;
    name = after;
  }
  return strcmp (name, extension) == 0;
}

static void
note_if_abandoned (int folder, const char *name, ZoeArray *found)
{
  int file = openat (folder, name, O_RDONLY | OPEN_FLAGS);
  ZoeArenaLabel label;
  struct stat status;

  if (file < 0)
    return;
  if (fstat (file, &status) == 0 && status.st_uid == geteuid () && read_label (file, &label) &&
      label.inode == status.st_ino && flock (file, LOCK_SH | LOCK_NB) == 0) {
    Earlier earlier = { status.st_mtim, (label.has_ended ? CLEAN : CRASHED) + (label.is_forked != 0) };

    memcpy (earlier.name, name, strlen (name));
    zoe_array_append (found, &earlier, 1, sizeof earlier);
  }
  close (file);
}

static int
compare_newest_first (const void *a, const void *b)
{
  const struct timespec *left = &((const Earlier *) a)->written, *right = &((const Earlier *) b)->written;
  return left->tv_sec != right->tv_sec ? ZOE_COMPARE (right->tv_sec, left->tv_sec)
                                       : ZOE_COMPARE (right->tv_nsec, left->tv_nsec);
}

static const char *
get_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash != NULL ? slash + 1 : path;
}

/* But never the one at `path`. Returns the highest number that an old file had. */
static unsigned
delete_oldest (const char *pattern, const char *path)
{
  unsigned last_old = 0,
           room[N_SORTS] = { [CRASHED] = 4, [CRASHED_CHILD] = 8, [CLEAN] = 2, [CLEAN_CHILD] = 2 };
  char folder_path[PATH_MAX];
  ZoeArray found = { 0 };

  DIR *folder = opendir (zoe_path_get_folder (path, folder_path));
  if (folder == NULL)
    return 0;

  for (const struct dirent *entry; (entry = readdir (folder)) != NULL;)
    if (is_of_family (entry->d_name, get_name (pattern), &last_old))
      note_if_abandoned (dirfd (folder), entry->d_name, &found);
  zoe_array_sort (&found, sizeof (Earlier), compare_newest_first);

  const Earlier *earlier = found.items;
  for (uint32_t i = 0; i < found.count; i++)
    if (room[earlier[i].sort] > 0)
      room[earlier[i].sort]--;
    else if (strcmp (earlier[i].name, get_name (path)) != 0)
      unlinkat (dirfd (folder), earlier[i].name, 0);
  zoe_array_clear (&found);
  closedir (folder);
  return last_old;
}

static bool
put_aside (const char *path, unsigned number)
{
  char old[PATH_MAX];

  while (zoe_path_name_sibling (path, OLD, number++, old))
    if (access (old, F_OK) != 0)
      return rename (path, old) == 0;
  return false;
}

/* The file is one that this process has locked. */
static bool
clear_name (int file, const struct stat *status, const char *path, unsigned old_number)
{
  ZoeArenaLabel label;

  if (S_ISREG (status->st_mode) && status->st_size == 0)
    return unlink (path) == 0;
  if (S_ISREG (status->st_mode) && read_label (file, &label))
    return put_aside (path, old_number);
  errno = EEXIST;
  return false;
}

/* Only a file made here is used, since another user may have any other open. Fails with EWOULDBLOCK if
 * another program is recording there. */
static int
claim (const char *path, unsigned old_number)
{
  for (int i = 0; i < CLAIM_TRIES; i++) {
    int file = open (path, O_RDWR | O_CREAT | O_EXCL | OPEN_FLAGS, 0600);
    bool is_new = file >= 0;
    struct stat opened, named;

    if (!is_new && (errno != EEXIST || ((file = open (path, O_RDONLY | OPEN_FLAGS)) < 0 && errno != ENOENT)))
      return -1;
    if (file < 0)
      continue;
    if ((flock (file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat (file, &opened) != 0)
      return zoe_fail_closing (file);

    bool is_still_named = stat (path, &named) == 0 && named.st_ino == opened.st_ino;
    if (is_still_named && is_new)
      return file;
    if (is_still_named && !clear_name (file, &opened, path, old_number))
      return zoe_fail_closing (file);
    close (file);
  }
  errno = EWOULDBLOCK;
  return -1;
}

int
zoe_flight_file_create (const char *pattern, bool is_parents, char path[PATH_MAX])
{
  char taken[PATH_MAX];

  if (!zoe_path_expand (pattern, path))
    return -1;

  unsigned old_number = delete_oldest (pattern, path) + 1;
  if (!is_parents || strstr (pattern, "%p") != NULL) {
    int file = claim (path, old_number);
    if (file >= 0 || errno != EWOULDBLOCK)
      return file;
  }

  memcpy (taken, path, strlen (path) + 1);
  if (!zoe_path_name_sibling (taken, "", (unsigned) getpid (), path))
    return -1;
  zoe_say ("%s is taken by another program, so this one's flight file is %s", taken, path);
  return claim (path, old_number);
}

bool
zoe_flight_file_allocate (int file, size_t size)
{
  struct rlimit limit;

  /* Going past that limit would raise SIGXFSZ. */
  if (getrlimit (RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
    errno = EFBIG;
  else
    while ((errno = posix_fallocate (file, 0, (off_t) size)) == EINTR)
      continue;
  return errno == 0;
}
