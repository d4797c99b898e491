#include "collector/control/descriptor.h"

#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define HIGH_NUMBER 512 /* open() gives the lowest that is free, so a program seldom gets this far */

static enum {
  SHARED,
  PRIVATE,
  LEFT_IN_PARENT
} table;

void
zoe_descriptors_make_private (void)
{
  table = zoe_platform_unshare_descriptors () ? PRIVATE : SHARED;
}

void
zoe_descriptors_note_fork (void)
{
  if (table == PRIVATE)
    table = LEFT_IN_PARENT;
}

ZoeDescriptor
zoe_descriptor_identify (int number)
{
  struct stat status;

  if (number < 0 || fstat (number, &status) != 0)
    return (ZoeDescriptor){ 0 };
  return (ZoeDescriptor){ true, number, status.st_dev, status.st_ino };
}

bool
zoe_descriptor_is_unchanged (const ZoeDescriptor *descriptor)
{
  ZoeDescriptor now = zoe_descriptor_identify (descriptor->is_open ? descriptor->number : -1);
  return now.is_open && now.device == descriptor->device && now.inode == descriptor->inode;
}

ZoeDescriptor
zoe_descriptor_keep (int number)
{
  int high = number < 0 ? -1 : fcntl (number, F_DUPFD_CLOEXEC, HIGH_NUMBER);

  if (high >= 0)
    close (number);
  return zoe_descriptor_identify (high >= 0 ? high : number);
}

int
zoe_descriptor_use (const ZoeDescriptor *descriptor)
{
  bool is_ours =
      table == SHARED ? zoe_descriptor_is_unchanged (descriptor) : table == PRIVATE && descriptor->is_open;
  return is_ours ? descriptor->number : -1;
}

void
zoe_descriptor_close (ZoeDescriptor *descriptor)
{
  int number = zoe_descriptor_use (descriptor);

  if (number >= 0)
    close (number);
  descriptor->is_open = false;
}

int
zoe_fail_closing (int file)
{
  int cause = errno;
  close (file);
  errno = cause;
  return -1;
}
