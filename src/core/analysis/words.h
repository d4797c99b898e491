/* Figures and paths as they read in a sentence, whatever the locale. */
#pragma once

#include <glib.h>

typedef struct {
  char text[G_ASCII_DTOSTR_BUF_SIZE + 8];
} ZoeWord;

ZoeWord zoe_word_number (double value);

/* In milliseconds, so that a column of them compares at a glance. The second always has a sign. */
ZoeWord zoe_word_time (double ns);
ZoeWord zoe_word_change (double ns);

/* As "Main: Update > Physics". */
char *zoe_word_path (const char *thread, GStrv names);
