#include "io/export/formats.h"

ZoeFileFormat
zoe_file_format_from_name (const char *path, GError **error)
{
  static const char *const endings[] = {
    [ZOE_FILE_TRACE] = ".json",
    [ZOE_FILE_TRACE_GZIP] = ".json.gz",
    [ZOE_FILE_CAPTURE] = ".zoe",
    [ZOE_FILE_CSV] = ".csv",
    [ZOE_FILE_FOLDED] = ".folded",
    [ZOE_FILE_PNG] = ".png",
    [ZOE_FILE_SVG] = ".svg",
    [ZOE_FILE_PDF] = ".pdf",
    NULL,
  };
  g_autofree char *lowered = g_ascii_strdown (path, -1);

  for (ZoeFileFormat format = ZOE_FILE_TRACE; endings[format] != NULL; format++)
    if (g_str_has_suffix (lowered, endings[format]))
      return format;

  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *list = g_strjoinv (" ", (char **) endings + ZOE_FILE_TRACE);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               "Cannot tell the format from “%s”. End it in one of: %s", name, list);
  return ZOE_FILE_UNKNOWN;
}

static char *
write_text (ZoeSelection *selection, ZoeFileFormat format, const char *path, gsize *length)
{
  ZoeTextWriter text;

  zoe_text_writer_open (&text, path, format == ZOE_FILE_TRACE_GZIP, &selection->error);
  if (zoe_selection_goes_on (selection))
    (format == ZOE_FILE_CSV ? zoe_write_csv : zoe_write_trace) (selection, &text);
  return zoe_text_writer_close (&text, length);
}

gboolean
zoe_export (const ZoeCapture *capture, ZoeFileFormat format, const char *path,
            const ZoeExportOptions *options, GError **error)
{
  g_return_val_if_fail (format >= ZOE_FILE_TRACE && format <= ZOE_FILE_CSV && path != NULL, FALSE);

  ZoeSelection selection = zoe_selection_start (capture, options);
  if (format == ZOE_FILE_CAPTURE)
    zoe_write_capture (&selection, path);
  else
    write_text (&selection, format, path, NULL);
  return zoe_selection_finish (&selection, error);
}

char *
zoe_export_trace_text (const ZoeCapture *capture, const ZoeExportOptions *options, gsize *length,
                       GError **error)
{
  ZoeSelection selection = zoe_selection_start (capture, options);
  char *text = write_text (&selection, ZOE_FILE_TRACE, NULL, length);

  zoe_selection_finish (&selection, error);
  return text;
}
