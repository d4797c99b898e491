#include "support.h"

#define EVERY_CALL "every_call(Named Given First(Second(Expression)))"

static char *
user_program (const char *name)
{
  g_autofree char *folder = g_path_get_dirname (test_program ());
  return g_build_filename (folder, name, NULL);
}

static TestChild *
run_recording (const char *program, const char *path)
{
  g_autofree char *setting = g_strconcat ("ZOETROPE_OUTPUT=", path, NULL);
  TestChild *child = test_run (TEST_LIST (program), TEST_LIST (setting));

  test_child_succeed (child);
  return child;
}

static void
check_user (const char *name, const char *expected)
{
  g_autofree char *program = user_program (name), *path = test_path ("user.zoe");
  g_autoptr (TestChild) child = run_recording (program, path);
  g_autoptr (ZoeCapture) capture = test_load (path);
  g_autofree char *outline = test_outline (capture, test_find_track (capture, "Main"));

  g_assert_cmpstr (child->out, ==, "1\n");
  g_assert_cmpstr (child->err, ==, "");
  g_assert_cmpstr (outline, ==, expected);
  g_assert_cmpuint (capture->n_frames, ==, 1);
  g_assert_cmpuint (capture->totals.markers, ==, 2);
  g_assert_cmpuint (capture->totals.counter_samples, ==, 2);
}

static void
test_c11 (void)
{
  check_user ("user-c", EVERY_CALL);
}

static void
test_cpp11 (void)
{
  check_user ("user-cpp",
              "World::World " EVERY_CALL
              " World::Update(Throws) Caught engine::Physics::Update Busy Busy Refused World::~World");
}

static void
test_disabled (gconstpointer name)
{
  g_autofree char *program = user_program (name), *path = test_path ("user.zoe");
  g_autoptr (TestChild) child = run_recording (program, path);
  g_autoptr (TestChild) symbols = test_run (TEST_LIST ("nm", program), NULL);

  g_assert_cmpstr (child->out, ==, "0\n");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  test_assert_contains (symbols->out, " main\n");
  g_assert_null (strstr (symbols->out, "zoe_"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/header/c11", test_c11);
  g_test_add_func ("/header/c++11", test_cpp11);
  g_test_add_data_func ("/header/disabled/c11", "user-c-disabled", test_disabled);
  g_test_add_data_func ("/header/disabled/c++11", "user-cpp-disabled", test_disabled);
  return g_test_run ();
}
