#include "ui/report-panel.h"

#include "render/format.h"
#include "store/text.h"
#include "ui/report-tree.h"
#include "ui/resources.h"

#include <glib/gi18n.h>

#define LATEST_FRAMES 120
#define REST_MS 400     /* between live updates: figures that change faster cannot be read */
#define REST_PER_WORK 4 /* and a slow report rests for longer, so that it does not take a whole core */

typedef enum {
  SCOPE_EVERYTHING,
  SCOPE_LATEST,
  SCOPE_RANGE,
} Scope;

typedef struct {
  Scope scope;
  ZoeSpan range;
  ZoeCapture *capture;
} Request;

struct _ZoeReportPanel {
  AdwBin parent_instance;

  GtkLabel *summary;
  GtkWidget *clear_button;
  GtkSpinner *spinner;
  GtkWidget *notices_button;
  AdwButtonContent *notices_count;
  GtkLabel *notices;
  ZoeReportTree *gpu;
  ZoeReportTree *cpu;

  ZoeView *view;
  Request asked;         /* the last one; its capture is NULL before the first */
  GCancellable *working; /* set while a thread has it */
  gint64 began;
  guint rest;             /* a timeout */
  ZoeFrameReport *report; /* the trees point into it */
  Scope shown_scope;
};

G_DEFINE_FINAL_TYPE (ZoeReportPanel, zoe_report_panel, ADW_TYPE_BIN)

static void update (ZoeReportPanel *self);

static char *
summarize (const Request *request, const ZoeFrameReport *report)
{
  gulong frames = report->cpu.frames;
  if (request->scope == SCOPE_RANGE) {
    ZoeFigure length = zoe_format_duration (zoe_time_between (request->range.start, request->range.end));
    if (report->is_one_frame)
      return g_strdup_printf (_ ("Totals for the selected %s"), length.text);
    return g_strdup_printf (
        ngettext ("Mean of %lu frame in the selected %s", "Mean of %lu frames in the selected %s", frames),
        frames, length.text);
  }
  if (report->is_one_frame)
    return g_strdup (_ ("Everything recorded"));
  if (request->scope == SCOPE_LATEST)
    return g_strdup_printf (
        ngettext ("Mean of the latest %lu frame", "Mean of the latest %lu frames", frames), frames);
  return g_strdup_printf (ngettext ("Mean of %lu frame", "Mean of all %lu frames", frames), frames);
}

static void
show_notices (ZoeReportPanel *self, GStrv notices)
{
  guint count = notices ? g_strv_length (notices) : 0;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < count; i++) {
    g_string_append (text, i > 0 ? "\n\n" : "");
    zoe_append_printable (text, notices[i]);
  }

  g_autofree char *label = g_strdup_printf (ngettext ("%u Notice", "%u Notices", count), count);
  adw_button_content_set_label (self->notices_count, label);
  gtk_label_set_text (self->notices, text->str);
  gtk_widget_set_visible (self->notices_button, count > 0);
}

/* Takes the report, which may be NULL. */
static void
show_report (ZoeReportPanel *self, ZoeFrameReport *report, const char *summary)
{
  gboolean linger = self->asked.scope == SCOPE_LATEST && self->shown_scope == SCOPE_LATEST;
  gboolean has_gpu = report && report->capture->totals.gpu_zones > 0;
  zoe_report_tree_show (self->gpu, has_gpu ? &report->gpu : NULL, linger);
  zoe_report_tree_show (self->cpu, report ? &report->cpu : NULL, linger);
  gtk_widget_set_visible (GTK_WIDGET (self->gpu), has_gpu);
  gtk_label_set_text (self->summary, summary);
  show_notices (self, report ? report->notices : NULL);

  g_clear_pointer (&self->report, zoe_frame_report_free);
  self->report = report;
  self->shown_scope = self->asked.scope;
}

static void
stop_work (ZoeReportPanel *self)
{
  g_cancellable_cancel (self->working);
  g_clear_object (&self->working);
  g_clear_handle_id (&self->rest, g_source_remove);
}

static void
on_rested (gpointer user_data)
{
  ZoeReportPanel *self = user_data;
  self->rest = 0;
  update (self);
}

static void
on_reported (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  ZoeFrameReport *report = g_task_propagate_pointer (G_TASK (result), &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return; /* and the panel may be gone */

  ZoeReportPanel *self = user_data;
  g_autofree char *summary = report ? summarize (&self->asked, report) : g_strdup (error->message);
  g_clear_object (&self->working);
  gtk_spinner_stop (self->spinner);
  show_report (self, report, summary);

  gint64 work_ms = (g_get_monotonic_time () - self->began) / 1000;
  self->rest = g_timeout_add_once (MAX (REST_MS, REST_PER_WORK * work_ms), on_rested, self);
}

static void
report_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  ZoeReportOptions options = ZOE_REPORT_DEFAULTS;
  options.range = request->range;

  GError *error = NULL;
  ZoeFrameReport *report = zoe_frame_report_new (request->capture, &options, cancellable, &error);
  if (report)
    g_task_return_pointer (task, report, (GDestroyNotify) zoe_frame_report_free);
  else
    g_task_return_error (task, error);
}

static void
request_free (gpointer data)
{
  Request *request = data;
  zoe_capture_unref (request->capture);
  g_free (request);
}

static Request
make_request (ZoeView *view)
{
  ZoeCapture *capture = zoe_view_get_capture (view);
  Request request = { SCOPE_EVERYTHING, ZOE_REPORT_DEFAULTS.range, capture };
  if (zoe_view_get_range (view)) {
    request.scope = SCOPE_RANGE;
    request.range = *zoe_view_get_range (view);
  } else if (zoe_view_is_live (view)) {
    request.scope = SCOPE_LATEST;
    if (capture->n_settled_frames > LATEST_FRAMES)
      request.range = (ZoeSpan){ capture->frames[capture->n_settled_frames - LATEST_FRAMES].start,
                                 capture->frames[capture->n_settled_frames - 1].end };
  }
  return request;
}

/* Whether newer data could change the figures, and the user wants them changed. */
static gboolean
wants_newer_data (ZoeReportPanel *self)
{
  const ZoeCapture *old = self->asked.capture;
  if (self->asked.scope == SCOPE_LATEST)
    return zoe_view_is_following (self->view);
  return old->n_settled_frames == 0 || old->frames[old->n_settled_frames - 1].end < self->asked.range.end;
}

static void
update (ZoeReportPanel *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  Request request = make_request (self->view);
  gboolean is_new_question =
      !self->asked.capture || request.scope != self->asked.scope ||
      (request.scope == SCOPE_RANGE && !zoe_span_equal (request.range, self->asked.range));
  if (!is_new_question &&
      (self->working || self->rest || request.capture == self->asked.capture || !wants_newer_data (self)))
    return;

  stop_work (self);
  gtk_spinner_set_spinning (self->spinner, is_new_question);
  gtk_widget_set_visible (self->clear_button, request.scope == SCOPE_RANGE);
  g_clear_pointer (&self->asked.capture, zoe_capture_unref);
  self->asked = (Request){ request.scope, request.range, zoe_capture_ref (request.capture) };
  self->working = g_cancellable_new ();
  self->began = g_get_monotonic_time ();

  g_autoptr (GTask) task = g_task_new (NULL, self->working, on_reported, self);
  zoe_capture_ref (request.capture);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, report_in_thread);
}

static void
on_view_reset (ZoeReportPanel *self)
{
  stop_work (self);
  g_clear_pointer (&self->asked.capture, zoe_capture_unref);
  show_report (self, NULL, _ ("Adding up the zones…"));
}

static void
clear_range (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_view_set_range (ZOE_REPORT_PANEL (widget)->view, NULL);
}

void
zoe_report_panel_set_view (ZoeReportPanel *self, ZoeView *view)
{
  self->view = g_object_ref (view);
  g_signal_connect_object (view, "reset", G_CALLBACK (on_view_reset), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "range-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}

static void
zoe_report_panel_dispose (GObject *object)
{
  ZoeReportPanel *self = ZOE_REPORT_PANEL (object);
  stop_work (self);
  g_clear_object (&self->view);
  G_OBJECT_CLASS (zoe_report_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->asked.capture, zoe_capture_unref);
  g_clear_pointer (&self->report, zoe_frame_report_free);
}

static void
zoe_report_panel_class_init (ZoeReportPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_report_panel_dispose;
  g_type_ensure (ZOE_TYPE_REPORT_TREE);
  gtk_widget_class_install_action (widget_class, "report.clear-range", NULL, clear_range);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/report-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, clear_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, notices_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, notices_count);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, notices);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, gpu);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, cpu);
}

static void
zoe_report_panel_init (ZoeReportPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
