#include "ui/settings.h"

#define MOST_REMEMBERED 8

char *
zoe_path_from_program (const char *relative)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "");
  return g_canonicalize_filename (relative, program ? folder : NULL);
}

gboolean
zoe_is_sandboxed (void)
{
  return g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS);
}

/* The program's own schema comes before the system's, which may be that of another version. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const folders[] = { "../../data", "../share/glib-2.0/schemas" };
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *folder = zoe_path_from_program (folders[i]);
    g_autoptr (GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
    GSettingsSchema *schema = source ? g_settings_schema_source_lookup (source, ZOE_APP_ID, FALSE) : NULL;
    if (schema)
      return schema;
  }
  return system ? g_settings_schema_source_lookup (system, ZOE_APP_ID, TRUE) : NULL;
}

GSettings *
zoe_settings_get (void)
{
  static GSettings *settings;
  if (!settings) {
    g_autoptr (GSettingsSchema) schema = find_schema ();
    if (!schema)
      g_error ("The schema " ZOE_APP_ID " is not installed, or glib-compile-schemas has not been run");
    settings = g_settings_new_full (schema, NULL, NULL);
  }
  return settings;
}

GStrv
zoe_settings_dup_list (const char *key)
{
  g_autoptr (GVariant) list = g_settings_get_value (zoe_settings_get (), key);
  return g_variant_dup_bytestring_array (list, NULL);
}

static void
rewrite_list (const char *key, const char *entry, gboolean is_kept)
{
  g_auto (GStrv) old = zoe_settings_dup_list (key);
  const char *entries[MOST_REMEMBERED] = { entry };
  gssize count = is_kept ? 1 : 0;

  for (gsize i = 0; old[i] && count < MOST_REMEMBERED; i++)
    if (!g_str_equal (old[i], entry))
      entries[count++] = old[i];
  g_settings_set_value (zoe_settings_get (), key, g_variant_new_bytestring_array (entries, count));
}

void
zoe_settings_remember (const char *key, const char *entry)
{
  rewrite_list (key, entry, TRUE);
}

void
zoe_settings_forget (const char *key, const char *entry)
{
  rewrite_list (key, entry, FALSE);
}

GtkWidget *
zoe_settings_build_form (const char *resource)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (resource);
  g_autoptr (GSettingsSchema) schema = NULL;
  g_object_get (zoe_settings_get (), "settings-schema", &schema, NULL);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);

  for (gsize i = 0; keys[i]; i++) {
    GObject *control = gtk_builder_get_object (builder, keys[i]);
    const char *property = GTK_IS_SPIN_BUTTON (control) ? "value"
                           : GTK_IS_EDITABLE (control)  ? "text"
                                                        : "active";
    if (control)
      g_settings_bind (zoe_settings_get (), keys[i], control, property, G_SETTINGS_BIND_DEFAULT);
  }
  return GTK_WIDGET (g_object_ref (gtk_builder_get_object (builder, "root")));
}
