/* The frame-averaged report as text and as JSON. */
#include "report/frame-report.h"

#include "report/table.h"
#include "store/text.h"

#define INDENT 2
#define WIDEST_NAME_COLUMN 60

/* Returns the columns that it takes. */
static gsize
append_name (GString *text, const ZoeReportRow *row, gsize indent)
{
  zoe_append_spaces (text, indent);

  gsize start = text->len;
  zoe_append_printable (text, row->name);
  return indent + zoe_text_width (text->str + start);
}

static gsize
widest_name (GString *scratch, const ZoeReportRow *row, gsize indent)
{
  gsize widest = append_name (g_string_truncate (scratch, 0), row, indent);

  for (guint i = 0; i < row->n_children; i++) {
    gsize width = widest_name (scratch, &row->children[i], indent + INDENT);
    widest = MAX (widest, width);
  }
  return widest;
}

static void
append_name_and_ms (GString *text, const ZoeReportRow *row, gsize indent, gsize width)
{
  gsize used = append_name (text, row, indent);

  zoe_append_fixed (g_string_append_c (text, ' '), 9 + (int) (width - MIN (used, width)), 3, row->ms);
  zoe_append_text (text, " ms");
}

static void
append_rows (GString *text, const ZoeReportRow *parent, gsize indent, gsize width)
{
  for (guint i = 0; i < parent->n_children; i++) {
    const ZoeReportRow *row = &parent->children[i];

    append_name_and_ms (text, row, indent, width);
    zoe_append_fixed (g_string_append_c (text, ' '), 6, 1, row->percent);
    zoe_append_text (text, "%\n");
    append_rows (text, row, indent + INDENT, width);
  }
}

static void
append_section (GString *text, const ZoeReportSection *section, gsize width)
{
  append_name_and_ms (text, &section->total, 0, width);
  g_string_append_printf (text, "  (%" G_GUINT64_FORMAT " frame%s)\n", section->frames,
                          section->frames == 1 ? "" : "s");
  append_rows (text, &section->total, INDENT, width);
}

char *
zoe_frame_report_to_text (const ZoeFrameReport *report)
{
  GString *text = g_string_new (NULL);
  gsize gpu_width = widest_name (text, &report->gpu.total, 0),
        cpu_width = widest_name (text, &report->cpu.total, 0);
  gsize width = MIN (MAX (gpu_width, cpu_width), WIDEST_NAME_COLUMN);

  append_section (g_string_truncate (text, 0), &report->gpu, width);
  g_string_append_c (text, '\n');
  append_section (text, &report->cpu, width);
  return g_string_free (text, FALSE);
}

static void
append_json_rows (GString *text, const ZoeReportRow *parent, int indent)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < parent->n_children; i++) {
    const ZoeReportRow *row = &parent->children[i];

    zoe_append_text (text, i > 0 ? ",\n" : "\n");
    zoe_append_spaces (text, (gsize) indent);
    zoe_append_text (text, "{\"name\": ");
    zoe_json_append_text (text, row->name);
    zoe_json_append_real (g_string_append (text, ", \"ms\": "), row->ms);
    zoe_json_append_real (g_string_append (text, ", \"calls\": "), row->calls);
    zoe_json_append_real (g_string_append (text, ", \"percent\": "), row->percent);
    append_json_rows (g_string_append (text, ", \"children\": "), row, indent + INDENT);
    g_string_append_c (text, '}');
  }
  g_string_append_c (text, ']');
}

static void
append_json_section (GString *text, const ZoeReportSection *section)
{
  zoe_json_append_real (g_string_append (text, "{\"ms\": "), section->total.ms);
  zoe_append_integer (g_string_append (text, ", \"frames\": "), (gint64) section->frames);
  append_json_rows (g_string_append (text, ", \"zones\": "), &section->total, 2 * INDENT);
  g_string_append_c (text, '}');
}

char *
zoe_frame_report_to_json (const ZoeFrameReport *report)
{
  GString *text = g_string_new ("{\n  \"gpu\" : ");
  JsonObject *rest = json_object_new ();

  append_json_section (text, &report->gpu);
  append_json_section (g_string_append (text, ",\n  \"cpu\" : "), &report->cpu);
  zoe_json_set_alignment (rest, report->capture);
  zoe_json_set_notices (rest, report->notices);
  return zoe_json_print_after (text, rest);
}
