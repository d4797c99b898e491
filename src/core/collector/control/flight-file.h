/* A flight file on disk: its name, its room, and the files of earlier runs. What fails here sets errno. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* Returns an empty file that is locked and private, or -1. An earlier run's is renamed, and the oldest of
 * those are deleted. That of a running program or of the parent is left alone, and the pid is added to the
 * name. It fails with EEXIST where the name is that of some other kind of file. */
int zoe_flight_file_create (const char *pattern, bool is_parents, char path[PATH_MAX]);

/* Sees that writing to that much of it cannot fail for want of room. */
bool zoe_flight_file_allocate (int file, size_t size);
