#include "cli/input.h"

#include "cli/command.h"
#include "store/reframe.h"

#include <unistd.h>

#define BAR_PERIOD_US 250000
#define BAR_WIDTH 30

static char *frame_marker;

GStrv
parse_input_options (char **arguments, const char *usage, const char *summary, const GOptionEntry *entries)
{
  g_autoptr (GArray) all = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  const GOptionEntry marker = { "frame-marker",
                                0,
                                0,
                                G_OPTION_ARG_STRING,
                                &frame_marker,
                                "Take the frames from this frame set, zone or marker",
                                "NAME" };

  for (; entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  g_array_append_val (all, marker);
  return parse_options (arguments, usage, summary, (const GOptionEntry *) all->data);
}

typedef struct {
  ZoeSession *session;
  GAsyncQueue *stop;
} Bar;

/* A quick load ends before the first turn, and shows nothing. */
static gpointer
draw_bar (gpointer data)
{
  const Bar *bar = data;
  guint turn = 0;

  for (; g_async_queue_timeout_pop (bar->stop, BAR_PERIOD_US) == NULL; turn++) {
    double fraction = zoe_session_get_progress (bar->session);
    g_autofree char *filled = g_strnfill ((gsize) (MAX (fraction, 0) * BAR_WIDTH), '#');

    if (fraction < 0)
      g_printerr ("\rLoading %c\033[K", "|/-\\"[turn % 4]);
    else
      g_printerr ("\rLoading [%-*s] %3d%%", BAR_WIDTH, filled, (int) (fraction * 100));
  }
  if (turn > 0)
    g_printerr ("\r\033[K");
  return NULL;
}

static gboolean
load (ZoeSession *session, GStrv paths, GError **error)
{
  g_autoptr (GAsyncQueue) stop = g_async_queue_new ();
  Bar bar = { session, stop };
  GThread *drawer = isatty (STDERR_FILENO) ? g_thread_new ("progress", draw_bar, &bar) : NULL;
  gboolean is_loaded = zoe_session_load_files (session, (const char *const *) paths, NULL, error);

  g_async_queue_push (stop, &bar);
  g_clear_pointer (&drawer, g_thread_join);
  return is_loaded;
}

gboolean
input_open (Input *input, GStrv paths, const char *output)
{
  g_autoptr (GError) error = NULL;

  if (paths[0] == NULL) {
    fail ("Give a capture or a trace file. See “%s --help”.", g_get_prgname ());
    return FALSE;
  }

  input->session = zoe_session_new ();
  g_object_set (zoe_session_get_store (input->session), "drawable", input->is_drawn, NULL);
  if (load (input->session, paths, &error) &&
      (output == NULL || zoe_session_check_output (input->session, output, &error))) {
    g_autoptr (ZoeCapture) loaded = zoe_frame_store_dup_capture (zoe_session_get_store (input->session));
    input->capture = frame_marker != NULL ? zoe_capture_reframe (loaded, frame_marker, NULL, &error)
                                          : zoe_capture_ref (loaded);
  }
  if (input->capture == NULL)
    fail_with (error);
  return input->capture != NULL;
}

void
input_clear (Input *input)
{
  g_clear_pointer (&input->capture, zoe_capture_unref);
  g_clear_object (&input->session);
}
