#include "ui/export.h"

#include "io/export/chrome-export.h"
#include "io/output.h"
#include "report/frame-report.h"

typedef struct {
  ZoeExportFormat format;
  ZoeReportOptions options;
  ZoeCapture *capture;
  char *path;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;
  zoe_capture_unref (export->capture);
  g_free (export->path);
  g_free (export);
}

static gboolean
write_report (const Export *export, GError **error)
{
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (export->capture, &export->options, NULL, error);
  if (!report)
    return FALSE;

  g_autofree char *text = export->format == ZOE_EXPORT_REPORT_JSON ? zoe_frame_report_to_json (report)
                                                                   : zoe_frame_report_to_text (report);
  return zoe_output_save_text (export->path, text, error);
}

static gboolean
write_export (const Export *export, ZoeSession *session, GError **error)
{
  if (!zoe_session_check_output (session, export->path, error))
    return FALSE;
  if (export->format == ZOE_EXPORT_CAPTURE)
    return zoe_session_save (session, export->path, NULL, error);
  if (export->format == ZOE_EXPORT_CHROME_TRACE)
    return zoe_chrome_export (export->capture, export->path, NULL, error);
  return write_report (export, error);
}

static void
export_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  if (write_export (data, zoe_document_get_session (source), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
zoe_export_async (ZoeDocument *document, ZoeExportFormat format, const ZoeSpan *range, const char *path,
                  GAsyncReadyCallback callback, gpointer user_data)
{
  ZoeFrameStore *store = zoe_session_get_store (zoe_document_get_session (document));
  Export *export = g_new (Export, 1);
  *export = (Export){ format, ZOE_REPORT_DEFAULTS, zoe_frame_store_dup_capture (store), g_strdup (path) };
  if (range)
    export->options.range = *range;

  g_autoptr (GTask) task = g_task_new (document, NULL, callback, user_data);
  g_task_set_task_data (task, export, export_free);
  g_task_run_in_thread (task, export_in_thread);
}

gboolean
zoe_export_finish (ZoeDocument *document, GAsyncResult *result, GError **error)
{
  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;

  const Export *export = g_task_get_task_data (G_TASK (result));
  if (export->format == ZOE_EXPORT_CAPTURE)
    zoe_document_mark_saved (document, export->capture);
  return TRUE;
}
