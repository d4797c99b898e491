#include "ui/start-page.h"

#include "ui/connector.h"
#include "ui/resources.h"
#include "ui/rows.h"
#include "ui/settings.h"
#include "ui/spools.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

struct _ZoeStartPage {
  AdwBin parent_instance;

  GtkWidget *unsaved_group;
  GtkListBox *unsaved;
  GtkListBox *recent;
  GtkWidget *no_recent;
};

G_DEFINE_FINAL_TYPE (ZoeStartPage, zoe_start_page, ADW_TYPE_BIN)

static char *
name_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const char *home = g_get_home_dir ();
  const char *rest = g_str_has_prefix (folder, home) ? folder + strlen (home) : NULL;
  g_autofree char *shorter = rest && (*rest == '/' || !*rest) ? g_strconcat ("~", rest, NULL) : NULL;
  return g_filename_display_name (shorter ? shorter : folder);
}

static void
show_recent (ZoeStartPage *self)
{
  g_auto (GStrv) paths = zoe_settings_dup_list ("recent-files");
  zoe_rows_clear (self->recent);
  for (gsize i = 0; paths[i]; i++) {
    g_autofree char *name = g_filename_display_basename (paths[i]), *folder = name_folder_of (paths[i]);
    AdwActionRow *row =
        zoe_rows_add (self->recent, name, folder, "win.open-path", g_variant_new_bytestring (paths[i]));
    zoe_row_add_button (row, "window-close-symbolic", _ ("Remove From the List"), "start.forget");
  }
  gtk_widget_set_visible (GTK_WIDGET (self->recent), paths[0] != NULL);
  gtk_widget_set_visible (self->no_recent, paths[0] == NULL);
}

static void
show_unsaved (ZoeStartPage *self)
{
  g_auto (GStrv) paths = zoe_spool_list_abandoned ();
  zoe_rows_clear (self->unsaved);
  for (gsize i = 0; paths[i]; i++) {
    GStatBuf status = { 0 };
    g_stat (paths[i], &status);
    g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (status.st_mtime);
    /* Translators: a date and a time, as g_date_time_format() takes them. */
    g_autofree char *when = g_date_time_format (time, _ ("%-d %B, %H:%M")),
                    *size = g_format_size (status.st_size);
    AdwActionRow *row =
        zoe_rows_add (self->unsaved, when, size, "win.open-path", g_variant_new_bytestring (paths[i]));
    zoe_row_add_button (row, "user-trash-symbolic", _ ("Discard This Capture"), "start.discard");
  }
  gtk_widget_set_visible (self->unsaved_group, paths[0] != NULL);
}

static void
forget_action (GtkWidget *widget, const char *action, GVariant *path)
{
  zoe_settings_forget ("recent-files", g_variant_get_bytestring (path));
}

static void
discard_action (GtkWidget *widget, const char *action, GVariant *path)
{
  g_unlink (g_variant_get_bytestring (path));
  show_unsaved (ZOE_START_PAGE (widget));
}

static void
zoe_start_page_class_init (ZoeStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (ZOE_TYPE_CONNECTOR);
  gtk_widget_class_install_action (widget_class, "start.forget", "ay", forget_action);
  gtk_widget_class_install_action (widget_class, "start.discard", "ay", discard_action);
  gtk_widget_class_set_css_name (widget_class, "startpage");
  gtk_widget_class_set_template_from_resource (widget_class, ZOE_RESOURCES "/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, ZoeStartPage, unsaved_group);
  gtk_widget_class_bind_template_child (widget_class, ZoeStartPage, unsaved);
  gtk_widget_class_bind_template_child (widget_class, ZoeStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, ZoeStartPage, no_recent);
}

static void
zoe_start_page_init (ZoeStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (zoe_settings_get (), "changed::recent-files", G_CALLBACK (show_recent), self,
                           G_CONNECT_SWAPPED);
  show_recent (self);
  show_unsaved (self);
}
