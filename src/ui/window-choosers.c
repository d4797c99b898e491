/* Choosing files, in a dialog or by dropping them on the window. */
#include "ui/window-private.h"

#include <glib/gi18n.h>

typedef struct {
  ZoeWindow *window;
  ZoeWindowChosen on_chosen;
  gpointer data;
} Choice;

/* NULL if there are none, or if one cannot be used, which it then says. */
static GStrv
list_paths (ZoeWindow *self, GListModel *files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (guint i = 0; i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);
    if (!g_file_peek_path (file)) {
      g_autoptr (GError) error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                                                      _ ("Choose a file in a local or mounted folder."));
      zoe_window_show_error (self, _ ("Could Not Use the File"), error);
      return NULL;
    }
    g_strv_builder_add (paths, g_file_peek_path (file));
  }
  return g_list_model_get_n_items (files) > 0 ? g_strv_builder_end (paths) : NULL;
}

static void
on_response (GtkFileChooser *chooser, int response, gpointer user_data)
{
  g_autofree Choice *choice = user_data;
  g_autoptr (ZoeWindow) self = choice->window;
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_auto (GStrv) paths = files ? list_paths (self, files) : NULL;

  g_clear_object (&self->chooser);
  if (self->document)
    gtk_widget_grab_focus (GTK_WIDGET (self->workspace));
  choice->on_chosen (self, paths, choice->data);
  zoe_window_update_waiting (self);
}

/* NULL if one is open already. */
GtkFileChooser *
zoe_window_new_chooser (ZoeWindow *self, const char *title, GtkFileChooserAction action)
{
  if (self->chooser)
    return NULL;
  self->chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, NULL, NULL);
  return GTK_FILE_CHOOSER (self->chooser);
}

void
zoe_window_run_chooser (ZoeWindow *self, ZoeWindowChosen on_chosen, gpointer data)
{
  Choice *choice = g_new (Choice, 1);
  *choice = (Choice){ g_object_ref (self), on_chosen, data };
  g_signal_connect (self->chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
  zoe_window_update_waiting (self);
}

static void
open_paths (ZoeWindow *self, GStrv paths, gpointer unused)
{
  if (paths) {
    g_autoptr (ZoeDocument) document = zoe_document_new_for_files ((const char *const *) paths);
    zoe_window_open (self, document);
  }
}

void
zoe_window_choose_captures (ZoeWindow *self, const char *title, ZoeWindowChosen on_chosen, gpointer data)
{
  GtkFileChooser *chooser = zoe_window_new_chooser (self, title, GTK_FILE_CHOOSER_ACTION_OPEN);
  if (!chooser) {
    on_chosen (self, NULL, data);
    return;
  }

  g_autoptr (GtkFileFilter) known =
      g_object_new (GTK_TYPE_FILE_FILTER, "name", _ ("Captures and Traces"), NULL);
  g_autoptr (GtkFileFilter) all = g_object_new (GTK_TYPE_FILE_FILTER, "name", _ ("All Files"), NULL);
  for (const char *const *suffix = (const char *[]){ "zoe", "json", "gz", "trace", NULL }; *suffix; suffix++)
    gtk_file_filter_add_suffix (known, *suffix);
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, known);
  gtk_file_chooser_add_filter (chooser, all);
  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  zoe_window_run_chooser (self, on_chosen, data);
}

void
zoe_window_choose_input (ZoeWindow *self)
{
  zoe_window_choose_captures (self, _ ("Open Captures or Traces"), open_paths, NULL);
}

static gboolean
on_drop (ZoeWindow *self, const GValue *value)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  g_autoptr (GSList) dropped = gdk_file_list_get_files (g_value_get_boxed (value));
  for (GSList *link = dropped; link; link = link->next)
    g_list_store_append (files, link->data);

  g_auto (GStrv) paths = list_paths (self, G_LIST_MODEL (files));
  open_paths (self, paths, NULL);
  return paths != NULL;
}

void
zoe_window_accept_drops (ZoeWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));
}
