#include "ui/export.h"

#include "io/output.h"
#include "render/picture.h"
#include "report/frame-report.h"
#include "report/tree.h"
#include "ui/chore.h"

#include <glib/gi18n.h>

static ZoeScope
make_scope (const ZoeExport *export)
{
  return (ZoeScope){ export->has_range ? export->range : ZOE_RANGE_ALL };
}

static char *
print_report (const ZoeExport *export, GCancellable *cancellable, GError **error)
{
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;
  options.scope = make_scope (export);
  g_autoptr (ZoeFrameReport) report = zoe_frame_report_new (export->capture, &options, cancellable, error);
  if (!report)
    return NULL;
  return export->format == ZOE_EXPORT_REPORT_JSON ? zoe_frame_report_to_json (report)
                                                  : zoe_frame_report_to_text (report);
}

static char *
print_stacks (const ZoeExport *export, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = make_scope (export);
  g_autoptr (ZoeTree) tree = zoe_tree_new (export->capture, &scope, NULL, cancellable, error);
  return tree ? zoe_tree_print_stacks (tree) : NULL;
}

static gboolean
write_text (const ZoeExport *export, GCancellable *cancellable, GError **error)
{
  g_autofree char *text =
      (export->format == ZOE_EXPORT_STACKS ? print_stacks : print_report) (export, cancellable, error);
  return text && !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         zoe_output_save_text (export->path, text, error);
}

static gboolean
write_picture (const ZoeExport *export, GCancellable *cancellable, GError **error)
{
  ZoeFileFormat named = zoe_file_format_from_name (export->path, NULL);
  ZoePictureOptions options = {
    .format = named == ZOE_FILE_SVG   ? ZOE_PICTURE_SVG
              : named == ZOE_FILE_PDF ? ZOE_PICTURE_PDF
                                      : ZOE_PICTURE_PNG,
    .range = export->has_range ? &export->range : NULL,
    .budget = export->budget,
    .is_dark = export->is_dark,
  };
  if (options.format != ZOE_PICTURE_PNG || named == ZOE_FILE_PNG)
    return zoe_picture_save (export->capture, &options, export->path, cancellable, error);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                       _ ("A picture’s name must end in .png, .svg or .pdf."));
  return FALSE;
}

static gboolean
write_events (ZoeExport *export, ZoeFileFormat format, GCancellable *cancellable, GError **error)
{
  const ZoeExportOptions options = {
    .range = export->has_range ? &export->range : NULL,
    .progress = &export->progress,
    .cancellable = cancellable,
    .is_live = export->is_live,
  };
  return zoe_export (export->capture, format, export->path, &options, error);
}

/* Notes are saved into the capture that they were put on. A damaged one is kept, since a copy has less. */
static gboolean
updates_own_file (const ZoeExport *export, ZoeDocument *document)
{
  const char *const *paths = zoe_document_get_paths (document);
  return zoe_export_is_whole (export) && export->revision.edits > 0 && export->capture->complete && paths &&
         !paths[1] && zoe_file_format_from_name (paths[0], NULL) == ZOE_FILE_CAPTURE;
}

static gboolean
write_export (ZoeExport *export, ZoeDocument *document, GCancellable *cancellable, GError **error)
{
  ZoeSession *session = zoe_document_get_session (document);
  if (!updates_own_file (export, document) && !zoe_session_check_output (session, export->path, error))
    return FALSE;

  switch (export->format) {
  case ZOE_EXPORT_CAPTURE:
    return export->has_range ? write_events (export, ZOE_FILE_CAPTURE, cancellable, error)
                             : zoe_session_save (session, export->path, cancellable, error);
  case ZOE_EXPORT_CHROME_TRACE: {
    g_autofree char *lower = g_ascii_strdown (export->path, -1);
    return write_events (export, g_str_has_suffix (lower, ".gz") ? ZOE_FILE_TRACE_GZIP : ZOE_FILE_TRACE,
                         cancellable, error);
  }
  case ZOE_EXPORT_CSV:
    return write_events (export, ZOE_FILE_CSV, cancellable, error);
  case ZOE_EXPORT_PICTURE:
    return write_picture (export, cancellable, error);
  default:
    return write_text (export, cancellable, error);
  }
}

static void
export_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_export (data, source, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

gboolean
zoe_export_is_whole (const ZoeExport *export)
{
  return export->format == ZOE_EXPORT_CAPTURE && !export->has_range;
}

void
zoe_export_async (ZoeDocument *document, ZoeExport *export, GCancellable *cancellable,
                  GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (document, cancellable, callback, user_data);
  export->revision = zoe_document_get_revision (document);
  export->is_live = zoe_document_get_state (document) == ZOE_DOCUMENT_LIVE;
  g_task_set_check_cancellable (task, FALSE); /* a file that was written is not reported as cancelled */
  g_task_set_task_data (task, export, NULL);
  zoe_task_run_behind (task, export_in_thread);
}

gboolean
zoe_export_finish (ZoeDocument *document, GAsyncResult *result, GError **error)
{
  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;

  const ZoeExport *export = g_task_get_task_data (G_TASK (result));
  if (zoe_export_is_whole (export))
    zoe_document_mark_saved (document, export->revision);
  return TRUE;
}
