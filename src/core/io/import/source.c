#include "io/import/source.h"

#include "io/codec.h"
#include "io/error.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gstdio.h>

#define HEAD_SIZE 512
#define EXPANSION_GRACE (1U << 20) /* a smaller gzip may expand as far as one of this size */
#define PACKED_SIZE ((gsize) 64 << 10)

struct _ZoeSource {
  char *name;
  GInputStream *stream;
  struct stat status;
  gboolean is_standard_input;
  guint64 consumed;

  guint8 head[HEAD_SIZE];
  gsize head_size;
  gsize head_used;

  GConverter *inflater; /* NULL unless it is gzipped */
  guint64 inflated;
  guint8 *packed;
  gsize packed_start;
  gsize packed_end;
  gboolean is_between_members;
  gboolean has_ended;
  gboolean is_broken;
};

static gssize
read_stored (ZoeSource *source, guint8 *buffer, gsize size, GCancellable *cancellable, GError **error)
{
  gsize count;

  if (!g_input_stream_read_all (source->stream, buffer, size, &count, cancellable, error)) {
    g_prefix_error (error, "Cannot read “%s”: ", source->name);
    return -1;
  }
  source->consumed += count;
  source->has_ended = count == 0;
  return (gssize) count;
}

/* GIO's converter stream would stop after one member, and lose what precedes a cut. */
static gssize
read_inflated (ZoeSource *source, guint8 *buffer, gsize size, GCancellable *cancellable, GError **error)
{
  gsize done = 0;

  while (done < size && !source->is_broken) {
    if (source->packed_start == source->packed_end && !source->has_ended) {
      gssize count = read_stored (source, source->packed, PACKED_SIZE, cancellable, error);
      if (count < 0)
        return -1;
      source->packed_start = 0;
      source->packed_end = (gsize) count;
    }
    if (source->is_between_members && source->has_ended)
      break;
    if (source->is_between_members && source->packed[source->packed_start] == 0) {
      source->packed_start++; /* padding */
      continue;
    }

    gsize taken = 0, given = 0;
    GConverterResult result = g_converter_convert (source->inflater, source->packed + source->packed_start,
                                                   source->packed_end - source->packed_start, buffer + done,
                                                   size - done, G_CONVERTER_NO_FLAGS, &taken, &given, NULL);

    source->packed_start += taken;
    done += given;
    source->is_broken = result == G_CONVERTER_ERROR;
    source->is_between_members = result == G_CONVERTER_FINISHED;
    if (source->is_between_members)
      g_converter_reset (source->inflater);
  }

  source->inflated += done;
  if (source->inflated / ZOE_MAX_EXPANSION <= source->consumed + EXPANSION_GRACE)
    return (gssize) done;
  g_set_error (error, ZOE_ERROR, ZOE_ERROR_LIMIT,
               "Cannot read “%s”: its gzip expands more than %d times. If you trust it, unzip it first.",
               source->name, ZOE_MAX_EXPANSION);
  return -1;
}

gssize
zoe_source_read (ZoeSource *source, gpointer buffer, gsize size, GCancellable *cancellable, GError **error)
{
  gsize first = MIN (size, source->head_size - source->head_used);

  memcpy (buffer, source->head + source->head_used, first);
  source->head_used += first;
  if (first == size || (source->has_ended && source->inflater == NULL))
    return (gssize) first;

  gssize rest = (source->inflater != NULL ? read_inflated : read_stored) (source, (guint8 *) buffer + first,
                                                                          size - first, cancellable, error);
  return rest < 0 ? -1 : (gssize) first + rest;
}

static gboolean
read_head (ZoeSource *source, GCancellable *cancellable, GError **error)
{
  gssize count = read_stored (source, source->head, HEAD_SIZE, cancellable, error);

  if (count >= 2 && source->head[0] == 0x1f && source->head[1] == 0x8b) {
    source->inflater = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    source->packed_end = (gsize) count;
    source->packed = memcpy (g_malloc (PACKED_SIZE), source->head, source->packed_end);
    count = read_inflated (source, source->head, HEAD_SIZE, cancellable, error);
  }
  source->head_size = (gsize) MAX (count, 0);
  return count >= 0;
}

ZoeSource *
zoe_source_open (const char *path, GCancellable *cancellable, GError **error)
{
  gboolean is_standard_input = g_str_equal (path, "-");
  /* Opening a named pipe would otherwise wait, where it cannot be cancelled. */
  int descriptor = is_standard_input ? STDIN_FILENO : g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);

  if (descriptor < 0) {
    zoe_fail_with_errno (error, "open", path);
    return NULL;
  }

  g_autoptr (ZoeSource) source = g_new0 (ZoeSource, 1);
  source->name = is_standard_input ? g_strdup ("standard input") : g_filename_display_name (path);
  source->stream = g_unix_input_stream_new (descriptor, !is_standard_input);
  source->is_standard_input = is_standard_input;
  if (fstat (descriptor, &source->status) == 0 && S_ISDIR (source->status.st_mode)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, "Cannot open “%s”: it is a directory",
                 source->name);
    return NULL;
  }
  return read_head (source, cancellable, error) ? g_steal_pointer (&source) : NULL;
}

void
zoe_source_free (ZoeSource *source)
{
  g_clear_object (&source->inflater);
  g_object_unref (source->stream);
  g_free (source->packed);
  g_free (source->name);
  g_free (source);
}

const char *
zoe_source_get_name (const ZoeSource *source)
{
  return source->name;
}

const struct stat *
zoe_source_get_status (const ZoeSource *source)
{
  return &source->status;
}

gboolean
zoe_source_is_plain_file (const ZoeSource *source)
{
  return S_ISREG (source->status.st_mode) && !source->is_standard_input && source->inflater == NULL;
}

const guint8 *
zoe_source_peek (const ZoeSource *source, gsize *size)
{
  *size = source->head_size;
  return source->head;
}

gboolean
zoe_source_is_broken (const ZoeSource *source)
{
  return source->is_broken;
}

double
zoe_source_get_progress (const ZoeSource *source)
{
  return S_ISREG (source->status.st_mode) && source->status.st_size > 0
             ? MIN ((double) source->consumed / (double) source->status.st_size, 1)
             : -1;
}
