/* The options that `compare` and `check` share: what to leave out, and where their results go. */
#pragma once

#include "analysis/verdicts.h"
#include "cli/input.h"
#include "cli/range.h"

#define EXIT_FAILED_CHECK 1

/* It starts as zeros. */
typedef struct {
  Range range;
  gint64 skip;
  gboolean json;
  char *markdown;
  char *junit;
} Verdicts;

/* As parse_input_options(), with these options too. */
GStrv verdicts_parse (Verdicts *verdicts, char **arguments, const char *usage, const char *summary,
                      const GOptionEntry *entries);

/* Loads one capture, and sets the scope for it. FALSE after saying why. */
gboolean verdicts_open (Verdicts *verdicts, Input *input, GStrv paths);

/* Writes every form that was asked for, and returns the exit status. */
typedef char *(*VerdictsPrint) (gconstpointer result, ZoeVerdictStyle style);
int verdicts_deliver (const Verdicts *verdicts, VerdictsPrint print, gconstpointer result, GStrv notices,
                      gboolean has_failed);
void verdicts_clear (Verdicts *verdicts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Verdicts, verdicts_clear)
