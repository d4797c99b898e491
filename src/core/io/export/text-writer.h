/* Text on its way to a file or into memory. A writer asks for room, puts text there with the calls below,
 * each of which returns where it ended, and stores that end in `at`. printf would take most of an export's
 * time. */
#pragma once

#include "io/output.h"

#define ZOE_NUMBER_ROOM 32 /* for any number */

typedef struct {
  const char *text;
  gsize length;
} ZoeFragment;

typedef struct {
  char *at;
  char *start;
  char *end;
  ZoeOutput *output; /* NULL keeps it all in memory */
  GConverter *gzip;  /* or NULL */
  GError **error;    /* once this is set, text is thrown away */
} ZoeTextWriter;

void zoe_text_writer_open (ZoeTextWriter *writer, const char *path, gboolean gzip, GError **error);

/* Commits the file unless there was an error, and frees the writer. Returns the text, if it had no file. */
char *zoe_text_writer_close (ZoeTextWriter *writer, gsize *length);

void zoe_text_writer_make_room (ZoeTextWriter *writer, gsize size);

static inline char *
zoe_text_room (ZoeTextWriter *writer, gsize size)
{
  if (G_UNLIKELY ((gsize) (writer->end - writer->at) < size))
    zoe_text_writer_make_room (writer, size);
  return writer->at;
}

static inline char *
zoe_put_text (char *out, const char *text)
{
  return mempcpy (out, text, strlen (text));
}

static inline char *
zoe_put_fragment (char *out, ZoeFragment fragment)
{
  return mempcpy (out, fragment.text, fragment.length);
}

static inline void
zoe_text_add (ZoeTextWriter *writer, const char *text)
{
  writer->at = zoe_put_text (zoe_text_room (writer, strlen (text)), text);
}

/* "000" to "999". They are copied four bytes at a time, and what follows overwrites the rest. */
extern const char zoe_digit_triples[3004];

static inline char *
zoe_put_triple (char *out, guint64 value, gsize skipped)
{
  return (char *) mempcpy (out, zoe_digit_triples + 3 * value + skipped, 4) - 1 - skipped;
}

char *zoe_put_thousands (char *out, guint64 value);

static inline char *
zoe_put_natural (char *out, guint64 value)
{
  return value < 1000 ? zoe_put_triple (out, value, (gsize) (value < 100) + (value < 10))
                      : zoe_put_thousands (out, value);
}

static inline char *
zoe_put_integer (char *out, gint64 value)
{
  *out = '-';
  return value < 0 ? zoe_put_natural (out + 1, -(guint64) value) : zoe_put_natural (out, (guint64) value);
}

static inline char *
zoe_put_thousandths (char *out, guint64 value)
{
  out = zoe_put_natural (out, value / 1000);
  *out = '.';
  return zoe_put_triple (out + 1, value % 1000, 0);
}
