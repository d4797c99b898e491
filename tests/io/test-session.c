/* What a session adds to its chunks: notes, the spool, joined parts, and frames ahead of zones. */
#include "fixtures.h"

#include "io/preview.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define FRAMES 300
#define ZONES_IN_FRAME 200
#define STRANGERS 100

static ZoeSession *
save_and_reload (ZoeSession *session)
{
  g_autofree char *path = test_path ("saved.zoe");

  g_assert_true (zoe_session_save (session, path, NULL, NULL));
  return test_load_session (path);
}

static void
assert_notes (ZoeSession *session, const char *expected)
{
  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_autoptr (GString) notes = g_string_new (NULL);
  ZoeSpan range;

  for (gsize i = 0; i < capture->n_facts; i++)
    if (zoe_fact_get_note_range (&capture->facts[i], &range))
      g_string_append_printf (notes, "[%d %d %s]", (int) range.start, (int) range.end,
                              capture->facts[i].value);
  g_assert_cmpstr (notes->str, ==, expected);
  g_assert_true (capture->complete);
}

static void
test_notes (void)
{
  g_autoptr (ZoeSession) first = test_load_session (sample_path ());

  zoe_session_set_note (first, (ZoeSpan){ -5, 20 }, "Draft");
  zoe_session_set_note (first, (ZoeSpan){ -5, 20 }, "<b>é\n");
  zoe_session_set_note (first, (ZoeSpan){ 30, 40 }, "Hitch");
  assert_notes (first, "[-5 20 <b>é\n][30 40 Hitch]");

  g_autoptr (ZoeSession) second = save_and_reload (first);
  assert_notes (second, "[-5 20 <b>é\n][30 40 Hitch]");
  zoe_session_set_note (second, (ZoeSpan){ -5, 20 }, "");
  zoe_session_set_note (second, (ZoeSpan){ 30, 40 }, "Fixed");
  assert_notes (second, "[30 40 Fixed]");

  g_autoptr (ZoeSession) third = save_and_reload (second);
  assert_notes (third, "[30 40 Fixed]");
}

TEST_SCENARIO (frames)
{
  ZOE_ZONE ("Whole run");

  zoe_frame ();
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int i = 0; i < ZONES_IN_FRAME; i++)
      ZOE_TIME ("Zone", (void) 0);
    zoe_frame ();
    zoe_flush ();
  }
  test_scenario_tell (0);
  test_scenario_pause ();
}

static gboolean
has_notice (const ZoeCapture *capture, const char *part)
{
  g_autofree char *all = g_strjoinv ("\n", capture->notices);
  return strstr (all, part) != NULL;
}

static void
receive_to_end (ZoeSession *session, TestChild *program, const char *address)
{
  g_assert_true (zoe_session_connect (session, address, NULL, NULL));
  test_child_resume (program);
  g_assert_true (zoe_session_receive (session, NULL, NULL));

  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_assert_cmpuint (capture->totals.zones, ==, FRAMES * ZONES_IN_FRAME + 1);
  g_assert_null (capture->notices[0]);
  g_assert_true (capture->complete);
}

static void
test_spool_cap (void)
{
  g_autofree char *address = NULL, *spool = test_write_file ("spool.zoe", "", 0);
  g_autoptr (TestChild) program = test_scenario_start_listening ("frames", &address);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  g_autoptr (GError) error = NULL;
  GStatBuf status;

  test_child_read_number (program);
  zoe_session_set_spool_path (session, spool);
  zoe_session_set_spool_cap (session, 32768);
  g_assert_true (zoe_session_connect (session, address, NULL, NULL));
  g_assert_false (zoe_session_receive (session, NULL, &error));
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_LIMIT);
  g_assert_no_errno (g_stat (spool, &status));
  g_assert_cmpint (status.st_size, <=, 32768);

  g_autoptr (ZoeSession) reloaded = save_and_reload (session);
  g_autoptr (ZoeCapture) capture = test_session_capture (session), saved = test_session_capture (reloaded);
  g_assert_cmpuint (capture->totals.zones, >, ZONES_IN_FRAME);
  g_assert_true (has_notice (capture, "reached its cap of 32") &&
                 has_notice (saved, "reached its cap of 32"));
  g_assert_false (capture->complete || saved->complete);
  assert_same_contents (saved, capture);

  zoe_session_set_spool_cap (session, ZOE_DEFAULT_SPOOL_CAP);
  receive_to_end (session, program, address);
  g_autoptr (ZoeSession) whole = save_and_reload (session);
  assert_notes (whole, "");
}

/* A limit on the size of files stands for the disk. The write that fails leaves part of a chunk. */
static void
test_spool_on_full_disk (void)
{
  g_autofree char *address = NULL;
  g_autoptr (TestChild) program = test_scenario_start_listening ("frames", &address);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  struct rlimit usual;

  test_child_read_number (program);
  g_assert_true (zoe_session_connect (session, address, NULL, NULL));
  (void) signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 30000, usual.rlim_max }));
  gboolean has_ended = zoe_session_receive (session, NULL, NULL);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_autoptr (ZoeCapture) capture = test_session_capture (session);
  g_assert_false (has_ended);
  g_assert_true (has_notice (capture, g_strerror (EFBIG)));
  receive_to_end (session, program, address);
}

/* No other user can open it by name, nor through /proc. */
static void
test_spool_is_private (void)
{
  g_autoptr (ZoeChunkFile) spool = zoe_chunk_file_new_spool (NULL);
  g_autoptr (GDir) descriptors = g_dir_open ("/proc/self/fd", 0, NULL);
  guint found = 0;

  for (const char *name; (name = g_dir_read_name (descriptors)) != NULL;) {
    g_autofree char *path = g_build_filename ("/proc/self/fd", name, NULL),
                    *target = g_file_read_link (path, NULL);
    GStatBuf status;

    if (target != NULL && g_str_has_prefix (target, zoe_chunk_file_get_name (spool)) &&
        g_stat (path, &status) == 0) {
      g_assert_cmpuint (status.st_mode & 0777, ==, 0600);
      g_assert_cmpuint (status.st_nlink, ==, 0);
      found++;
    }
  }
  g_assert_cmpuint (found, ==, 1);
}

/* There are more than the program has room for. Some say nothing, and the others part of a hello. */
static void
test_strangers (void)
{
  g_autofree char *address = NULL;
  g_autoptr (TestChild) program = test_scenario_start_listening ("frames", &address);
  g_autoptr (GPtrArray) strangers = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (ZoeSession) session = zoe_session_new ();
  const ZoeHello hello = { .magic = ZOE_MAGIC };
  ZoeFileHeader greeting;

  test_child_read_number (program);
  for (gsize i = 0; i < STRANGERS; i++) {
    GSocketConnection *stranger = connect_loopback (
        (guint16) g_ascii_strtoull (strrchr (address, ':') + 1, NULL, 10), &hello, i % 2 * i);

    g_input_stream_read (g_io_stream_get_input_stream (G_IO_STREAM (stranger)), &greeting, sizeof greeting,
                         NULL, NULL);
    g_ptr_array_add (strangers, stranger);
  }
  receive_to_end (session, program, address);
}

static ZoeCapture *
load_together (GPtrArray *paths)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();

  g_assert_true (zoe_session_load_files (session, (const char *const *) paths->pdata, NULL, NULL));

  g_autoptr (ZoeSession) reloaded = save_and_reload (session);
  g_autoptr (ZoeCapture) saved = test_session_capture (reloaded);
  ZoeCapture *capture = test_session_capture (session);
  g_assert_cmpint (saved->complete, ==, capture->complete);
  assert_same_contents (saved, capture);
  return capture;
}

static void
test_parts (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  char *path = test_path ("run.zoe");
  g_autoptr (TestChild) program =
      test_scenario_start_recording ("frames", path, TEST_LIST ("ZOETROPE_ROTATE=32k"));

  /* The last comes first. */
  for (test_child_succeed (program); g_file_test (path, G_FILE_TEST_EXISTS);) {
    g_autofree char *name = g_strdup_printf ("run.part%u.zoe", paths->len + 2);

    g_ptr_array_insert (paths, 0, path);
    path = test_path (name);
  }
  g_free (path);
  g_assert_cmpuint (paths->len, >=, 4);

  g_autoptr (ZoeCapture) whole = load_together (paths);
  g_assert_cmpuint (whole->n_processes, ==, 1);
  g_assert_cmpuint (whole->n_tracks, ==, 1);
  g_assert_cmpuint (whole->totals.zones, ==, FRAMES * ZONES_IN_FRAME + 1);
  g_assert_cmpuint (whole->n_frames, ==, FRAMES);
  g_assert_cmpuint (whole->n_gaps, ==, 0);
  g_assert_null (whole->notices[0]);
  g_assert_true (whole->complete);

  g_ptr_array_remove_index (paths, 2);
  g_autoptr (ZoeCapture) holed = load_together (paths);
  g_assert_cmpuint (holed->n_processes, ==, 1);
  g_assert_cmpuint (holed->n_gaps, ==, 1);
  g_assert_true (has_notice (holed, "A part of the recording is missing before"));
  g_assert_false (holed->complete);
}

static void
test_preview (void)
{
  g_autofree char *path = test_record_file ("frames", NULL);
  g_autoptr (ZoeChunkFile) file = zoe_chunk_file_open (path, NULL);
  g_autoptr (ZoeCapture) preview = zoe_preview_read (file, G_MAXINT64, NULL), whole = test_load (path);
  g_autoptr (ZoeCapture) shown = zoe_preview_apply (preview, zoe_capture_new ());

  g_assert_cmpuint (shown->n_frames, ==, FRAMES);
  g_assert_cmpuint (shown->n_settled_frames, ==, 0);
  g_assert_cmpint (shown->span.end, ==, whole->frames[FRAMES - 1].end);
  for (gsize i = 0; i < FRAMES; i++) {
    g_assert_cmpint (shown->frames[i].start, ==, whole->frames[i].start);
    g_assert_cmpint (zoe_capture_get_busy_time (shown, i), ==, whole->frames[i].end - whole->frames[i].start);
  }
}

/* Frames that do not touch have a chunk each, and so are more than the index has points. */
static void
test_preview_of_many_chunks (void)
{
  ZoeComposer *composer = test_compose ();
  const guint count = 3000;

  for (guint i = 0; i < count; i++)
    zoe_composer_add_frames (composer, 0, &(ZoeFrame){ (gint64) i * 100, (gint64) i * 100 + 50, i }, 1);

  g_autofree char *whole = test_compose_file ();
  g_autoptr (GBytes) bytes = test_read_file (whole);
  g_autofree char *cut =
      test_write_file ("cut.zoe", g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes) - 5);
  for (const char *const *path = TEST_LIST (whole, cut); *path != NULL; path++) {
    g_autoptr (ZoeChunkFile) file = zoe_chunk_file_open (*path, NULL);
    g_autoptr (ZoeCapture) preview = zoe_preview_read (file, G_MAXINT64, NULL);
    g_autoptr (ZoeCapture) too_late = zoe_preview_read (file, 0, NULL);

    g_assert_cmpuint (too_late->n_frames, ==, 0);
    g_assert_cmpuint (preview->n_frames, ==, count);
    for (guint i = 0; i < count; i++)
      g_assert_cmpint (preview->frames[i].start, ==, (gint64) i * 100);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/session/spool-is-private", test_spool_is_private);
  g_test_add_func ("/session/spool-cap", test_spool_cap);
  g_test_add_func ("/session/spool-on-full-disk", test_spool_on_full_disk);
  g_test_add_func ("/session/notes", test_notes);
  g_test_add_func ("/session/strangers", test_strangers);
  g_test_add_func ("/session/parts", test_parts);
  g_test_add_func ("/session/preview", test_preview);
  g_test_add_func ("/session/preview-of-many-chunks", test_preview_of_many_chunks);
  return g_test_run ();
}
