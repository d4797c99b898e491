/* The names of the files that a program records to. What fails here sets errno. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* Takes what snprintf() returned. */
bool zoe_path_fits (int length, size_t size);

/* For use later on, when the program may have changed its folder. */
void zoe_path_make_absolute (const char *path, char absolute[PATH_MAX]);

/* Puts the pid for each `%p`. */
bool zoe_path_expand (const char *pattern, char path[PATH_MAX]);

/* Its length without ".zoe". */
size_t zoe_path_measure_stem (const char *path);

/* Puts a dot, a word and a number after the stem. */
bool zoe_path_name_sibling (const char *original, const char *word, unsigned number, char path[PATH_MAX]);

/* Returns `folder`. */
const char *zoe_path_get_folder (const char *path, char folder[PATH_MAX]);
