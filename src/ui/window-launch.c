/* Launching a program or the demo. Nothing starts until the present capture may be closed. */
#include "ui/launch.h"
#include "ui/resources.h"
#include "ui/settings.h"
#include "ui/window-private.h"

#include <glib/gi18n.h>

static void
launch (ZoeWindow *self, gboolean is_demo)
{
  g_autofree char *command = g_settings_get_string (zoe_settings_get (), "launch-command");
  g_autofree char *folder = g_settings_get_string (zoe_settings_get (), "launch-folder");
  g_autoptr (GError) error = NULL;
  g_autoptr (ZoeDocument) document =
      is_demo ? zoe_launch_demo (&error) : zoe_launch_command (command, folder, &error);
  if (document)
    zoe_window_start_opening (self, document);
  else
    zoe_window_show_error (self, _ ("Could Not Launch the Program"), error);
}

static void
launch_command (ZoeWindow *self, gpointer unused)
{
  launch (self, FALSE);
}

static void
launch_demo (ZoeWindow *self, gpointer unused)
{
  launch (self, TRUE);
}

void
zoe_window_launch_demo (ZoeWindow *self)
{
  zoe_window_protect_runs (self, launch_demo, NULL);
}

static void
on_launch_chosen (ZoeWindow *self)
{
  zoe_window_protect_runs (self, launch_command, NULL);
}

static void
on_program_chosen (ZoeWindow *self, GStrv paths, gpointer unused)
{
  if (paths) {
    g_autofree char *program = zoe_launch_spell_path (paths[0]);
    g_autofree char *command = g_shell_quote (program), *folder = g_path_get_dirname (program);
    g_settings_set_string (zoe_settings_get (), "launch-command", command);
    g_settings_set_string (zoe_settings_get (), "launch-folder", folder);
  }
  zoe_window_ask_for_command (self);
}

static void
on_browse_chosen (ZoeWindow *self)
{
  if (zoe_window_new_chooser (self, _ ("Choose a Program"), GTK_FILE_CHOOSER_ACTION_OPEN))
    zoe_window_run_chooser (self, on_program_chosen, NULL);
}

static void
enable_launch (AdwMessageDialog *dialog)
{
  g_autofree char *command = g_settings_get_string (zoe_settings_get (), "launch-command");
  adw_message_dialog_set_response_enabled (dialog, "launch", *g_strstrip (command) != '\0');
}

void
zoe_window_ask_for_command (ZoeWindow *self)
{
  g_autoptr (GtkWidget) form = zoe_settings_build_form (ZOE_RESOURCES "/launch-form.ui");
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self), _ ("Launch a Program"),
                              _ ("It must be linked with Zoetrope. It is profiled from its start.")));

  adw_message_dialog_set_extra_child (dialog, form);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "browse", _ ("_Browse…"), "launch",
                                    _ ("_Launch"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "launch", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "launch");
  g_signal_connect_swapped (dialog, "response::launch", G_CALLBACK (on_launch_chosen), self);
  g_signal_connect_swapped (dialog, "response::browse", G_CALLBACK (on_browse_chosen), self);
  g_signal_connect_object (zoe_settings_get (), "changed::launch-command", G_CALLBACK (enable_launch), dialog,
                           G_CONNECT_SWAPPED);
  enable_launch (dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (gtk_label_get_mnemonic_widget (GTK_LABEL (gtk_widget_get_first_child (form))));
}
