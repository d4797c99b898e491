#include "collector/control/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool
zoe_path_fits (int length, size_t size)
{
  if (length >= 0 && (size_t) length < size)
    return true;
  errno = ENAMETOOLONG;
  return false;
}

void
zoe_path_make_absolute (const char *path, char absolute[PATH_MAX])
{
  size_t used = *path != '/' && getcwd (absolute, PATH_MAX) != NULL ? strlen (absolute) : 0;
  (void) snprintf (absolute + used, PATH_MAX - used, "%s%s", used > 0 ? "/" : "", path);
}

bool
zoe_path_expand (const char *pattern, char path[PATH_MAX])
{
  size_t used = 0;

  for (*path = '\0'; *pattern != '\0'; pattern++) {
    bool is_pid = pattern[0] == '%' && pattern[1] == 'p';
    int length = is_pid ? snprintf (path + used, PATH_MAX - used, "%d", getpid ())
                        : snprintf (path + used, PATH_MAX - used, "%c", *pattern);
    if (!zoe_path_fits (length, PATH_MAX - used))
      return false;
    used += (size_t) length;
    pattern += is_pid;
  }
  return true;
}

size_t
zoe_path_measure_stem (const char *path)
{
  size_t length = strlen (path);
  return length > 4 && strcmp (path + length - 4, ".zoe") == 0 ? length - 4 : length;
}

bool
zoe_path_name_sibling (const char *original, const char *word, unsigned number, char path[PATH_MAX])
{
  int stem = (int) zoe_path_measure_stem (original);

  return zoe_path_fits (
      snprintf (path, PATH_MAX, "%.*s.%s%u%s", stem, original, word, number, original + stem), PATH_MAX);
}

const char *
zoe_path_get_folder (const char *path, char folder[PATH_MAX])
{
  const char *slash = strrchr (path, '/');

  (void) snprintf (folder, PATH_MAX, "%.*s.", slash != NULL ? (int) (slash - path) + 1 : 0, path);
  return folder;
}
