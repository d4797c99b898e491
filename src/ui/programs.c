#include "ui/programs.h"

#include <glib/gstdio.h>
#include <sys/inotify.h>

#define UNLOCKING_MS 50   /* the kernel reports that a file was closed just before it drops the lock */
#define UNWATCHED_MS 2000 /* the user may have no inotify watches left */

gboolean
zoe_programs_contain (const GPtrArray *programs, const ZoeProgram *program)
{
  for (guint i = 0; i < programs->len; i++) {
    const ZoeProgram *other = programs->pdata[i];
    if (other->pid == program->pid && other->port == program->port &&
        g_str_equal (other->name, program->name))
      return TRUE;
  }
  return FALSE;
}

static gboolean
are_same (const GPtrArray *a, const GPtrArray *b)
{
  guint shared = 0;
  while (shared < a->len && zoe_programs_contain (b, a->pdata[shared]))
    shared++;
  return shared == a->len && shared == b->len;
}

static gboolean
await_input (int descriptor, int ms, GCancellable *cancellable, GError **error)
{
  GPollFD polled[2] = { { descriptor, G_IO_IN }, { -1 } };
  gboolean can_cancel = g_cancellable_make_pollfd (cancellable, &polled[1]);
  g_poll (polled, G_N_ELEMENTS (polled), ms);
  if (can_cancel)
    g_cancellable_release_fd (cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
zoe_sleep (int ms, GCancellable *cancellable, GError **error)
{
  return await_input (-1, ms, cancellable, error);
}

/* A program that crashes only closes its file, which a GFileMonitor does not report. */
GPtrArray *
zoe_programs_await_change (const GPtrArray *known, GCancellable *cancellable, GError **error)
{
  if (!known)
    return zoe_discover_programs ();

  g_autofree char *folder = zoe_discovery_folder ();
  for (gboolean goes_on = TRUE; goes_on;) {
    int watch = inotify_init1 (IN_CLOEXEC);
    gboolean is_watched = g_mkdir_with_parents (folder, 0700) == 0 &&
                          inotify_add_watch (watch, folder, IN_MOVE | IN_DELETE | IN_CLOSE_WRITE) >= 0;
    g_autoptr (GPtrArray) programs = zoe_discover_programs ();
    gboolean has_changed = !are_same (known, programs);

    goes_on = !has_changed && await_input (watch, is_watched ? -1 : UNWATCHED_MS, cancellable, error) &&
              zoe_sleep (UNLOCKING_MS, cancellable, error);
    if (watch >= 0)
      g_close (watch, NULL);
    if (has_changed)
      return g_steal_pointer (&programs);
  }
  return NULL;
}
