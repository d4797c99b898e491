#include "ui/report-panel.h"

#include "ui/notices.h"
#include "ui/report-recipe.h"
#include "ui/report-tree.h"
#include "ui/resources.h"
#include "ui/settings.h"
#include "ui/switches.h"

#include <glib/gi18n.h>

struct _ZoeReportPanel {
  AdwBin parent_instance;

  ZoeSwitches *switches;
  GtkLabel *rates;
  GtkLabel *summary;
  GtkSpinner *spinner;
  ZoeNotices *notices;
  GtkEditable *filter;
  GtkWidget *pause_button;
  GtkWidget *clear_button;
  GtkMenuButton *options_button;
  ZoeReportTree *gpu;
  ZoeReportTree *cpu;

  ZoeQuery *query;
  ZoeSharedMemo *memo;
  const ZoeFrameReport *report; /* the query's */
};

G_DEFINE_FINAL_TYPE (ZoeReportPanel, zoe_report_panel, ADW_TYPE_BIN)

static gpointer
copy_options (GtkWidget *page)
{
  return zoe_report_recipe_new (gtk_editable_get_text (ZOE_REPORT_PANEL (page)->filter),
                                ZOE_REPORT_PANEL (page)->memo);
}

static ZoeTreeFlags
choose_flags (const ZoeQuestion *question, const ZoeFrameReport *older)
{
  const ZoeReportOptions *options = &((const ZoeReportRecipe *) question->options)->options;
  if (!question->is_update)
    return ZOE_TREE_REORDER | (options->scope.name ? ZOE_TREE_EXPAND : 0);
  if (!older || older->is_one_frame) /* what ran before the first frame will not come back */
    return ZOE_TREE_REORDER;

  /* A row that fell under the minimum is not absent, and zeros would be wrong for it. */
  gboolean lingers = question->coverage == ZOE_COVERS_LATEST && options->min_ms == 0;
  return (lingers ? ZOE_TREE_LINGER : 0) | (options->by_time ? ZOE_TREE_REORDER : 0);
}

static void
show_report (GtkWidget *page, const ZoeQuestion *question, gpointer answer, const GError *error)
{
  ZoeReportPanel *self = ZOE_REPORT_PANEL (page);
  const ZoeFrameReport *older = self->report, *report = self->report = question ? answer : NULL;
  gboolean has_gpu = report && report->capture->totals.gpu_zones > 0;
  gboolean is_latest = question && question->coverage == ZOE_COVERS_LATEST;
  ZoeTreeFlags flags = report ? choose_flags (question, older) : 0;
  g_autofree char *rates = report ? zoe_report_describe_rates (report) : g_strdup ("");
  g_autofree char *summary = report ? zoe_report_describe_coverage (question, report)
                                    : g_strdup (error ? error->message : _ ("Adding up the zones…"));

  if (!question) {
    g_clear_pointer (&self->memo, zoe_shared_memo_unref);
    self->memo = zoe_shared_memo_new ();
  }
  zoe_report_tree_show (self->gpu, has_gpu ? &report->gpu : NULL, has_gpu ? flags : 0);
  zoe_report_tree_show (self->cpu, report ? &report->cpu : NULL, flags);
  zoe_notices_show (self->notices, report ? report->notices : NULL, report ? report->capture->notices : NULL);
  gtk_label_set_label (self->rates, rates);
  gtk_label_set_label (self->summary, summary);
  gtk_widget_set_visible (GTK_WIDGET (self->rates), *rates != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->gpu), has_gpu);
  gtk_widget_set_visible (self->pause_button, is_latest);
  gtk_widget_set_visible (self->clear_button, is_latest);
  gtk_widget_action_set_enabled (page, "report.copy", report != NULL);
}

static void
ask_again (ZoeReportPanel *self)
{
  zoe_query_ask_again (self->query);
}

static void
clear_filter (ZoeReportPanel *self)
{
  gtk_editable_set_text (self->filter, "");
}

static void
clear_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  zoe_query_clear (ZOE_REPORT_PANEL (widget)->query);
}

static void
copy_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *text = zoe_frame_report_to_text (ZOE_REPORT_PANEL (widget)->report);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  gtk_widget_activate_action (widget, "win.toast", "s", _ ("Copied the report"));
}

static void
build_options (GtkMenuButton *button, gpointer unused)
{
  if (!gtk_menu_button_get_popover (button)) {
    g_autoptr (GtkWidget) popover = zoe_settings_build_form (ZOE_RESOURCES "/report-options.ui");
    gtk_menu_button_set_popover (button, popover);
  }
}

GtkWidget *
zoe_report_panel_new (ZoeView *view)
{
  static const ZoeQueryFuncs funcs = { copy_options, zoe_report_recipe_free, zoe_report_recipe_follow,
                                       (GDestroyNotify) zoe_frame_report_free, show_report };
  static const char *const options[] = { "changed::cpu-depth", "changed::gpu-depth", "changed::minimum-time",
                                         "changed::sort-by-time" };
  ZoeReportPanel *self = g_object_new (ZOE_TYPE_REPORT_PANEL, NULL);

  self->query = zoe_query_new (GTK_WIDGET (self), view, &funcs);
  g_object_bind_property (self->query, "busy", self->spinner, "spinning", G_BINDING_DEFAULT);
  g_object_bind_property (self->query, "paused", self->pause_button, "active", G_BINDING_BIDIRECTIONAL);
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    g_signal_connect_object (zoe_settings_get (), options[i], G_CALLBACK (zoe_query_ask_again), self->query,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (self->cpu, "zone-selected", G_CALLBACK (zoe_view_set_highlight), view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->gpu, "zone-selected", G_CALLBACK (zoe_view_set_highlight), view,
                           G_CONNECT_SWAPPED);
  zoe_switches_set_view (self->switches, view);
  gtk_menu_button_set_create_popup_func (self->options_button, build_options, NULL, NULL);
  show_report (GTK_WIDGET (self), NULL, NULL, NULL);
  return GTK_WIDGET (self);
}

static void
zoe_report_panel_dispose (GObject *object)
{
  /* The trees point into the query's report. */
  G_GNUC_UNUSED g_autoptr (ZoeQuery) query = g_steal_pointer (&ZOE_REPORT_PANEL (object)->query);
  G_OBJECT_CLASS (zoe_report_panel_parent_class)->dispose (object);
  g_clear_pointer (&ZOE_REPORT_PANEL (object)->memo, zoe_shared_memo_unref);
}

static void
zoe_report_panel_class_init (ZoeReportPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_report_panel_dispose;
  g_type_ensure (ZOE_TYPE_NOTICES);
  g_type_ensure (ZOE_TYPE_REPORT_TREE);
  g_type_ensure (ZOE_TYPE_SWITCHES);
  gtk_widget_class_install_action (widget_class, "report.clear", NULL, clear_action);
  gtk_widget_class_install_action (widget_class, "report.copy", NULL, copy_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "report.copy", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/report-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, switches);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, rates);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, notices);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, filter);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, pause_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, clear_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, options_button);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, gpu);
  gtk_widget_class_bind_template_child (widget_class, ZoeReportPanel, cpu);
  gtk_widget_class_bind_template_callback (widget_class, ask_again);
  gtk_widget_class_bind_template_callback (widget_class, clear_filter);
}

static void
zoe_report_panel_init (ZoeReportPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
