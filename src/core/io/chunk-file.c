#include "io/chunk-file.h"

#include "io/error.h"
#include "store/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>

struct _ZoeChunkFile {
  int descriptor;
  char *name;
  guint64 size; /* atomic; of a spool, it counts only whole chunks */
};

typedef struct {
  ZoeChunkFile *file;
  guint64 size;
} Extent;

static ZoeChunkFile *
wrap (int descriptor, const char *path, guint64 size)
{
  ZoeChunkFile *file = g_atomic_rc_box_new (ZoeChunkFile);

  *file = (ZoeChunkFile){ descriptor, g_filename_display_name (path), size };
  return file;
}

ZoeChunkFile *
zoe_chunk_file_open (const char *path, GError **error)
{
  int descriptor = g_open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  if (descriptor < 0) {
    zoe_fail_with_errno (error, "open", path);
    return NULL;
  }

  g_autoptr (ZoeChunkFile) file = wrap (descriptor, path, 0);
  struct stat status = { 0 };
  if (fstat (descriptor, &status) != 0 || !S_ISREG (status.st_mode)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, "Cannot open “%s”: it is %s", file->name,
                 S_ISDIR (status.st_mode) ? "a directory" : "not a regular file");
    return NULL;
  }
  file->size = (guint64) status.st_size;
  return g_steal_pointer (&file);
}

gboolean
zoe_chunk_file_write_at (ZoeChunkFile *file, gconstpointer bytes, gsize size, guint64 offset, GError **error)
{
  for (gsize done = 0; done < size;) {
    gssize count =
        pwrite (file->descriptor, (const char *) bytes + done, size - done, (off_t) (offset + done));
    if (count < 0 && errno != EINTR)
      return zoe_fail_with_errno (error, "spool the capture in", file->name);
    done += (gsize) MAX (count, 0);
  }
  return TRUE;
}

static ZoeChunkFile *
start_spool (int descriptor, const char *name, GError **error)
{
  if (descriptor < 0) {
    zoe_fail_with_errno (error, "spool the capture in", name);
    return NULL;
  }

  g_autoptr (ZoeChunkFile) file = wrap (descriptor, name, sizeof (ZoeFileHeader));
  return zoe_chunk_file_write_at (file, &ZOE_FILE_HEADER, sizeof (ZoeFileHeader), 0, error)
             ? g_steal_pointer (&file)
             : NULL;
}

static int
open_nameless (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "spool-XXXXXX", NULL);
  int descriptor = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);

  if (descriptor >= 0)
    g_unlink (path);
  return descriptor;
}

ZoeChunkFile *
zoe_chunk_file_new_spool (GError **error)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "zoetrope", NULL);
  const char *folder = cache;
  int descriptor = g_mkdir_with_parents (folder, 0700) == 0 ? open_nameless (folder) : -1;

  if (descriptor < 0)
    descriptor = open_nameless (folder = g_get_tmp_dir ());
  if (descriptor < 0)
    descriptor = memfd_create (folder = "memory", MFD_CLOEXEC);
  return start_spool (descriptor, descriptor >= 0 ? folder : cache, error);
}

ZoeChunkFile *
zoe_chunk_file_new_spool_at (const char *path, GError **error)
{
  return start_spool (g_open (path, O_RDWR | O_CLOEXEC, 0), path, error);
}

ZoeChunkFile *
zoe_chunk_file_ref (ZoeChunkFile *file)
{
  return g_atomic_rc_box_acquire (file);
}

static void
clear_file (gpointer data)
{
  ZoeChunkFile *file = data;

  g_close (file->descriptor, NULL);
  g_free (file->name);
}

void
zoe_chunk_file_unref (ZoeChunkFile *file)
{
  g_atomic_rc_box_release_full (file, clear_file);
}

const char *
zoe_chunk_file_get_name (const ZoeChunkFile *file)
{
  return file->name;
}

guint64
zoe_chunk_file_get_size (const ZoeChunkFile *file)
{
  return __atomic_load_n (&file->size, __ATOMIC_ACQUIRE);
}

gboolean
zoe_chunk_file_append (ZoeChunkFile *file, const ZoeChunk *chunk, ZoeChunkPlace *place, GError **error)
{
  const ZoeChunkHeader *header = &chunk->header;

  *place = (ZoeChunkPlace){ file->size, header->header_check };
  if (!zoe_chunk_file_write_at (file, header, sizeof *header, place->offset, error) ||
      !zoe_chunk_file_write_at (file, chunk->payload, header->size, place->offset + sizeof *header, error))
    return FALSE;
  __atomic_store_n (&file->size, place->offset + sizeof *header + header->size, __ATOMIC_RELEASE);
  return TRUE;
}

gssize
zoe_chunk_file_read_at (ZoeChunkFile *file, gpointer buffer, gsize size, guint64 offset, GError **error)
{
  gssize count = TEMP_FAILURE_RETRY (pread (file->descriptor, buffer, size, (off_t) offset));

  if (count < 0)
    zoe_fail_with_errno (error, "read", file->name);
  return count;
}

void
zoe_chunk_file_expect (ZoeChunkFile *file, guint64 offset, gsize size)
{
  posix_fadvise (file->descriptor, (off_t) offset, (off_t) size, POSIX_FADV_WILLNEED);
}

static gssize
read_extent (gpointer source, guint64 position, gpointer buffer, gsize size, GCancellable *cancellable,
             GError **error)
{
  const Extent *extent = source;
  guint64 left = extent->size - MIN (position, extent->size);

  return zoe_chunk_file_read_at (extent->file, buffer, MIN (size, left), position, error);
}

static void
free_extent (gpointer extent)
{
  zoe_chunk_file_unref (((Extent *) extent)->file);
  g_free (extent);
}

ZoeChunkReader *
zoe_chunk_file_read (ZoeChunkFile *file, GError **error)
{
  Extent extent = { zoe_chunk_file_ref (file), zoe_chunk_file_get_size (file) };
  g_autoptr (ZoeChunkReader) reader =
      zoe_chunk_reader_new (read_extent, g_memdup2 (&extent, sizeof extent), free_extent);

  return zoe_chunk_reader_start (reader, file->name, "capture", NULL, error) ? g_steal_pointer (&reader)
                                                                             : NULL;
}

GBytes *
zoe_chunk_file_fetch (ZoeChunkFile *file, ZoeChunkPlace place, ZoeChunkHeader *header, ZoeCodec *codec,
                      GError **error)
{
  gssize count = zoe_chunk_file_read_at (file, header, sizeof *header, place.offset, error);
  GBytes *plain = NULL;

  if (count == sizeof *header && header->header_check == place.header_check &&
      zoe_chunk_header_is_sound (header)) {
    guint8 *stored;
    g_autoptr (GBytes) owner = zoe_memory_new_passing (header->size, &stored);

    count = zoe_chunk_file_read_at (file, stored, header->size, place.offset + sizeof *header, error);
    if (count == header->size && zoe_chunk_payload_is_sound (header, stored))
      plain = header->encoding == ZOE_ENCODING_PLAIN
                  ? g_steal_pointer (&owner)
                  : zoe_codec_expand (codec, &(ZoeChunk){ *header, stored });
  }
  if (plain == NULL && count >= 0)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_DAMAGED, "“%s” has changed since it was opened", file->name);
  return plain;
}
