/* `meson install`, and what a user then does with it. The arguments are the build folder, the README, the
 * page on GPU zones, and the installation's folders for programs and for libraries. With the Python module,
 * there follow its interpreter, its folder and its page. */
#include "support.h"

static const char *build_folder, *readme, *gpu_page, *program_folder, *library_folder;
static const char *python, *python_folder, *python_page;

typedef struct {
  char *programs;
  GStrv settings; /* under which only the installed files are found */
} Installation;

/* They name the real prefix. A sysroot would move the system's own modules as well. */
static void
relocate_modules (const char *folder, const char *root)
{
  const char *script = "sed -i \"s:^prefix=:&$2:\" \"$1\"/*.pc";
  g_autoptr (TestChild) sed = test_child_start (TEST_LIST ("sh", "-c", script, "sh", folder, root), NULL);

  test_child_succeed (sed);
}

static void
install (Installation *installation, gconstpointer unused)
{
  g_autofree char *root = test_path ("root"), *libraries = g_build_filename (root, library_folder, NULL);
  g_autofree char *modules = g_build_filename (libraries, "pkgconfig", NULL);
  g_autoptr (TestChild) meson = test_child_start (
      TEST_LIST ("meson", "install", "-C", build_folder, "--quiet", "--destdir", root), NULL);

  test_child_succeed (meson);
  relocate_modules (modules, root);
  installation->programs = g_build_filename (root, program_folder, NULL);
  installation->settings = g_environ_setenv (NULL, "LD_LIBRARY_PATH", libraries, TRUE);
  installation->settings = g_environ_setenv (installation->settings, "PKG_CONFIG_PATH", modules, TRUE);
}

static void
forget (Installation *installation, gconstpointer unused)
{
  g_free (installation->programs);
  g_strfreev (installation->settings);
}

static char *
run (const Installation *installation, const char *const *argv)
{
  g_autoptr (TestChild) child = test_child_start (argv, (const char *const *) installation->settings);

  test_child_succeed (child);
  return g_steal_pointer (&child->out);
}

static ZoeCapture *
record (const Installation *installation, const char *program, const char *argument)
{
  g_autofree char *cli = g_build_filename (installation->programs, "zoetrope-cli", NULL);
  g_autofree char *path = test_path ("run.zoe");

  g_free (run (installation, TEST_LIST (cli, "record", "-o", path, "--", program, argument)));
  ZoeCapture *capture = test_load (path);
  g_assert_true (capture->complete);
  return capture;
}

static void
test_programs (Installation *installation, gconstpointer unused)
{
  g_autofree char *app = g_build_filename (installation->programs, "zoetrope", NULL);
  g_autofree char *demo = g_build_filename (installation->programs, "zoetrope-demo", NULL);
  g_autofree char *help = run (installation, TEST_LIST (app, "--help"));
  g_autoptr (ZoeCapture) capture = record (installation, demo, "--frames=3");

  test_assert_contains (help, "--connect");
  g_assert_cmpuint (capture->n_frames, ==, 3);
}

static char *
write_first_example (const char *page, const char *language, const char *name)
{
  g_autofree char *text = NULL, *fence = g_strconcat ("```", language, "\n", NULL);

  g_assert_true (g_file_get_contents (page, &text, NULL, NULL));
  test_assert_contains (text, fence);

  const char *start = strstr (text, fence) + strlen (fence);
  test_assert_contains (start, "```");
  return test_write_file (name, start, strstr (start, "```") - start);
}

static char *
build_example (const Installation *installation, const char *page, const char *modules)
{
  g_autofree char *source = write_first_example (page, "c", "example.c");
  char *program = test_path ("example");
  const char *script = "flags=$(pkg-config --cflags --libs $3) && cc -Wall -Werror \"$1\" -o \"$2\" $flags";

  g_free (run (installation, TEST_LIST ("sh", "-c", script, "sh", source, program, modules)));
  return program;
}

static void
test_readme_example (Installation *installation, gconstpointer unused)
{
  g_autofree char *program = build_example (installation, readme, "zoetrope");
  g_autoptr (ZoeCapture) capture = record (installation, program, NULL);

  g_assert_cmpuint (capture->n_frames, >, 0);
  g_assert_cmpuint (capture->totals.zones, >=, capture->n_frames);
}

static void
test_gpu_example (Installation *installation, gconstpointer unused)
{
  g_autofree char *program = build_example (installation, gpu_page, "zoetrope-gl epoxy");
  g_autoptr (ZoeCapture) capture = record (installation, program, NULL);

  g_assert_cmpuint (capture->totals.gpu_zones, >, 0);
  g_assert_cmpuint (capture->totals.dropped_zones, ==, 0);
}

static void
test_python_example (Installation *installation, gconstpointer unused)
{
  g_autofree char *root = test_path ("root"), *packages = g_build_filename (root, python_folder, NULL);
  g_autofree char *script = write_first_example (python_page, "python", "example.py");

  installation->settings = g_environ_setenv (installation->settings, "PYTHONPATH", packages, TRUE);
  g_autoptr (ZoeCapture) capture = record (installation, python, script);
  g_assert_cmpuint (capture->n_frames, >, 0);
  g_assert_cmpuint (test_count_zones (capture, "update"), >=, capture->n_frames);

  for (const char *const *name = TEST_LIST ("__main__.py", "_native.pyi", "py.typed"); *name != NULL;
       name++) {
    g_autofree char *path = g_build_filename (packages, "zoetrope", *name, NULL);
    g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
  }
}

/* Each installed header must need no header that is left out. */
static void
test_core_library (Installation *installation, gconstpointer unused)
{
  g_autofree char *program = test_path ("reader");
  g_autofree char *source = test_write_file ("reader.c",
                                             "#include <io/session.h>\n"
                                             "int main (void) { return zoe_session_new () == NULL; }\n",
                                             -1);
  const char *script = "headers=$(pkg-config --variable=includedir zoetrope-core)/zoetrope-core &&"
                       "cc -fsyntax-only \"$headers\"/*/*.h $(pkg-config --cflags zoetrope-core) &&"
                       "cc \"$1\" -o \"$2\" $(pkg-config --cflags --libs zoetrope-core) && \"$2\"";

  g_free (run (installation, TEST_LIST ("sh", "-c", script, "sh", source, program)));
}

int
main (int argc, char **argv)
{
  g_setenv ("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
  test_init (&argc, &argv);
  g_assert_true (argc == 6 || argc == 9);
  build_folder = argv[1];
  readme = argv[2];
  gpu_page = argv[3];
  program_folder = argv[4];
  library_folder = argv[5];

  g_test_add ("/project/install/programs", Installation, NULL, install, test_programs, forget);
  g_test_add ("/project/install/readme-example", Installation, NULL, install, test_readme_example, forget);
  g_test_add ("/project/install/gpu-example", Installation, NULL, install, test_gpu_example, forget);
  g_test_add ("/project/install/core-library", Installation, NULL, install, test_core_library, forget);
  if (argc == 9) {
    python = argv[6];
    python_folder = argv[7];
    python_page = argv[8];
    g_test_add ("/project/install/python-example", Installation, NULL, install, test_python_example, forget);
  }
  return g_test_run ();
}
