/* Several files, pipes, saving, progress and cancelling. */
#include "traces.h"

#include <fcntl.h>
#include <sys/stat.h>

#define SLICE "{'ph':'X','name':'a','ts':1,'dur':1,'args':{'k':[1]}}"

static char *
write_capture (void)
{
  ZoeComposer *composer = test_compose ();

  zoe_composer_start_track (composer, ZOE_TRACK_CPU, 1, test_site ("Main"), 0);
  zoe_composer_begin (composer, test_site ("Run"), 5);
  zoe_composer_end (composer, 6, 0, ZOE_NO_DETAILS);
  return test_compose_file ();
}

static void
test_several (void)
{
  g_autofree char *first =
      write_trace ("rank0.json", "{'baseTimeNanoseconds':7e+6,'traceEvents':[" SLICE "]}");
  g_autofree char *second =
      write_trace ("rank1.json", "{'traceEvents':[" SLICE ",{'ph':'v'}],'beginningOfTime':9000}");
  g_autofree char *recorded = write_capture (), *saved = test_path ("saved.zoe");
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  g_assert_true (zoe_session_load_files (session, TEST_LIST (first, recorded, second, recorded), NULL, NULL));
  g_assert_cmpfloat (zoe_session_get_progress (session), ==, 1);
  g_assert_true (zoe_session_save (session, saved, NULL, NULL));

  g_autoptr (ZoeCapture) capture = test_session_capture (session), copy = test_load (saved),
                         alone = test_load (first);
  g_autofree char *text = test_describe (capture), *described = describe_trace (capture),
                  *copied = describe_trace (copy);
  g_assert_cmpstr (text, ==,
                   "thread Thread 0\n  0.0 a 7001000..7002000 k=[1]\nthread Main\n  0.0 Run 5..6\n"
                   "thread Thread 0\n  0.0 a 9001000..9002000 k=[1]\nthread Main\n  0.0 Run 5..6\n");
  g_assert_cmpstr (copied, ==, described);
  g_assert_cmpstr (capture->processes[2].name, ==, "Process 0 · rank1.json");
  test_assert_contains (capture->notices[0], "rank1.json”: Memory dumps");
  g_assert_true (capture->complete && copy->complete);
  g_assert_cmpint (alone->span.start, ==, 1000);
  g_assert_false (zoe_session_check_output (session, second, &error));
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_OWN_INPUT);
}

static void
test_exact_origin (void)
{
  g_autofree char *path =
      write_trace ("a.json", "{'baseTimeNanoseconds':1700000000000000001.0,'traceEvents':[" SLICE "]}");
  g_autoptr (ZoeSession) session = zoe_session_new ();

  g_assert_true (zoe_session_load_files (session, TEST_LIST (path, path), NULL, NULL));
  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_assert_cmpint (capture->span.start, ==, 1700000000000001001);
}

static void
check_info (const char *script, const char *path)
{
  g_autoptr (TestChild) child =
      test_run (TEST_LIST ("/bin/sh", "-c", script, g_getenv ("ZOETROPE_CLI"), path), NULL);

  g_assert_cmpstr (child->err, ==, "");
  g_assert_cmpint (child->status, ==, 0);
  g_assert_true (g_regex_match_simple ("\"zones\" ?: ?1,", child->out, 0, 0));
}

static void
test_standard_input (void)
{
  g_autofree char *trace = write_trace ("trace.json", "[" SLICE "]"), *recorded = write_capture ();

  check_info ("cat \"$1\" | \"$0\" info --json -", trace);
  check_info ("gzip <\"$1\" | \"$0\" info --json -", trace);
  check_info ("\"$0\" info --json - <\"$1\"", recorded);
  check_info ("gzip <\"$1\" | \"$0\" info --json /dev/stdin", recorded);
}

static void
test_nowhere_to_spool (void)
{
  g_autofree char *trace = write_trace ("trace.json", "[" SLICE "]");

  check_info ("XDG_CACHE_HOME=\"$1/x\" \"$0\" info --json \"$1\"", trace);
  check_info ("XDG_CACHE_HOME=\"$1/x\" TMPDIR=\"$1/x\" \"$0\" info --json \"$1\"", trace);
}

typedef struct {
  ZoeSession *session;
  const char *path;
  GCancellable *cancellable;
} Load;

static gpointer
run_load (gpointer data)
{
  const Load *load = data;
  GError *error = NULL;

  zoe_session_load (load->session, load->path, load->cancellable, &error);
  return error;
}

/* The pipe is never closed, so only cancelling can end the load. */
static void
test_cancel (void)
{
  g_autofree char *path = test_path ("pipe"), *spaces = g_strnfill (1 << 20, ' ');
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Load load = { session, path, cancellable };

  g_assert_no_errno (mkfifo (path, 0600));
  GThread *thread = g_thread_new ("load", run_load, &load);
  int writer = open (path, O_WRONLY | O_CLOEXEC);

  spaces[0] = '[';
  g_assert_cmpint (write (writer, spaces, 1 << 20), ==, 1 << 20);
  g_assert_cmpfloat (zoe_session_get_progress (session), <, 0);
  g_cancellable_cancel (cancellable);

  g_autoptr (GError) error = g_thread_join (thread);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  close (writer);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/inputs/several", test_several);
  g_test_add_func ("/inputs/exact-origin", test_exact_origin);
  g_test_add_func ("/inputs/standard-input", test_standard_input);
  g_test_add_func ("/inputs/nowhere-to-spool", test_nowhere_to_spool);
  g_test_add_func ("/inputs/cancel", test_cancel);
  return g_test_run ();
}
