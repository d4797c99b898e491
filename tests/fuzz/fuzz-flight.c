/* A flight file is large and nearly all zeros, and its layout is the build's own. So this makes one, and the
 * input is a list of edits to the words that are in use. */
#include "fuzz.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <zoetrope.h>

typedef struct {
  guint16 word;
  guint8 place; /* in that word or the next */
  guint8 value;
} Edit;

static guint8 *bytes;
static GArray *words; /* of gsize: the offsets of those that are not 0 */
static char *path;

/* Each kind of event is under way at a flush, and again in the buffers at the kill. */
G_NORETURN static void
crash (const char *file)
{
  g_assert_true (zoe_flight (file));
  ZoeFiber *fiber = zoe_fiber_new ("Fiber");
  for (guint64 round = 1; round <= 3; round++) {
    zoe_flush ();
    zoe_frame ();
    zoe_begin ("Open");
    ZOE_TIME ("Closed", zoe_marker ("Marker"));
    zoe_counter_add ("Count", 1.5);
    zoe_message (ZOE_LOG_INFO, "Message");
    zoe_async_begin ("Async", round);
    zoe_async_end ("Async", round - 1);
    zoe_flow_begin ("Flow", round);
    zoe_flow_end (round - 1);
    zoe_begin_at ("Given", (gint64) round);
    zoe_end_at (NULL, (gint64) round + 1);
    zoe_fiber_enter (fiber);
    zoe_begin ("On the fiber");
    zoe_fiber_leave ();
  }
  _exit (raise (SIGKILL));
}

static void
make_file (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *file = g_build_filename (folder, "flight", NULL);
  pid_t child = fork ();

  if (child == 0)
    crash (file);
  g_assert_cmpint (waitpid (child, NULL, 0), ==, child);

  int descriptor = g_open (file, O_RDWR | O_CLOEXEC, 0);
  g_assert_no_errno (descriptor);
  gsize size = (gsize) lseek (descriptor, 0, SEEK_END);
  bytes = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  path = g_strdup_printf ("/proc/self/fd/%d", descriptor);
  g_assert_no_errno (g_unlink (file));
  g_assert_no_errno (g_rmdir (folder));

  words = g_array_new (FALSE, FALSE, sizeof (gsize));
  for (gsize at = 0; at + 2 * sizeof (guint64) <= size; at += sizeof (guint64))
    if (*(const guint64 *) (bytes + at) != 0)
      g_array_append_val (words, at);
}

/* Afterwards the edit holds what was there, so that a second call undoes it. */
static void
swap (Edit *edit)
{
  guint8 *byte =
      bytes + g_array_index (words, gsize, edit->word % words->len) + edit->place % (2 * sizeof (guint64));
  guint8 old = *byte;

  *byte = edit->value;
  edit->value = old;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  g_autofree Edit *edits = g_memdup2 (data, size);
  gsize count = size / sizeof (Edit);

  if (path == NULL)
    make_file ();
  for (gsize i = 0; i < count; i++)
    swap (&edits[i]);
  fuzz_open_file (path, input);
  while (count > 0)
    swap (&edits[--count]);
  return 0;
}
