#include "collector/control/output-file.h"

#include "collector/background.h"
#include "collector/control/descriptor.h"
#include "collector/control/paths.h"
#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define FAMILY_SUFFIX ".family"
#define INHERITANCE "ZOETROPE_OUTPUT_TAKEN"

static bool is_inherited;

void
zoe_output_file_note_inheritance (const char *pattern)
{
  const char *taken = zoe_platform_getenv (INHERITANCE);

  is_inherited = taken != NULL && strcmp (taken, pattern) == 0;
  zoe_platform_setenv (INHERITANCE, pattern);
}

/* Tells `record` that someone may yet connect, as a daemon does at its first event. */
static void
join_family (const char *socket_path)
{
  char path[PATH_MAX];

  if (zoe_path_fits (snprintf (path, sizeof path, "%s" FAMILY_SUFFIX, socket_path), sizeof path))
    zoe_platform_hold_for_life (path);
}

static int
connect_to (const char *path)
{
  struct sockaddr_un address = { .sun_family = AF_UNIX };
  if (!zoe_path_fits (snprintf (address.sun_path, sizeof address.sun_path, "%s", path),
                      sizeof address.sun_path))
    return -1;

  int stream = socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (stream >= 0 && connect (stream, (struct sockaddr *) &address, sizeof address) != 0)
    return zoe_fail_closing (stream);
  if (stream >= 0)
    join_family (path);
  return stream;
}

/* These two fail with EWOULDBLOCK if another program is recording there. */
static int
claim_pipe (const char *path)
{
  int pipe = open (path, O_WRONLY | O_CLOEXEC);

  if (pipe >= 0 && flock (pipe, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return zoe_fail_closing (pipe);
  return pipe;
}

static int
claim_file (const char *path)
{
  int old = open (path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  struct stat opened, named;
  char real[PATH_MAX], fresh[PATH_MAX];

  if (old < 0)
    return -1;
  if ((flock (old, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat (old, &opened) != 0 ||
      realpath (path, real) == NULL || stat (real, &named) != 0)
    return zoe_fail_closing (old);
  if (opened.st_ino != named.st_ino) {
    errno = EWOULDBLOCK;
    return zoe_fail_closing (old);
  }
  if (opened.st_size == 0)
    return old;

  /* Replace it and do not truncate it, since the app may have the earlier capture open. */
  int file = zoe_path_fits (snprintf (fresh, sizeof fresh, "%s.XXXXXX", real), sizeof fresh)
                 ? mkostemp (fresh, O_CLOEXEC)
                 : -1;
  if (file < 0)
    return zoe_fail_closing (old);
  fchmod (file, opened.st_mode & 0777);
  flock (file, LOCK_EX | LOCK_NB);
  if (rename (fresh, real) != 0) {
    unlink (fresh);
    file = zoe_fail_closing (file);
  }
  zoe_fail_closing (old);
  return file;
}

int
zoe_output_file_open_part (const char *first, unsigned number, char path[PATH_MAX])
{
  return zoe_path_name_sibling (first, "part", number, path) ? claim_file (path) : -1;
}

int
zoe_output_file_open (const char *pattern, bool is_parents, char path[PATH_MAX])
{
  struct stat status;

  if (!zoe_path_expand (pattern, path))
    return -1;
  if (stat (path, &status) != 0)
    status = (struct stat){ .st_mode = S_IFREG };
  if (!S_ISREG (status.st_mode) && !S_ISFIFO (status.st_mode))
    return S_ISSOCK (status.st_mode) ? connect_to (path) : open (path, O_WRONLY | O_CLOEXEC);

  if (is_parents ? strstr (pattern, "%p") != NULL : !is_inherited || status.st_size == 0) {
    int file = S_ISFIFO (status.st_mode) ? claim_pipe (path) : claim_file (path);
    if (file >= 0 || errno != EWOULDBLOCK)
      return file;
  }

  char taken[PATH_MAX];
  memcpy (taken, path, strlen (path) + 1);
  if (!zoe_path_name_sibling (taken, "", (unsigned) getpid (), path))
    return -1;
  zoe_say ("%s is taken by another program, so this one records to %s", taken, path);
  return claim_file (path);
}
