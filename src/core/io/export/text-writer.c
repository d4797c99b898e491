#include "io/export/text-writer.h"

#define BUFFER_SIZE ((gsize) 256 << 10)
#define GZIP_LEVEL 1 /* the default takes three times as long */

/* clang-format off */
#define TEN(p) p "0" p "1" p "2" p "3" p "4" p "5" p "6" p "7" p "8" p "9"
#define HUNDRED(p) TEN (p "0") TEN (p "1") TEN (p "2") TEN (p "3") TEN (p "4") \
                   TEN (p "5") TEN (p "6") TEN (p "7") TEN (p "8") TEN (p "9")
const char zoe_digit_triples[3004] = HUNDRED ("0") HUNDRED ("1") HUNDRED ("2") HUNDRED ("3") HUNDRED ("4")
                                     HUNDRED ("5") HUNDRED ("6") HUNDRED ("7") HUNDRED ("8") HUNDRED ("9");
/* clang-format on */

char *
zoe_put_thousands (char *out, guint64 value)
{
  return zoe_put_triple (zoe_put_natural (out, value / 1000), value % 1000, 0);
}

void
zoe_text_writer_open (ZoeTextWriter *writer, const char *path, gboolean gzip, GError **error)
{
  char *buffer = g_malloc (BUFFER_SIZE);

  *writer = (ZoeTextWriter){
    buffer,
    buffer,
    buffer + BUFFER_SIZE,
    path != NULL ? zoe_output_create (path, error) : NULL,
    gzip ? G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, GZIP_LEVEL)) : NULL,
    error,
  };
}

static void
write_compressed (ZoeTextWriter *writer, gboolean is_last)
{
  GConverterResult result = G_CONVERTER_CONVERTED;
  char packed[32 << 10];
  gsize read, written;

  for (const char *from = writer->start; is_last ? result != G_CONVERTER_FINISHED : from < writer->at;
       from += read) {
    result = g_converter_convert (writer->gzip, from, (gsize) (writer->at - from), packed, sizeof packed,
                                  is_last ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &read, &written,
                                  writer->error);
    if (result == G_CONVERTER_ERROR || !zoe_output_write (writer->output, packed, written, writer->error))
      return;
  }
}

static void
flush (ZoeTextWriter *writer, gboolean is_last)
{
  if (*writer->error == NULL && writer->gzip != NULL)
    write_compressed (writer, is_last);
  else if (*writer->error == NULL)
    zoe_output_write (writer->output, writer->start, (gsize) (writer->at - writer->start), writer->error);
  writer->at = writer->start;
}

void
zoe_text_writer_make_room (ZoeTextWriter *writer, gsize size)
{
  if (writer->output != NULL || *writer->error != NULL)
    flush (writer, FALSE);

  gsize used = (gsize) (writer->at - writer->start);
  if ((gsize) (writer->end - writer->at) < size) {
    writer->start = g_realloc (writer->start, 2 * used + size);
    writer->at = writer->start + used;
    writer->end = writer->at + used + size;
  }
}

char *
zoe_text_writer_close (ZoeTextWriter *writer, gsize *length)
{
  if (writer->output == NULL && *writer->error == NULL) {
    *zoe_text_room (writer, 1) = '\0';
    if (length != NULL)
      *length = (gsize) (writer->at - writer->start);
    return writer->start;
  }

  flush (writer, TRUE);
  if (*writer->error == NULL)
    zoe_output_commit (writer->output, writer->error);
  g_clear_pointer (&writer->output, zoe_output_free);
  g_clear_object (&writer->gzip);
  g_free (writer->start);
  return NULL;
}
