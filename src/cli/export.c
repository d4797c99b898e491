#include "io/export/export.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/range.h"
#include "io/output.h"
#include "render/picture.h"
#include "report/tree.h"

typedef struct {
  ZoeFileFormat format;
  const char *path;
  const ZoeScope *scope;
  const ZoeSpan *range; /* NULL for everything */
  int width;
  int height;
  gboolean is_dark;
} Request;

static gboolean
write_picture (const ZoeCapture *capture, const Request *request, GError **error)
{
  const ZoePictureOptions options = {
    .format = request->format == ZOE_FILE_PNG   ? ZOE_PICTURE_PNG
              : request->format == ZOE_FILE_SVG ? ZOE_PICTURE_SVG
                                                : ZOE_PICTURE_PDF,
    .range = request->range,
    .width = (guint) request->width,
    .height = (guint) request->height,
    .is_dark = request->is_dark,
  };

  return zoe_picture_save (capture, &options, request->path, NULL, error);
}

static gboolean
write_stacks (const ZoeCapture *capture, const Request *request, GError **error)
{
  g_autoptr (ZoeTree) tree = zoe_tree_new (capture, request->scope, NULL, NULL, error);
  if (tree == NULL)
    return FALSE;

  g_autofree char *text = zoe_tree_print_stacks (tree);
  say_notices (tree->notices);
  return zoe_output_save_text (request->path, text, error);
}

static gboolean
write_file (const Input *input, const Request *request, GError **error)
{
  if (request->format == ZOE_FILE_FOLDED)
    return write_stacks (input->capture, request, error);
  if (request->format >= ZOE_FILE_PNG)
    return write_picture (input->capture, request, error);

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
    { "width", 0, 0, G_OPTION_ARG_INT, &request.width, "Of a picture", "PIXELS" },
    { "height", 0, 0, G_OPTION_ARG_INT, &request.height, "Of a picture; by default it fits every track",
      "PIXELS" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &request.is_dark, "Draw a picture in the dark style" },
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
  if (request.width < 0 || request.height < 0)
    return fail ("--width and --height cannot be negative.");
  if (request.format < ZOE_FILE_PNG && (request.width != 0 || request.height != 0 || request.is_dark))
    return fail ("--width, --height and --dark are only for .png, .svg and .pdf.");

  g_auto (Input) input = { .is_drawn = request.format >= ZOE_FILE_PNG };
  if (!input_open (&input, operands, output) || !range_resolve (&range, input.capture))
    return EXIT_ERROR;
  if (range.scope.range.start != G_MININT64 || range.scope.range.end != G_MAXINT64)
    request.range = &range.scope.range;
  say_notices (input.capture->notices);
  return write_file (&input, &request, &error) ? EXIT_SUCCESS : fail_with (error);
}
