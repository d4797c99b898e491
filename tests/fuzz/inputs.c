#include "fuzz.h"

#include "wire/chunk.h"

#include <sys/mman.h>
#include <unistd.h>

#define SYNC "ZCHK"

GBytes *
fuzz_seal_chunks (const guint8 *data, gsize size)
{
  guint8 *copy = memcpy (g_malloc (size + 1), data, size), *end = copy + size;
  ZoeChunkHeader header;

  for (guint8 *at = memmem (copy, size, SYNC, strlen (SYNC));
       at != NULL && (gsize) (end - at) >= sizeof header;) {
    guint8 *payload = at + sizeof header,
           *next = memmem (payload, (gsize) (end - payload), SYNC, strlen (SYNC));

    memcpy (&header, at, sizeof header);
    zoe_chunk_seal (&header, payload, (gsize) ((next != NULL ? next : end) - payload));
    memcpy (at, &header, sizeof header);
    at = next;
  }
  return g_bytes_new_take (copy, size);
}

const char *
fuzz_hold_file (gconstpointer data, gsize size)
{
  static char *path;
  static int file;

  if (path == NULL)
    path = g_strdup_printf ("/proc/self/fd/%d", file = memfd_create ("input", MFD_CLOEXEC));
  g_assert_no_errno (ftruncate (file, 0));
  g_assert_cmpint (pwrite (file, data, size, 0), ==, (gssize) size);
  return path;
}

void
fuzz_check_error (const GError *error)
{
  g_assert_nonnull (error);
  g_assert_cmpstr (error->message, !=, "");
}

void
fuzz_open_file (const char *path, GBytes *input)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  if (zoe_session_load (session, path, NULL, &error))
    fuzz_use_session (session, input);
  else
    fuzz_check_error (error);
}

/* GLib's own checks are findings too. */
__attribute__ ((constructor)) static void
make_warnings_fatal (void)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
}
