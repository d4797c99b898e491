/* What is installed for the desktop. The arguments are the source folder, the desktop file and the metainfo.
 */
#include "support.h"

#include <glib/gstdio.h>

static const char *root, *desktop_file, *metainfo_file;

static char *
run (const char *const *argv, const char *const *env)
{
  g_autoptr (TestChild) child = test_run (argv, env);
  if (child->status != 0)
    g_error ("%s failed: %s%s", argv[0], child->out, child->err);
  return g_steal_pointer (&child->out);
}

static void
test_validators (void)
{
  g_autofree char *data = g_build_filename (root, "data", NULL);
  g_autofree char *hints = run (TEST_LIST ("desktop-file-validate", desktop_file), NULL);
  g_assert_cmpstr (hints, ==, "");
  g_free (run (TEST_LIST ("appstreamcli", "validate", "--no-net", metainfo_file), NULL));
  g_free (run (TEST_LIST ("glib-compile-schemas", "--strict", "--dry-run", data), NULL));
}

TEST_SCENARIO (one_zone)
{
  ZOE_ZONE ("Work");
}

static void
test_magic (void)
{
  g_autofree char *source = g_build_filename (root, "data", ZOE_APP_ID ".mime.xml", NULL);
  g_autofree char *database = g_build_filename (g_get_user_data_dir (), "mime", NULL);
  g_autofree char *packages = g_build_filename (database, "packages", NULL);
  g_assert_no_errno (g_mkdir_with_parents (packages, 0700));
  g_free (run (TEST_LIST ("cp", source, packages), NULL));
  g_free (run (TEST_LIST ("update-mime-database", database), NULL));

  g_autofree char *path = test_record_file ("one_zone", NULL);
  g_autoptr (GBytes) capture = test_read_file (path);
  g_autofree char *type =
      g_content_type_guess (NULL, g_bytes_get_data (capture, NULL), g_bytes_get_size (capture), NULL);
  g_assert_cmpstr (type, ==, "application/x-zoetrope-capture");
}

static void
test_potfiles (void)
{
  static const char list[] = "cd \"$0\" && { ls data/*.in data/*.gschema.xml; "
                             "grep -rlE 'translatable=\"yes\"|\\b(N?C?_|ngettext) \\(' src; } | sort";
  g_autofree char *path = g_build_filename (root, "po", "POTFILES", NULL), *listed = NULL;
  g_autofree char *found = run (TEST_LIST ("sh", "-c", list, root), NULL);
  g_assert_true (g_file_get_contents (path, &listed, NULL, NULL));
  g_assert_cmpstr (listed, ==, found);
}

/* The template is made afresh, so that a new string fails this until it is translated. */
static void
test_german_is_complete (void)
{
  static const char compare[] = "cd \"$0\" && xgettext --from-code=UTF-8 -k_ -kN_ -kC_:1c,2 -kNC_:1c,2 "
                                "-f po/POTFILES -o \"$1\" && msgcmp po/de.po \"$1\" && "
                                "msgfmt --check-format -o /dev/null po/de.po";
  g_autofree char *template = test_path ("zoetrope.pot"), *text = NULL;

  g_free (run (TEST_LIST ("sh", "-c", compare, root, template), NULL));
  g_assert_true (g_file_get_contents (template, &text, NULL, NULL));
  test_assert_contains (text, "msgid \"Call Tree\"");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 4);
  root = argv[1];
  desktop_file = argv[2];
  metainfo_file = argv[3];

  g_test_add_func ("/data/validators", test_validators);
  g_test_add_func ("/data/magic", test_magic);
  g_test_add_func ("/data/potfiles", test_potfiles);
  g_test_add_func ("/data/german-is-complete", test_german_is_complete);
  return g_test_run ();
}
