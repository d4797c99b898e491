/* The commands, and what they share. Each takes the arguments from its own name on. */
#pragma once

#include "io/session.h"

#define EXIT_ERROR 2

int run_record (char **arguments);
int run_export (char **arguments);
int run_explain (char **arguments);
int run_compare (char **arguments);
int run_check (char **arguments);

void say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void say_notices (GStrv notices);

/* Both say what went wrong, and return EXIT_ERROR. */
int fail (const char *format, ...) G_GNUC_PRINTF (1, 2);
int fail_with (const GError *error);

/* Returns the arguments that are not options, or NULL after saying why. */
GStrv parse_options (char **arguments, const char *usage, const char *summary, const GOptionEntry *entries);

/* `other` may be NULL. */
gboolean is_same_file (const char *path, const char *other);

/* To the file, or to standard output if that is NULL. Returns the exit status. */
int deliver (const char *text, const char *path);
