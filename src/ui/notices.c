#include "ui/notices.h"

#include "store/text.h"
#include "ui/resources.h"

#include <glib/gi18n.h>

struct _ZoeNotices {
  AdwBin parent_instance;

  AdwButtonContent *count;
  GtkLabel *text;
};

G_DEFINE_FINAL_TYPE (ZoeNotices, zoe_notices, ADW_TYPE_BIN)

void
zoe_notices_show (ZoeNotices *self, GStrv notices, GStrv except)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 0;
  for (gsize i = 0; notices && notices[i]; i++) {
    if (!except || !g_strv_contains ((const char *const *) except, notices[i])) {
      g_string_append (text, count++ > 0 ? "\n\n" : "");
      zoe_append_printable (text, notices[i]);
    }
  }
  if (g_str_equal (text->str, gtk_label_get_text (self->text)))
    return;

  g_autofree char *label = g_strdup_printf (ngettext ("%u Notice", "%u Notices", count), count);
  adw_button_content_set_label (self->count, label);
  gtk_label_set_text (self->text, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
}

static void
zoe_notices_class_init (ZoeNoticesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/notices.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeNotices, count);
  gtk_widget_class_bind_template_child (widget_class, ZoeNotices, text);
}

static void
zoe_notices_init (ZoeNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
