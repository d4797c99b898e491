#include "io/export/export.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/range.h"

typedef struct {
  ZoeFileFormat format;
  const char *path;
  const ZoeScope *scope;
  const ZoeSpan *range; /* NULL for everything */
} Request;

static gboolean
write_file (const Input *input, const Request *request, GError **error)
{
  g_autoptr (ZoeCapture) loaded = zoe_frame_store_dup_capture (zoe_session_get_store (input->session));

  /* The session's chunks lack any frames that were picked on the command line. */
  if (request->format == ZOE_FILE_CAPTURE && request->range == NULL &&
      input->capture->frames == loaded->frames)
    return zoe_session_save (input->session, request->path, NULL, error);
  return zoe_export (input->capture, request->format, request->path, &(ZoeExportOptions){ request->range },
                     error);
}

int
run_export (char **arguments)
{
  g_autoptr (GArray) entries = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  g_auto (Range) range = { 0 };
  Request request = { .scope = &range.scope };
  const GOptionEntry own[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The file to write", "OUT" },
  };

  g_array_append_vals (entries, own, G_N_ELEMENTS (own));
  range_add_options (&range, entries);

  g_auto (GStrv) operands = parse_input_options (
      arguments, "FILE… -o OUT",
      "Writes a capture in the format that OUT ends in: .json or .json.gz (a Chrome trace),\n"
      ".zoe, .csv, .folded (stacks for flame graphs), or .png, .svg or .pdf (the timeline).",
      (const GOptionEntry *) entries->data);
  if (operands == NULL || !range_check (&range))
    return EXIT_ERROR;
  if ((request.path = output) == NULL)
    return fail ("Name the file to write, with -o.");
  if ((request.format = zoe_file_format_from_name (output, &error)) == ZOE_FILE_UNKNOWN)
    return fail_with (error);

  g_auto (Input) input = { 0 };
  if (!input_open (&input, operands, output) || !range_resolve (&range, input.capture))
    return EXIT_ERROR;
  if (range.scope.range.start != G_MININT64 || range.scope.range.end != G_MAXINT64)
    request.range = &range.scope.range;
  say_notices (input.capture->notices);
  return write_file (&input, &request, &error) ? EXIT_SUCCESS : fail_with (error);
}
