#pragma once

#include <limits.h>
#include <stdbool.h>

/* Called at load with ZOETROPE_OUTPUT. A lock protects a capture only while its program lives, so this leaves
 * a note in the environment for descendants that start later than that. */
void zoe_output_file_note_inheritance (const char *pattern);

/* Opens what ZOETROPE_OUTPUT names: a file, a pipe or a Unix socket. Returns -1 and sets errno on failure.
 * The file of a running program or of an ancestor is left alone, and the pid is added to the name.
 * `is_parents` says that the process which forked this one used the same pattern. */
int zoe_output_file_open (const char *pattern, bool is_parents, char path[PATH_MAX]);

/* Likewise for a later part of a rotated file: run.zoe goes on in run.part2.zoe. */
int zoe_output_file_open_part (const char *first, unsigned number, char path[PATH_MAX]);
