#include "ui/timeline/editor.h"

#include <glib/gi18n.h>

/* Compilers record paths from the build folder, and people start the app from the one above it. */
static GFile *
find_file (const char *path)
{
  for (; !g_file_test (path, G_FILE_TEST_IS_REGULAR); path += strlen ("../"))
    if (!g_str_has_prefix (path, "../"))
      return NULL;
  return g_file_new_for_path (path);
}

/* The desktop has no way to name a line, so each editor has its own. The number is joined to the option,
 * as in "+7 main.c", unless it follows the file, as in "--goto main.c:7". */
static const struct {
  const char *program;
  const char *option;
  gboolean follows_file;
} editors[] = {
  { "gnome-text-editor", "+" },
  { "gedit", "+" },
  { "pluma", "+" },
  { "xed", "+" },
  { "geany", "+" },
  { "gvim", "+" },
  { "emacs", "+" },
  { "kate", "--line=" },
  { "kwrite", "--line=" },
  { "mousepad", "--line=" },
  { "code", "--goto", TRUE },
  { "codium", "--goto", TRUE },
  { "sublime_text", NULL, TRUE },
  { "zed", NULL, TRUE },
  { "qtcreator", "-client", TRUE },
};

static gboolean
launch (GAppInfo *editor, GFile *file, guint line, GError **error)
{
  const char *executable = g_app_info_get_executable (editor), *path = g_file_peek_path (file);
  g_autofree char *program = g_path_get_basename (executable ? executable : "");

  for (gsize i = 0; line > 0 && i < G_N_ELEMENTS (editors); i++) {
    if (!g_str_equal (program, editors[i].program))
      continue;

    const char *option = editors[i].option;
    g_autofree char *place = editors[i].follows_file ? g_strdup_printf ("%s:%u", path, line)
                                                     : g_strdup_printf ("%s%u", option, line);
    const char *argv[] = { executable, editors[i].follows_file && option ? option : place,
                           !editors[i].follows_file ? path
                           : option                 ? place
                                                    : NULL,
                           NULL };
    return g_spawn_async (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, error);
  }
  return g_app_info_launch (editor, &(GList){ file }, NULL, error);
}

typedef struct {
  guint line;
  char path[];
} Place;

static void
open_in_thread (GTask *task, gpointer widget, gpointer data, GCancellable *cancellable)
{
  const Place *place = data;
  const char *path = place->path;
  g_autoptr (GFile) file = find_file (path);
  g_autoptr (GAppInfo) editor = file ? g_app_info_get_default_for_type ("text/plain", FALSE) : NULL;
  GError *error = NULL;

  if (!file)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no file “%s” here"), path);
  else if (!editor)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                             _ ("No application is set to open text files"));
  else if (!launch (editor, file, place->line, &error))
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    gtk_widget_activate_action (widget, "win.toast", "s", error->message);
}

void
zoe_editor_open (GtkWidget *widget, const ZoeSiteInfo *site)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_opened, g_object_ref (widget));
  gsize size = strlen (site->file) + 1;
  Place *place = g_malloc (sizeof *place + size);

  place->line = site->line;
  memcpy (place->path, site->file, size);
  g_task_set_task_data (task, place, g_free);
  g_task_run_in_thread (task, open_in_thread);
}
