#include "gir/script-private.h"

#include "analysis/hitches.h"
#include "report/frame-times.h"

typedef char *(*Print) (gconstpointer result, ZoeReportStyle style);

struct _ZoeScriptReport {
  GObject parent;
  gpointer result;
  Print print;
  GDestroyNotify free;
};

G_DEFINE_FINAL_TYPE (ZoeScriptReport, zoe_script_report, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  ZoeScriptReport *self = ZOE_SCRIPT_REPORT (object);

  if (self->result != NULL)
    self->free (self->result);
  G_OBJECT_CLASS (zoe_script_report_parent_class)->finalize (object);
}

static void
zoe_script_report_class_init (ZoeScriptReportClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
zoe_script_report_init (ZoeScriptReport *self)
{
}

static ZoeScriptReport *
wrap (gpointer result, Print print, GDestroyNotify free)
{
  if (result == NULL)
    return NULL;

  ZoeScriptReport *self = g_object_new (zoe_script_report_get_type (), NULL);
  self->result = result;
  self->print = print;
  self->free = free;
  return self;
}

/**
 * zoe_script_report_to_text:
 *
 * Returns: what the command of the same name prints, without its notices
 */
char *
zoe_script_report_to_text (ZoeScriptReport *self)
{
  g_return_val_if_fail (self->result != NULL, NULL);
  return self->print (self->result, ZOE_REPORT_TEXT);
}

/**
 * zoe_script_report_to_json:
 *
 * Returns: every row and notice, as the command prints them with `--json`
 */
char *
zoe_script_report_to_json (ZoeScriptReport *self)
{
  g_return_val_if_fail (self->result != NULL, NULL);
  return self->print (self->result, ZOE_REPORT_JSON);
}

static char *
print_frame_report (gconstpointer report, ZoeReportStyle style)
{
  return style == ZOE_REPORT_JSON ? zoe_frame_report_to_json (report) : zoe_frame_report_to_text (report);
}

/**
 * zoe_script_capture_report:
 * @options: (nullable): what it covers
 *
 * Returns: (transfer full): what each zone costs a frame, on average
 */
ZoeScriptReport *
zoe_script_capture_report (ZoeScriptCapture *self, ZoeScriptOptions *options, GError **error)
{
  ZoeScriptSettings settings;

  if (!zoe_script_options_resolve (options, self->capture, &settings, error))
    return NULL;
  return wrap (zoe_frame_report_new (self->capture, &settings.frame_report, NULL, error), print_frame_report,
               (GDestroyNotify) zoe_frame_report_free);
}

static char *
print_tree (gconstpointer tree, ZoeReportStyle style)
{
  return zoe_tree_print (tree, style, 1, 0);
}

/**
 * zoe_script_capture_tree:
 * @options: (nullable): what it covers
 *
 * Returns: (transfer full): the call tree
 */
ZoeScriptReport *
zoe_script_capture_tree (ZoeScriptCapture *self, ZoeScriptOptions *options, GError **error)
{
  ZoeScriptSettings settings;

  if (!zoe_script_options_resolve (options, self->capture, &settings, error))
    return NULL;
  return wrap (zoe_tree_new (self->capture, &settings.frame_report.scope, &settings.tree, NULL, error),
               print_tree, (GDestroyNotify) zoe_tree_free);
}

static char *
print_stats (gconstpointer stats, ZoeReportStyle style)
{
  return zoe_stats_print (stats, style);
}

/**
 * zoe_script_capture_stats:
 * @options: (nullable): what it covers
 *
 * Returns: (transfer full): a row of statistics for each name
 */
ZoeScriptReport *
zoe_script_capture_stats (ZoeScriptCapture *self, ZoeScriptOptions *options, GError **error)
{
  ZoeScriptSettings settings;

  if (!zoe_script_options_resolve (options, self->capture, &settings, error))
    return NULL;
  return wrap (zoe_stats_new (self->capture, &settings.frame_report.scope, &settings.stats, NULL, error),
               print_stats, (GDestroyNotify) zoe_stats_free);
}

static char *
print_frame_times (gconstpointer times, ZoeReportStyle style)
{
  return zoe_frame_times_print (times, style, FALSE);
}

/**
 * zoe_script_capture_frame_times:
 * @options: (nullable): its range and budget
 *
 * Returns: (transfer full): how long the frames took, and what bound them
 */
ZoeScriptReport *
zoe_script_capture_frame_times (ZoeScriptCapture *self, ZoeScriptOptions *options, GError **error)
{
  ZoeScriptSettings settings;

  if (!zoe_script_options_resolve (options, self->capture, &settings, error))
    return NULL;
  return wrap (zoe_frame_times_new (self->capture, &settings.frame_report.scope, settings.budget),
               print_frame_times, (GDestroyNotify) zoe_frame_times_free);
}

static char *
print_explanation (gconstpointer explanation, ZoeReportStyle style)
{
  return zoe_explanation_print (explanation, NULL, style, FALSE);
}

/**
 * zoe_script_capture_explain:
 * @frame: (nullable): one of its frames, or %NULL for the slowest
 *
 * Returns: (transfer full): why that frame was slow
 */
ZoeScriptReport *
zoe_script_capture_explain (ZoeScriptCapture *self, ZoeScriptFrame *frame, GError **error)
{
  gsize index;

  if (!(frame != NULL ? zoe_find_numbered_frame (self->capture, frame->number, &index, error)
                      : zoe_find_slowest_frame (self->capture, ZOE_RANGE_ALL, &index, error)))
    return NULL;
  return wrap (zoe_explain (self->capture, index, NULL, error), print_explanation,
               (GDestroyNotify) zoe_explanation_free);
}
