/* Saving and exporting: choosing the file, and showing the work. */
#include "ui/progress.h"
#include "ui/settings.h"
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
  [ZOE_EXPORT_CHROME_TRACE] = { N_ ("Export Chrome Trace (.json or .json.gz)"), "-trace.json" },
  [ZOE_EXPORT_CSV] = { N_ ("Export Zones as CSV"), ".csv" },
  [ZOE_EXPORT_STACKS] = { N_ ("Export Folded Stacks"), ".folded" },
  [ZOE_EXPORT_PICTURE] = { N_ ("Export Picture (.png, .svg or .pdf)"), ".png" },
};

/* It holds the application, so closing the window does not cut a file short. */
typedef struct {
  ZoeExport export;
  ZoeWindow *window;
  GApplication *application;
  GtkWidget *progress;
  GClosure *then;
} Job;

static void
job_free (Job *job)
{
  g_clear_pointer (&job->then, g_closure_unref);
  g_clear_pointer (&job->export.capture, zoe_capture_unref);
  g_free (job->export.path);
  g_object_unref (job->window);
  g_application_release (job->application);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Job) job = user_data;
  g_autoptr (GError) error = NULL;
  ZoeWindow *self = job->window;
  gboolean is_written = zoe_export_finish (ZOE_DOCUMENT (source), result, &error);

  if (is_written && job->export.format == ZOE_EXPORT_CAPTURE)
    zoe_settings_remember ("recent-files", job->export.path);
  if (self->is_closed) {
    if (!is_written)
      g_printerr ("%s: %s\n", g_get_prgname (), error->message);
    return;
  }

  gtk_box_remove (self->jobs, job->progress);
  if (is_written) {
    g_autofree char *name = g_filename_display_basename (job->export.path);
    g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);
    zoe_window_show_toast (self, text);
    if (job->then)
      g_closure_invoke (job->then, NULL, 0, NULL, NULL);
  } else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    zoe_window_show_error (self, _ ("Could Not Save"), error);
  }
}

static double
measure_job (gpointer job)
{
  return zoe_export_progress_get (&((Job *) job)->export.progress);
}

static void
on_output_chosen (ZoeWindow *self, GStrv paths, gpointer data)
{
  Job *job = data;
  if (!paths || !self->document) {
    job_free (job);
    return;
  }

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *name = g_filename_display_basename (paths[0]),
                  *title = g_strdup_printf (_ ("Writing “%s”…"), name);
  job->export.path = g_strdup (paths[0]);
  job->export.capture = zoe_capture_ref (zoe_view_get_capture (self->view));
  job->export.budget = zoe_view_get_budget (self->view);
  job->export.is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  job->progress = zoe_progress_new (GTK_ORIENTATION_HORIZONTAL, title, cancellable, measure_job, job);
  gtk_box_append (self->jobs, job->progress);
  zoe_export_async (self->document, &job->export, cancellable, on_written, job);
}

static char *
suggest_name (ZoeDocument *document, const ZoeExport *export)
{
  g_autofree char *name = g_strdelimit (zoe_document_dup_name (document), G_DIR_SEPARATOR_S ":", '-');
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "-%Y%m%d-%H%M%S");

  for (const char *const *ending = (const char *[]){ ".gz", ".json", ".zoe", NULL }; *ending; ending++)
    if (g_str_has_suffix (name, *ending))
      *strrchr (name, '.') = '\0';
  return g_strconcat (name,
                      zoe_document_get_target (document) ? time
                      : export->has_range                ? "-range"
                                                         : "",
                      formats[export->format].ending, NULL);
}

void
zoe_window_export (ZoeWindow *self, ZoeExportFormat format, const ZoeSpan *range, GClosure *then)
{
  GtkFileChooser *chooser =
      zoe_window_new_chooser (self, _ (formats[format].title), GTK_FILE_CHOOSER_ACTION_SAVE);
  if (!chooser)
    return;

  Job *job = g_new (Job, 1);
  *job = (Job){
    .export = { .format = format, .has_range = range != NULL, .range = range ? *range : ZOE_SPAN_EMPTY },
    .window = g_object_ref (self),
    .application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (self))),
    .then = then ? g_closure_ref (then) : NULL,
  };
  g_application_hold (job->application);

  g_autofree char *name = suggest_name (self->document, &job->export);
  gtk_file_chooser_set_current_name (chooser, name);
  zoe_window_run_chooser (self, on_output_chosen, job);
}

/* The span is also selected, so that it is not lost if the chooser is cancelled. */
void
zoe_window_toggle_capture (ZoeWindow *self)
{
  g_autoptr (ZoeCapture) capture = zoe_document_dup_capture (self->document);
  ZoeSpan span = { MAX (self->capture_start, capture->span.start), capture->span.end };

  self->is_capturing = !self->is_capturing;
  zoe_window_update_status (self);
  if (self->is_capturing) {
    self->capture_start = span.end;
  } else if (span.start < span.end) {
    span.end++; /* a range leaves out its end */
    zoe_view_set_range (self->view, &span);
    zoe_window_export (self, ZOE_EXPORT_CAPTURE, &span, NULL);
  } else {
    zoe_window_show_toast (self, _ ("Nothing was recorded in that time"));
  }
}
