#include "analysis/words.h"

#include <math.h>

static ZoeWord
format (const char *pattern, double value, const char *unit)
{
  ZoeWord word;

  g_ascii_formatd (word.text, G_ASCII_DTOSTR_BUF_SIZE, pattern, value);
  g_strlcat (word.text, unit, sizeof word.text);
  return word;
}

ZoeWord
zoe_word_number (double value)
{
  return format (fabs (value) >= 1000 && fabs (value) < 1e15 ? "%.0f" : "%.4g", value, "");
}

ZoeWord
zoe_word_time (double ns)
{
  return format ("%.3f", ns / 1e6, " ms");
}

ZoeWord
zoe_word_change (double ns)
{
  return format ("%+.3f", ns / 1e6, " ms");
}

char *
zoe_word_path (const char *thread, GStrv names)
{
  g_autofree char *zones = g_strjoinv (" > ", names);
  return g_strconcat (thread, *names != NULL && *thread != '\0' ? ": " : "", zones, NULL);
}
