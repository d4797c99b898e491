/* Includes point one way. The argument is the src folder. */
#include "support.h"

typedef struct {
  const char *folder;
  const char *may_use; /* besides itself and libc */
} Layer;

static const Layer layers[] = {
  { "core/wire", "" },
  { "core/collector", "wire Zoetrope" },
  { "core/gpu", "collector wire Zoetrope epoxy vulkan" },
  { "core/tracy", "Zoetrope epoxy vulkan tracy .." },
  { "core/store", "wire GLib GIO" },
  { "core/report", "store wire GLib GIO json-glib" },
  { "core/io", "store wire collector GLib GIO json-glib zstd" },
  { "core/analysis", "report store wire GLib GIO json-glib" },
  { "core/self", "report io store wire collector Zoetrope GLib GIO json-glib" },
  { "core/gir", "analysis report io store GLib GIO" },
  { "render", "report io store wire GLib GIO cairo" },
  { "cli", "analysis render report io store wire GLib GIO json-glib cairo" },
  { "ui", "analysis render report io store wire GLib GIO json-glib cairo GTK" },
  { "demo", "Zoetrope epoxy" },
  { "python", "Zoetrope Python" },
};

static const struct {
  const char *prefix;
  const char *library;
} libraries[] = {
  { "glib", "GLib" },   { "gobject", "GLib" },      { "gio", "GIO" },       { "json-glib", "json-glib" },
  { "zstd", "zstd" },   { "cairo", "cairo" },       { "pango", "cairo" },   { "gtk", "GTK" },
  { "gdk", "GTK" },     { "gsk", "GTK" },           { "graphene", "GTK" },  { "adwaita", "GTK" },
  { "epoxy", "epoxy" }, { "zoetrope", "Zoetrope" }, { "Python", "Python" },
};

static const char *source_folder;

static const Layer *
find_layer (const char *relative_path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    if (g_str_has_prefix (relative_path, layers[i].folder) && relative_path[strlen (layers[i].folder)] == '/')
      return &layers[i];
  return NULL;
}

/* The layer or library that a header belongs to. NULL for libc and for a file's own neighbours. */
static char *
find_owner (const char *header, gboolean is_quoted)
{
  const char *slash = strchr (header, '/');

  for (gsize i = 0; i < G_N_ELEMENTS (libraries); i++)
    if (g_str_has_prefix (header, libraries[i].prefix))
      return g_strdup (libraries[i].library);
  if (slash == NULL)
    return NULL;

  g_autofree char *first = g_strndup (header, slash - header), *in_core = g_strconcat ("core/", header, NULL);
  return is_quoted || find_layer (header) != NULL || find_layer (in_core) != NULL ? g_steal_pointer (&first)
                                                                                  : NULL;
}

static void
check_file (const char *path, const char *relative_path, GString *faults)
{
  const Layer *layer = find_layer (relative_path);
  if (layer == NULL) {
    g_string_append_printf (faults, "%s is in no layer\n", relative_path);
    return;
  }

  g_autoptr (GRegex) include =
      g_regex_new ("^\\s*#\\s*include\\s*([<\"])([^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *own_name = g_path_get_basename (layer->folder), *text = NULL;
  g_auto (GStrv) allowed = g_strsplit (layer->may_use, " ", 0);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (g_regex_match (include, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *quote = g_match_info_fetch (match, 1), *header = g_match_info_fetch (match, 2);
    g_autofree char *owner =
        strstr (header, "..") != NULL ? g_strdup ("..") : find_owner (header, *quote == '"');

    if (owner != NULL && !g_str_equal (owner, own_name) &&
        !g_strv_contains ((const char *const *) allowed, owner))
      g_string_append_printf (faults, "%s may not include %s\n", relative_path, header);
  }
}

/* Returns how many source files it saw. */
static guint
check_folder (const char *root, const char *relative_folder, GString *faults)
{
  g_autofree char *folder_path = g_build_filename (root, relative_folder, NULL);
  g_autoptr (GDir) folder = g_dir_open (folder_path, 0, NULL);
  guint count = 0;

  g_assert_nonnull (folder);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *relative_path = g_build_filename (relative_folder, name, NULL);
    g_autofree char *path = g_build_filename (root, relative_path, NULL);

    if (g_file_test (path, G_FILE_TEST_IS_DIR)) {
      count += check_folder (root, relative_path, faults);
    } else if (g_str_has_suffix (name, ".c") || g_str_has_suffix (name, ".h")) {
      check_file (path, relative_path, faults);
      count++;
    }
  }
  return count;
}

static void
test_source (void)
{
  g_autoptr (GString) faults = g_string_new (NULL);

  g_assert_cmpuint (check_folder (source_folder, "", faults), >, G_N_ELEMENTS (layers));
  g_assert_cmpstr (faults->str, ==, "");
}

static void
test_catches_faults (void)
{
  static const char *const cases[][3] = {
    { "core/store", "#include \"io/session.h\"", "may not include io/session.h" },
    { "core/store", "#include <report/frame-report.h>", "may not include report/frame-report.h" },
    { "core/store", "#include \"store/../io/session.h\"", "may not include store/../io" },
    { "core/wire", "#include <glib.h>", "may not include glib.h" },
    { "core/collector", "#  include <gio/gio.h>", "may not include gio/gio.h" },
    { "render", "#include <gtk/gtk.h>", "may not include gtk/gtk.h" },
    { "cli", "#include <adwaita.h>", "may not include adwaita.h" },
    { "demo", "#include \"collector/queue.h\"", "may not include collector/queue.h" },
    { "core/misc", "", "is in no layer" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *name = g_strdup_printf ("src-%zu", i), *root = test_path (name);
    g_autofree char *folder = g_build_filename (root, cases[i][0], NULL);
    g_autofree char *path = g_build_filename (folder, "fault.c", NULL);
    g_autofree char *text = g_strconcat ("#include <stdio.h>\n", cases[i][1], "\n", NULL);
    g_autoptr (GString) faults = g_string_new (NULL);

    g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
    g_assert_true (g_file_set_contents (path, text, -1, NULL));
    g_assert_cmpuint (check_folder (root, "", faults), ==, 1);
    test_assert_contains (faults->str, cases[i][2]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  source_folder = argv[1];

  g_test_add_func ("/project/layers/source", test_source);
  g_test_add_func ("/project/layers/catches-faults", test_catches_faults);
  return g_test_run ();
}
