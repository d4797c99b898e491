/* An engine that is marked in C and runs scripts in an interpreter of its own. */
#include <Python.h>

#include "scenario.h"

TEST_SCENARIO (two_interpreters_in_turn)
{
  zoe_set_thread_name ("Engine");
  for (int i = 0; i < 2; i++) {
    Py_Initialize ();
    g_assert_cmpint (PyRun_SimpleString ("import zoetrope\ndef think(): pass\nzoetrope.start_tracing()"), ==,
                     0);
    {
      ZOE_ZONE ("Scripts");
      g_assert_cmpint (PyRun_SimpleString ("think()\nzoetrope.stop_tracing()"), ==, 0);
    }
    g_assert_cmpint (Py_FinalizeEx (), ==, 0);
  }
}

static void
test_engine (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("two_interpreters_in_turn", NULL);
  test_assert_outline (capture, "Engine", "Scripts(<module>(think)) Scripts(<module>(think))");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/python/embedding/engine", test_engine);
  return g_test_run ();
}
