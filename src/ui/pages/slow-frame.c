/* The causes of one frame's excess, beside the capture's hitches. */
#include "analysis/explain.h"
#include "analysis/words.h"
#include "render/format.h"
#include "ui/pages/builders.h"
#include "ui/pages/hitches.h"
#include "ui/paned.h"

#include <glib/gi18n.h>

#define FIELD(member) ZOE_FIELD (ZoeCause, member)
#define HITCHES_SHARE 0.42
#define SLOWEST (-1)

static char *
name_kind (const ZoeSheet *sheet, gconstpointer cause)
{
  static const char *const kinds[] = {
    [ZOE_CAUSE_LONGER] = N_ ("Ran longer"),
    [ZOE_CAUSE_MORE_OFTEN] = N_ ("Ran more often"),
    [ZOE_CAUSE_NEW] = N_ ("Is new"),
    [ZOE_CAUSE_LESS] = N_ ("Took less"),
    [ZOE_CAUSE_OUTSIDE] = NULL,
    [ZOE_CAUSE_PROFILER] = N_ ("Profiler"),
  };
  const char *kind = kinds[((const ZoeCause *) cause)->kind];
  return kind ? g_strdup (_ (kind)) : NULL;
}

static char *
annotate (const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeCause *cause = row;
  g_autofree char *path = zoe_word_path (cause->thread, cause->path);
  GString *text = g_string_new (NULL);

  if (cause->awaited_in)
    g_string_printf (text, _ ("%s, waited for in %s."), path, cause->awaited_in);
  else
    g_string_printf (text, "%s.", path);
  if (cause->lost_share > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Includes %s of waiting for the next refresh."),
                            zoe_format_duration ((guint64) cause->lost_share).text);
  for (char **note = cause->notes; *note; note++)
    g_string_append_printf (text, " %s", *note);
  return g_string_free (text, FALSE);
}

static const ZoeSheetColumn cause_columns[] = {
  { N_ ("Cause"), ZOE_UNIT_TEXT, .text = zoe_name_cause },
  { N_ ("Extra"), ZOE_UNIT_CHANGE, FIELD (extra) },
  { N_ ("Why"), ZOE_UNIT_TEXT, .text = name_kind, .width = 112 },
  { N_ ("Self"), ZOE_UNIT_TIME, FIELD (time) },
  { N_ ("Typical"), ZOE_UNIT_TIME, FIELD (typical_time) },
  { N_ ("Calls"), ZOE_UNIT_NUMBER, FIELD (calls), ZOE_EXTRA },
  { N_ ("Typical Calls"), ZOE_UNIT_NUMBER, FIELD (typical_calls), ZOE_EXTRA },
  { N_ ("Track"), ZOE_UNIT_TEXT, FIELD (thread), ZOE_EXTRA, .width = 120 },
};

static const ZoeSheetKind cause_kind = { "causes",
                                         cause_columns,
                                         G_N_ELEMENTS (cause_columns),
                                         sizeof (ZoeCause),
                                         .identify = zoe_identify_cause,
                                         .remark = annotate };

static ZoeSheet *
explain (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  gint64 selected = zoe_question_get_value (question, "frame");
  gsize frame = (gsize) selected;
  gboolean is_selected = selected != SLOWEST && frame < question->capture->n_frames;

  if (question->capture->n_frames == 0) {
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        _ ("There are no frames. With Choose Frames, any zone or marker can stand for them."));
    return NULL;
  }
  ZoeExplanation *explanation =
      is_selected || zoe_find_slowest_frame (question->capture, question->range, &frame, error)
          ? zoe_explain (question->capture, frame, cancellable, error)
          : NULL;
  if (!explanation)
    return NULL;

  ZoeSheet *sheet =
      zoe_sheet_new (&cause_kind, question->capture, explanation->causes, explanation->n_causes);
  zoe_sheet_keep_report (sheet, explanation, explanation->notices, (GDestroyNotify) zoe_explanation_free);
  sheet->summary = g_strdup_printf (
      is_selected ? _ ("Frame #%lu took %s, against a typical %s")
                  : _ ("The slowest frame, #%lu, took %s, against a typical %s"),
      (gulong) explanation->frame.number,
      zoe_format_duration (zoe_time_between (explanation->frame.start, explanation->frame.end)).text,
      zoe_format_duration ((guint64) explanation->typical_length).text);
  return sheet;
}

static void
visit_cause (ZoeView *view, const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeCause *cause = row;
  const ZoeFrame *frame = &((const ZoeExplanation *) sheet->report)->frame;

  if (cause->has_zone)
    zoe_view_go_to_zone (view, cause->track, sheet->capture->sites[cause->site].name, cause->span.start);
  else
    zoe_view_fit (view, (ZoeSpan){ frame->start, frame->end });
}

static void
follow_frame (ZoePage *causes)
{
  gsize frame;
  zoe_page_set_value (causes, "frame",
                      zoe_view_get_frame (zoe_page_get_view (causes), &frame) ? (gint64) frame : SLOWEST);
}

GtkWidget *
zoe_slow_frame_page_new (ZoeView *view)
{
  static const ZoePageKind kind = {
    &cause_kind, N_ ("Slow Frame"), N_ ("This frame is just like those around it"),
    NULL,        explain,           visit_cause,
    TRUE
  };
  ZoePage *causes = zoe_page_new (&kind, view);
  GtkPaned *paned =
      g_object_new (GTK_TYPE_PANED, "start-child", causes, "end-child", zoe_hitches_page_new (view),
                    "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);

  g_signal_connect_object (view, "frame-changed", G_CALLBACK (follow_frame), causes, G_CONNECT_SWAPPED);
  follow_frame (causes);
  zoe_paned_divide (paned, HITCHES_SHARE);
  return GTK_WIDGET (paned);
}
