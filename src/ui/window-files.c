#include "ui/window-private.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct {
  const char *title;
  const char *ending;
} formats[] = {
  [ZOE_EXPORT_CAPTURE] = { N_ ("Save Capture"), ".zoe" },
  [ZOE_EXPORT_REPORT_JSON] = { N_ ("Export Report as JSON"), "-report.json" },
  [ZOE_EXPORT_REPORT_TEXT] = { N_ ("Export Report as Text"), "-report.txt" },
  [ZOE_EXPORT_CHROME_TRACE] = { N_ ("Export Chrome Trace"), "-trace.json" },
};

/* What the user asked for, carried from one dialog to the next and then through the writing. It holds the
 * application, so closing the window does not cut a file short. */
typedef struct {
  ZoeWindow *window;
  GApplication *application;
  ZoeExportFormat format;
  char *path;
  ZoeWindowProceed proceed; /* after success; may be NULL */
  ZoeDocument *next;
} Errand;

static Errand *
errand_new (ZoeWindow *window, ZoeExportFormat format, ZoeWindowProceed proceed, ZoeDocument *next)
{
  Errand *errand = g_new (Errand, 1);
  GApplication *application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
  *errand = (Errand){ g_object_ref (window), application, format, NULL, proceed, NULL };
  g_set_object (&errand->next, next);
  g_application_hold (application);
  return errand;
}

static void
errand_free (Errand *errand)
{
  g_object_unref (errand->window);
  g_clear_object (&errand->next);
  g_application_release (errand->application);
  g_free (errand->path);
  g_free (errand);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Errand, errand_free)

static void
show_written (ZoeWindow *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_markup_printf_escaped (_ ("Saved “%s”"), name);
  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (title));
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Errand) errand = user_data;
  g_autoptr (GError) error = NULL;
  ZoeWindow *self = errand->window;
  gboolean is_written = zoe_export_finish (ZOE_DOCUMENT (source), result, &error);

  gboolean is_closed = gtk_window_get_application (GTK_WINDOW (self)) == NULL;
  if (is_closed) {
    if (!is_written)
      g_printerr ("%s: %s\n", g_get_prgname (), error->message);
    return;
  }

  self->n_writing--;
  zoe_window_update_status (self);
  if (!is_written)
    zoe_window_show_error (self, _ ("Could Not Save"), error);
  else if (errand->proceed)
    errand->proceed (self, errand->next);
  else
    show_written (self, errand->path);
}

/* Ends the chooser. NULL if it was cancelled, or if the file cannot be used, which it then says. */
static char *
take_chosen_path (ZoeWindow *self, int response, const char *error_heading)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser)) : NULL;
  char *path = file ? g_file_get_path (file) : NULL;
  if (file && !path) {
    g_autoptr (GError) error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                                                    _ ("Choose a file in a local or mounted folder."));
    zoe_window_show_error (self, error_heading, error);
  }
  if (self->document)
    gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  return path;
}

static void
on_output_chosen (GtkNativeDialog *dialog, int response, gpointer user_data)
{
  g_autoptr (Errand) errand = user_data;
  ZoeWindow *self = errand->window;
  char *path = errand->path = take_chosen_path (self, response, _ ("Could Not Save"));
  if (!path || !self->document)
    return;

  self->n_writing++;
  zoe_window_update_status (self);
  ZoeExportFormat format = errand->format;
  zoe_export_async (self->document, format, zoe_view_get_range (self->view), path, on_written,
                    g_steal_pointer (&errand));
}

static char *
suggest_name (ZoeDocument *document, ZoeExportFormat format)
{
  g_autofree char *name = g_strdelimit (zoe_document_dup_name (document), G_DIR_SEPARATOR_S ":", '-');
  if (g_str_has_suffix (name, formats[ZOE_EXPORT_CAPTURE].ending))
    *strrchr (name, '.') = '\0';
  return g_strconcat (name, formats[format].ending, NULL);
}

static void
show_chooser (ZoeWindow *self, GCallback on_response, gpointer user_data)
{
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect (self->chooser, "response", on_response, user_data);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static void
choose_output (Errand *errand)
{
  ZoeWindow *self = errand->window;
  if (self->chooser) {
    errand_free (errand);
    return;
  }

  g_autofree char *name = suggest_name (self->document, errand->format);
  self->chooser = gtk_file_chooser_native_new (_ (formats[errand->format].title), GTK_WINDOW (self),
                                               GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->chooser), name);
  show_chooser (self, G_CALLBACK (on_output_chosen), errand);
}

void
zoe_window_choose_output (ZoeWindow *self, ZoeExportFormat format)
{
  choose_output (errand_new (self, format, NULL, NULL));
}

static void
on_input_chosen (GtkNativeDialog *dialog, int response, gpointer user_data)
{
  g_autofree char *path = take_chosen_path (user_data, response, _ ("Could Not Open the File"));
  if (path) {
    g_autoptr (ZoeDocument) document = zoe_document_new_for_file (path);
    zoe_window_open (user_data, document);
  }
}

static void
add_filter (ZoeWindow *self, const char *name, const char *pattern)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  gtk_file_filter_set_name (filter, name);
  gtk_file_filter_add_pattern (filter, pattern);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (self->chooser), filter);
}

void
zoe_window_choose_input (ZoeWindow *self)
{
  if (self->chooser)
    return;

  self->chooser = gtk_file_chooser_native_new (_ ("Open Capture"), GTK_WINDOW (self),
                                               GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  add_filter (self, _ ("Zoetrope Captures"), "*.zoe");
  add_filter (self, _ ("All Files"), "*");
  show_chooser (self, G_CALLBACK (on_input_chosen), self);
}

static void
on_protect_response (AdwMessageDialog *dialog, const char *response, gpointer user_data)
{
  g_autoptr (Errand) errand = user_data;
  g_signal_handlers_disconnect_by_data (dialog, errand);
  errand->window->is_asking = FALSE;

  /* The dialog may outlive the window, and GTK would then follow a dangling pointer to it. */
  gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
  if (g_str_equal (response, "discard"))
    errand->proceed (errand->window, errand->next);
  else if (g_str_equal (response, "save"))
    choose_output (g_steal_pointer (&errand));
}

void
zoe_window_protect_document (ZoeWindow *self, ZoeWindowProceed proceed, ZoeDocument *next)
{
  if (self->is_asking || self->chooser)
    return;
  if (!self->document || !zoe_document_is_unsaved (self->document)) {
    proceed (self, next);
    return;
  }

  g_autofree char *name = zoe_document_dup_name (self->document);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Capture?"), NULL));
  adw_message_dialog_format_body (dialog, _ ("What was recorded from “%s” will be lost unless you save it."),
                                  name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (on_protect_response),
                    errand_new (self, ZOE_EXPORT_CAPTURE, proceed, next));
  self->is_asking = TRUE;
  gtk_window_present (GTK_WINDOW (dialog));
}
