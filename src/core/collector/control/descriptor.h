/* The collector's files and sockets. Programs close descriptors that they did not open and reuse the
 * numbers, so the service thread opens its own in a table that no other thread shares. Where the system
 * refuses that, they are kept at high numbers and checked before each use. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
  bool is_open;
  int number;
  dev_t device;
  ino_t inode;
} ZoeDescriptor;

/* The service thread calls this before it opens anything. */
void zoe_descriptors_make_private (void);

/* A forked child has no copy of a private table, so there the numbers may be the program's. */
void zoe_descriptors_note_fork (void);

/* Takes over a number that was just opened. Given -1, it is not open and errno is left alone. */
ZoeDescriptor zoe_descriptor_keep (int number);

/* The number, or -1 if it is no longer ours, so that the call it goes to fails with EBADF. */
int zoe_descriptor_use (const ZoeDescriptor *descriptor);
void zoe_descriptor_close (ZoeDescriptor *descriptor);

/* Notes which file a number stands for, and tells whether it still does. */
ZoeDescriptor zoe_descriptor_identify (int number);
bool zoe_descriptor_is_unchanged (const ZoeDescriptor *descriptor);

/* Closes a number that is not kept, leaves errno alone, and returns -1. */
int zoe_fail_closing (int file);
