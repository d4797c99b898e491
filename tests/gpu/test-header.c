/* The GPU headers under strict compilers. The arguments are the folders of the GPU libraries and of the
 * collector, the source file, and then -I flags and libraries. */
#include "support.h"

typedef struct {
  const char *compiler;
  const char *language;
  const char *standard;
  gboolean is_disabled;
} Dialect;

static const char *gpu_libraries, *library, *source;
static char **flags;

static void
test_dialect (gconstpointer data)
{
  const Dialect *dialect = data;
  g_autofree char *program = test_path ("user");
  g_autofree char *search = g_strconcat ("LD_LIBRARY_PATH=", gpu_libraries, ":", library, NULL);
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();

  g_strv_builder_add_many (command, dialect->compiler, "-x", dialect->language, dialect->standard,
                           "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror", source,
                           "-x", "none", "-o", program, NULL);
  for (char **flag = flags; *flag != NULL; flag++)
    if (!dialect->is_disabled || g_str_has_prefix (*flag, "-I"))
      g_strv_builder_add (command, *flag);
  if (dialect->is_disabled)
    g_strv_builder_add (command, "-DZOE_DISABLE");
  else
    g_strv_builder_add_many (command, "-L", gpu_libraries, "-L", library, "-lzoetrope", NULL);

  g_auto (GStrv) argv = g_strv_builder_end (command);
  g_autoptr (TestChild) compiler = test_child_start ((const char *const *) argv, NULL);
  test_child_succeed (compiler);

  g_autoptr (TestChild) user = test_child_start (TEST_LIST (program), TEST_LIST (search));
  test_child_succeed (user);
  g_assert_cmpstr (user->out, ==, dialect->is_disabled ? "0\n" : "2\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_assert_cmpint (argc, >, 4);
  gpu_libraries = argv[1];
  library = argv[2];
  source = argv[3];
  flags = argv + 4;

  g_test_add_data_func ("/gpu/header/c11", &(Dialect){ "cc", "c", "-std=c11", FALSE }, test_dialect);
  g_test_add_data_func ("/gpu/header/c11-disabled", &(Dialect){ "cc", "c", "-std=c11", TRUE }, test_dialect);
  g_test_add_data_func ("/gpu/header/c++11", &(Dialect){ "c++", "c++", "-std=c++11", FALSE }, test_dialect);
  g_test_add_data_func ("/gpu/header/c++11-disabled", &(Dialect){ "c++", "c++", "-std=c++11", TRUE },
                        test_dialect);
  return g_test_run ();
}
