#pragma once

#include <limits.h>

/* Opens what ZOETROPE_OUTPUT names: a file, a pipe or a Unix socket. Returns -1 and sets errno on failure.
 * A file that a running program is recording to is left alone, and the pid is added to the name. */
int zoe_output_file_open (const char *pattern, char path[PATH_MAX]);
