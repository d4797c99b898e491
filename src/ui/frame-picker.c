#include "ui/frame-picker.h"

#include "report/scope.h"
#include "store/text.h"
#include "ui/frame-names.h"
#include "ui/resources.h"
#include "ui/rows.h"

#include <glib/gi18n.h>

#define MOST_ROWS 30

struct _ZoeFramePicker {
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkListBox *list;
  GtkLabel *status;

  ZoeView *view;
  ZoeQuery *query;
  const GArray *names; /* the query's */
};

G_DEFINE_FINAL_TYPE (ZoeFramePicker, zoe_frame_picker, GTK_TYPE_POPOVER)

static char *
describe_count (const ZoeFrameName *name)
{
  gulong count = name->count;
  if (name->kind == ZOE_FRAME_NAME_SET)
    return g_strdup_printf (ngettext ("%lu frame", "%lu frames", count), count);
  if (name->kind == ZOE_FRAME_NAME_ZONE)
    return g_strdup_printf (ngettext ("%lu zone", "%lu zones", count), count);
  return g_strdup_printf (ngettext ("%lu marker", "%lu markers", count), count);
}

static void
add_row (ZoeFramePicker *self, const char *name, const char *title, const char *count)
{
  g_autofree char *printable = zoe_printable (title);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  gtk_box_append (box, g_object_new (GTK_TYPE_INSCRIPTION, "text", printable, "hexpand", TRUE, "valign",
                                     GTK_ALIGN_CENTER, "text-overflow",
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", count, "css-classes",
                                     (const char *[]){ "dim-label", "numeric", NULL }, NULL));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_object_set_data_full (G_OBJECT (row), "name", g_strdup (name), g_free);
  gtk_list_box_append (self->list, row);
}

static void
fill_list (ZoeFramePicker *self)
{
  const char *sought = gtk_editable_get_text (self->search);
  const ZoeScope scope = { .name = *sought ? (char *) sought : NULL };
  guint found = 0;

  zoe_rows_clear (self->list);
  if (!*sought && zoe_view_get_frame_marker (self->view))
    add_row (self, "", _ ("The Capture’s Own Frames"), "");
  for (guint i = 0; self->names && i < self->names->len && found <= MOST_ROWS; i++) {
    const ZoeFrameName *name = &g_array_index (self->names, ZoeFrameName, i);
    if (zoe_scope_has_name (&scope, name->name) && ++found <= MOST_ROWS) {
      g_autofree char *count = describe_count (name);
      add_row (self, name->name, name->name, count);
    }
  }
  gtk_label_set_text (self->status,
                      !self->names        ? _ ("Counting the zones…")
                      : found > MOST_ROWS ? _ ("Type to find others")
                      : found > 0 ? _ ("Each zone is a frame. A marker ends one frame and starts the next.")
                                  : _ ("Nothing has that name"));
}

static void
show_names (GtkWidget *page, const ZoeQuestion *question, gpointer answer, const GError *error)
{
  ZoeFramePicker *self = ZOE_FRAME_PICKER (page);
  self->names = answer;
  if (!question || !question->is_update) /* rows must not move under the pointer */
    fill_list (self);
  if (error)
    gtk_label_set_text (self->status, error->message);
}

static void
on_row_activated (ZoeFramePicker *self, GtkListBoxRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.reframe", "s",
                              g_object_get_data (G_OBJECT (row), "name"));
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
choose_first (ZoeFramePicker *self)
{
  fill_list (self); /* the entry announces changes only after a pause */
  if (gtk_list_box_get_row_at_index (self->list, 0))
    on_row_activated (self, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
on_shown (ZoeFramePicker *self)
{
  gtk_editable_set_text (self->search, "");
  fill_list (self);
}

GtkWidget *
zoe_frame_picker_new (ZoeView *view)
{
  static const ZoeQueryFuncs funcs = { NULL, NULL, zoe_frame_names_list, (GDestroyNotify) g_array_unref,
                                       show_names };
  ZoeFramePicker *self = g_object_new (ZOE_TYPE_FRAME_PICKER, NULL);
  self->view = view;
  self->query = zoe_query_new (GTK_WIDGET (self), view, &funcs);
  g_signal_connect (self, "show", G_CALLBACK (on_shown), NULL);
  return GTK_WIDGET (self);
}

static void
zoe_frame_picker_dispose (GObject *object)
{
  g_clear_object (&ZOE_FRAME_PICKER (object)->query);
  G_OBJECT_CLASS (zoe_frame_picker_parent_class)->dispose (object);
}

static void
zoe_frame_picker_class_init (ZoeFramePickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = zoe_frame_picker_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/frame-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeFramePicker, search);
  gtk_widget_class_bind_template_child (widget_class, ZoeFramePicker, list);
  gtk_widget_class_bind_template_child (widget_class, ZoeFramePicker, status);
  gtk_widget_class_bind_template_callback (widget_class, choose_first);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
zoe_frame_picker_init (ZoeFramePicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
