#include "ui/application.h"

#include "ui/resources.h"
#include "ui/settings.h"
#include "ui/window.h"

#include <glib/gi18n.h>

struct _ZoeApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (ZoeApplication, zoe_application, ADW_TYPE_APPLICATION)

static void
about_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  adw_show_about_window (
      gtk_application_get_active_window (user_data), "application-name", _ ("Zoetrope"), "application-icon",
      ZOE_APP_ID, "version", ZOE_VERSION, "developer-name", _ ("The Zoetrope contributors"), "comments",
      _ ("A frame profiler for games, renderers and simulations"), "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Window by window, so that each can ask about its capture. */
static void
quit_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (user_data));
  for (GList *link = windows; link; link = link->next)
    gtk_window_close (link->data);
}

static void
preferences_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autoptr (GtkWindow) preferences = GTK_WINDOW (zoe_settings_build_form (ZOE_RESOURCES "/preferences.ui"));
  gtk_window_set_transient_for (preferences, gtk_application_get_active_window (user_data));
  gtk_window_present (preferences);
}

/* Takes the document, which may be NULL. */
static void
present_window (GtkApplication *application, ZoeDocument *document, const char *frame_marker)
{
  ZoeWindow *window = zoe_window_new (application);
  if (document) {
    zoe_window_open (window, document);
    g_object_unref (document);
  }
  if (frame_marker)
    zoe_window_reframe (window, frame_marker);
  gtk_window_present (GTK_WINDOW (window));
}

static void
new_window_action (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  present_window (user_data, NULL, NULL);
}

static void
set_key (GApplication *application, const char *action, const char *key)
{
  gtk_application_set_accels_for_action (GTK_APPLICATION (application), action,
                                         (const char *[]){ key, NULL });
}

static void
zoe_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "about", about_action },
    { "new-window", new_window_action },
    { "preferences", preferences_action },
    { "quit", quit_action },
  };
  static const char *const keys[][2] = {
    { "app.new-window", "<Control>n" },  { "app.preferences", "<Control>comma" },
    { "app.quit", "<Control>q" },        { "window.close", "<Control>w" },
    { "win.open", "<Control>o" },        { "win.launch", "<Control>r" },
    { "win.save", "<Control>s" },        { "win.search", "<Control>f" },
    { "win.pick-frames", "<Control>m" }, { "win.capture", "F5" },
    { "win.toggle-report", "F8" },
  };

  G_APPLICATION_CLASS (zoe_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (ZOE_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), application);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    set_key (application, keys[i][0], keys[i][1]);
  for (int page = 0; page < 9; page++) {
    g_autofree char *action = g_strdup_printf ("win.show-page(%d)", page),
                    *key = g_strdup_printf ("<Alt>%d", page + 1);
    set_key (application, action, key);
  }
}

static ZoeDocument *
gather_files (GApplicationCommandLine *command_line, const char *const *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (; *arguments; arguments++) {
    g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line, *arguments);
    const char *path = g_str_equal (*arguments, "-") ? NULL : g_file_peek_path (file);
    g_strv_builder_add (builder, path ? path : *arguments);
  }
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  return zoe_document_new_for_files ((const char *const *) paths);
}

static int
zoe_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autofree const char **files = NULL;
  const char *address = NULL, *frame_marker = NULL;
  gboolean waits = g_variant_dict_contains (options, "wait");
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &files);
  g_variant_dict_lookup (options, "connect", "&s", &address);
  g_variant_dict_lookup (options, "frame-marker", "&s", &frame_marker);

  ZoeTarget *target = address ? zoe_target_new_for_address (address, waits)
                      : waits ? zoe_target_new_for_next_program ()
                              : NULL;
  if (files)
    present_window (GTK_APPLICATION (application), gather_files (command_line, files), frame_marker);
  if (target || !files)
    present_window (GTK_APPLICATION (application), target ? zoe_document_new_for_target (target) : NULL,
                    NULL);
  return 0;
}

static int
zoe_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "frame-marker") &&
      !g_variant_dict_contains (options, G_OPTION_REMAINING)) {
    g_printerr ("zoetrope: %s\n", _ ("--frame-marker needs a file"));
    return 2;
  }
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("zoetrope %s\n", ZOE_VERSION);
  return 0;
}

ZoeApplication *
zoe_application_new (void)
{
  return g_object_new (ZOE_TYPE_APPLICATION, "application-id", ZOE_APP_ID, "resource-base-path",
                       ZOE_RESOURCES, "flags", G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_COMMAND_LINE,
                       NULL);
}

static void
zoe_application_class_init (ZoeApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);
  application_class->startup = zoe_application_startup;
  application_class->command_line = zoe_application_command_line;
  application_class->handle_local_options = zoe_application_handle_local_options;
}

static void
zoe_application_init (ZoeApplication *self)
{
  const GOptionEntry options[] = {
    { "connect", 'c', 0, G_OPTION_ARG_STRING, NULL, _ ("Profile the program at this address"),
      _ ("[TOKEN@][HOST:]PORT") },
    { "wait", 'w', 0, G_OPTION_ARG_NONE, NULL,
      _ ("Wait for that program, or else for the next one to start") },
    { "frame-marker", 0, 0, G_OPTION_ARG_STRING, NULL, _ ("Make this zone, marker or frame set the frame"),
      _ ("NAME") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };
  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("Shows running programs, captures and Chrome traces on a timeline.\nSeveral "
                               "files open together, and - is standard input."));
}
