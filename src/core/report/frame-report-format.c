/* The frame-averaged report as text and as JSON. */
#include "report/frame-report.h"

#include "report/table.h"
#include "store/text.h"

#define INDENT 2
#define WIDEST_NAME_COLUMN 60

static gsize
widest_name (const ZoeReportRow *row, gsize indent)
{
  g_autofree char *name = zoe_printable (row->name);
  gsize widest = indent + zoe_text_width (name);

  for (guint i = 0; i < row->n_children; i++) {
    gsize width = widest_name (&row->children[i], indent + INDENT);
    widest = MAX (widest, width);
  }
  return widest;
}

static void
append_name_and_ms (GString *text, const ZoeReportRow *row, gsize indent, gsize width)
{
  g_autofree char *name = zoe_printable (row->name);
  gsize used = indent + zoe_text_width (name);
  char ms[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "%*s%s%*s %9s ms", (int) indent, "", name, (int) (width - MIN (used, width)),
                          "", g_ascii_formatd (ms, sizeof ms, "%.3f", row->ms));
}

static void
append_rows (GString *text, const ZoeReportRow *parent, gsize indent, gsize width)
{
  char percent[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < parent->n_children; i++) {
    const ZoeReportRow *row = &parent->children[i];

    append_name_and_ms (text, row, indent, width);
    g_string_append_printf (text, " %6s%%\n",
                            g_ascii_formatd (percent, sizeof percent, "%.1f", row->percent));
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
  gsize gpu_width = widest_name (&report->gpu.total, 0), cpu_width = widest_name (&report->cpu.total, 0);
  gsize width = MIN (MAX (gpu_width, cpu_width), WIDEST_NAME_COLUMN);

  append_section (text, &report->gpu, width);
  g_string_append_c (text, '\n');
  append_section (text, &report->cpu, width);
  return g_string_free (text, FALSE);
}

static JsonArray *
rows_to_json (const ZoeReportRow *parent)
{
  JsonArray *rows = json_array_sized_new (parent->n_children);

  for (guint i = 0; i < parent->n_children; i++) {
    const ZoeReportRow *row = &parent->children[i];
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "name", row->name);
    json_object_set_double_member (object, "ms", row->ms);
    json_object_set_double_member (object, "calls", row->calls);
    json_object_set_double_member (object, "percent", row->percent);
    json_object_set_array_member (object, "children", rows_to_json (row));
    json_array_add_object_element (rows, object);
  }
  return rows;
}

static JsonObject *
section_to_json (const ZoeReportSection *section)
{
  JsonObject *object = json_object_new ();

  json_object_set_double_member (object, "ms", section->total.ms);
  json_object_set_int_member (object, "frames", (gint64) section->frames);
  json_object_set_array_member (object, "zones", rows_to_json (&section->total));
  return object;
}

char *
zoe_frame_report_to_json (const ZoeFrameReport *report)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (object, "gpu", section_to_json (&report->gpu));
  json_object_set_object_member (object, "cpu", section_to_json (&report->cpu));
  zoe_json_set_alignment (object, report->capture);
  zoe_json_set_notices (object, report->notices);
  return zoe_json_print (object);
}
