#include "ui/timeline/source.h"

#include "store/text.h"

#include <adwaita.h>
#include <glib/gi18n.h>

void
zoe_show_toast (GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *shown = zoe_printable (text), *markup = g_markup_escape_text (shown, -1);
  if (overlay)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), adw_toast_new (markup));
}

/* Compilers record paths from the build folder, and people start the app from the one above it. */
static GFile *
find_file (const char *path)
{
  for (; !g_file_test (path, G_FILE_TEST_IS_REGULAR); path += strlen ("../"))
    if (!g_str_has_prefix (path, "../"))
      return NULL;
  return g_file_new_for_path (path);
}

static void
open_in_thread (GTask *task, gpointer widget, gpointer path, GCancellable *cancellable)
{
  g_autoptr (GFile) file = find_file (path);
  g_autoptr (GAppInfo) editor = file ? g_app_info_get_default_for_type ("text/plain", FALSE) : NULL;
  GError *error = NULL;

  if (!file)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no file “%s” here"),
                             (char *) path);
  else if (!editor)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                             _ ("No application is set to open text files"));
  else if (!g_app_info_launch (editor, &(GList){ file }, NULL, &error))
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
    zoe_show_toast (widget, error->message);
}

void
zoe_source_open (GtkWidget *widget, const char *path)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_opened, g_object_ref (widget));
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, open_in_thread);
}
