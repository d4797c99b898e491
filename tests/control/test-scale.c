/* Far more sites, names, threads and zones than a program should have. */
#include "emulation.h"
#include "sanitizers.h"
#include "support.h"

#define SITES 100000
#define NAMES 1000000
#define NAME_FORMAT "Load assets/levels/forest/props/mesh_%d.gltf"
#define BYTES_FOR_NAME 100 /* its text, its entry, and its place in the table */
#define THREADS 10000
#define THREAD_DEPTH 40
#define ZONES 100000000
#define ARENA_KIB (64 << 10)
#define OTHER_KIB (16 << 10)

/* Not getrusage(), whose figure starts from the peak of the test that started this process. */
static long
peak_kib (void)
{
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  test_assert_contains (status, "VmHWM:");
  return strtol (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL, 10);
}

/* What ZOE_ZONE expands to, without the minutes that a compiler would take over so many. */
TEST_SCENARIO (sites)
{
  static ZoeSite sites[SITES];

  for (int round = 0; round < 2; round++) {
    for (guint i = 0; i < SITES; i++) {
      if (round == 0)
        sites[i] = (ZoeSite){ .name = i % 2 == 0 ? "Even" : "Odd", .file = "generated.c", .line = i + 1 };

      uint32_t tag = zoe_scope_begin (&sites[i]);
      zoe_scope_end (&tag);
    }
  }
}

static void
test_sites (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("sites", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  guint count = 0;

  for (guint i = 0; i < zones->len; i++) {
    const ZoeSiteInfo *site = &capture->sites[test_zone (zones, i)->site];

    if (site->file == NULL)
      continue; /* a wait for the writer */
    g_assert_cmpstr (site->name, ==, count % 2 == 0 ? "Even" : "Odd");
    g_assert_cmpuint (site->line, ==, count++ % SITES + 1);
  }
  g_assert_cmpuint (count, ==, (guint64) 2 * SITES);
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (names)
{
  long before = peak_kib ();

  for (int i = 0; i < NAMES; i++) {
    char name[64];

    g_snprintf (name, sizeof name, NAME_FORMAT, i);
    zoe_begin (name);
    zoe_end (name);
  }
  zoe_flush ();
  g_assert_true (is_sanitized () || is_emulated () ||
                 peak_kib () - before < NAMES / 1024 * BYTES_FOR_NAME + OTHER_KIB);
}

static void
test_names (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("names", NULL);
  g_autoptr (GArray) zones = test_list_zones (capture, capture->tracks[0]);
  int count = 0;

  for (guint i = 0; i < zones->len; i++) {
    const char *name = test_zone (zones, i)->name;
    char expected[64];

    if (g_str_has_prefix (name, "Zoetrope: waiting"))
      continue;
    g_snprintf (expected, sizeof expected, NAME_FORMAT, count++);
    g_assert_cmpstr (name, ==, expected);
  }
  g_assert_cmpint (count, ==, NAMES);
  g_assert_null (capture->notices[0]);
}

static gpointer
live_briefly (gpointer unused)
{
  zoe_set_thread_name ("Brief");
  for (int i = 0; i < THREAD_DEPTH; i++)
    zoe_begin ("Level");
  for (int i = 0; i < THREAD_DEPTH; i++)
    zoe_end ("Level");
  return NULL;
}

TEST_SCENARIO (threads)
{
  long before = peak_kib ();

  for (int i = 0; i < THREADS; i++)
    g_thread_join (g_thread_new (NULL, live_briefly, NULL));
  zoe_flush ();
  g_assert_true (is_sanitized () || is_emulated () || peak_kib () - before < OTHER_KIB);
}

static void
test_threads (void)
{
  g_autoptr (ZoeCapture) capture = test_record ("threads", NULL);

  g_assert_cmpuint (capture->n_tracks, ==, THREADS);
  g_assert_cmpuint (test_count_zones (capture, "Level"), ==, (guint64) THREADS * THREAD_DEPTH);
  g_assert_null (capture->notices[0]);
}

TEST_SCENARIO (no_viewer)
{
  long before = peak_kib ();

  g_assert_cmpint (zoe_listen ("0", NULL), >, 0);
  for (int i = 0; i < ZONES; i++) {
    ZOE_ZONE ("Zone");
  }
  zoe_flush ();
  g_assert_cmpint (peak_kib () - before, <, ARENA_KIB + OTHER_KIB);
  test_scenario_tell (peak_kib () - before);
}

static void
test_no_viewer (void)
{
  if (skip_if_sanitized ())
    return;
  if (is_emulated ()) {
    g_test_skip ("the process's memory includes the emulator's");
    return;
  }

  g_autoptr (TestChild) child = test_scenario_start ("no_viewer", NULL);
  g_test_message ("The process grew by %" G_GINT64_FORMAT " KiB", test_child_read_number (child));
  test_child_succeed (child);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scale/call-sites", test_sites);
  g_test_add_func ("/scale/names", test_names);
  g_test_add_func ("/scale/threads", test_threads);
  g_test_add_func ("/scale/zones-with-no-viewer", test_no_viewer);
  return g_test_run ();
}
