#include "cli/input.h"

#include "cli/command.h"
#include "store/reframe.h"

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

gboolean
input_open (Input *input, GStrv paths, const char *output)
{
  g_autoptr (GError) error = NULL;

  if (g_strv_length (paths) != 1) {
    fail ("Give one capture file. See “%s --help”.", g_get_prgname ());
    return FALSE;
  }

  input->session = zoe_session_new ();
  if (zoe_session_load (input->session, paths[0], NULL, &error) &&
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
