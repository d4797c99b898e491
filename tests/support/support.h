/* What the tests share: private folders, real child processes, and captures as plain lists.
 * Anything that goes wrong in here fails the test, so nothing returns an error.
 *
 *   TEST_SCENARIO (one_zone)
 *   {
 *     ZOE_ZONE ("Work");
 *   }
 *
 *   static void
 *   test_one_zone (void)
 *   {
 *     g_autoptr (ZoeCapture) capture = test_record ("one_zone", NULL);
 *     g_assert_cmpuint (capture->totals.zones, ==, 1);
 *   }
 */
#pragma once

#include "io/composer.h"
#include "io/session.h"

#include <stdio.h>
#include <zoetrope.h>

#define US ((gint64) 1000)
#define MS ((gint64) 1000000)
#define SECOND ((gint64) 1000000000)

/* In place of g_test_init(). In a scenario's process it runs the scenario and exits. Otherwise it points
 * TMPDIR, XDG_RUNTIME_DIR and the XDG_*_HOME variables into a folder that is removed after a clean run. */
void test_init (int *argc, char ***argv);

/* Makes root like other users in this, on this thread and in all that it starts. */
void test_forbid_raising_priority (void);

/* A path in a folder of the current test case's own. */
char *test_path (const char *name);
char *test_write_file (const char *name, gconstpointer bytes, gssize size);
GBytes *test_read_file (const char *path);

#define test_assert_contains(text, part)                                                                     \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (strstr ((text), (part)) == NULL)                                                                     \
      g_error ("%s: \"%s\" is not in \"%s\"", G_STRLOC, (part), (text));                                     \
  }                                                                                                          \
  G_STMT_END

/* Scenarios. Each is a function that runs in a fresh process, where it can be recorded. */

#define TEST_SCENARIO(name)                                                                                  \
  static void scenario_##name (void);                                                                        \
  __attribute__ ((constructor)) static void register_##name (void)                                           \
  {                                                                                                          \
    test_scenario_register (#name, scenario_##name);                                                         \
  }                                                                                                          \
  static void scenario_##name (void)

void test_scenario_register (const char *name, void (*run) (void));

/* Inside a scenario: hands a number to test_child_read_number(), or waits for test_child_resume(). */
void test_scenario_tell (gint64 number);
void test_scenario_pause (void);

/* Children. `env` is a list of "NAME=VALUE" to add, or NULL. A child never outlives its test. */

#define TEST_LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
  GPid pid;
  int status; /* these three are set by test_child_wait(); a signal gives 128 plus its number */
  char *out;  /* what no earlier read took */
  char *err;

  int input;
  FILE *output;
  char *err_path;
} TestChild;

TestChild *test_child_start (const char *const *argv, const char *const *env);
char *test_child_read_line (TestChild *child);
gint64 test_child_read_number (TestChild *child);
void test_child_resume (TestChild *child);

/* Ends its input, which also ends every pause, and returns its status. */
int test_child_wait (TestChild *child);

/* The same, and the status must be 0. */
void test_child_succeed (TestChild *child);

/* Kills it if it still runs. */
void test_child_free (TestChild *child);

/* Starts and waits. */
TestChild *test_run (const char *const *argv, const char *const *env);

/* `test_program () --scenario NAME` runs a scenario, for when another program is to start it. */
const char *test_program (void);
TestChild *test_scenario_start (const char *name, const char *const *env);
TestChild *test_scenario_start_recording (const char *name, const char *path, const char *const *env);

/* On a free loopback port. `address` is set to TOKEN@HOST:PORT. */
TestChild *test_scenario_start_listening (const char *name, char **address);

/* Waits for a child to say where it listens, and returns TOKEN@HOST:PORT. */
char *test_child_await_address (TestChild *child);

/* Runs a scenario to its end, and returns the path of its capture. */
char *test_record_file (const char *name, const char *const *env);

/* Captures. */

ZoeSession *test_load_session (const char *path);
ZoeCapture *test_session_capture (ZoeSession *session);
ZoeCapture *test_load (const char *path);
ZoeCapture *test_record (const char *name, const char *const *env);

typedef struct {
  const char *name; /* the capture's */
  gint64 start;
  gint64 end;
  gint64 value;
  guint32 lane;
  guint32 depth;
  guint32 flags;
  guint32 site;
  const char *details; /* as `count=3 label="x" allocations=2 source=Main` */
} TestZone;

const ZoeTrack *test_find_track (const ZoeCapture *capture, const char *name);

/* Of TestZone: lane by lane, and in each by start, parents first. Instants are left out. */
GArray *test_list_zones (const ZoeCapture *capture, const ZoeTrack *track);
GArray *test_list_lane (const ZoeCapture *capture, const ZoeTrack *track, guint32 lane);
#define test_zone(zones, i) (&g_array_index ((zones), TestZone, (i)))

/* How many zones on any track have this name. */
guint64 test_count_zones (const ZoeCapture *capture, const char *name);

/* A track's zones without their times, as "Update(Cull Sort!) Render". A `!` marks an unfinished one, and a
 * `~` a suspended piece. */
char *test_outline (const ZoeCapture *capture, const ZoeTrack *track);
void test_assert_outline (const ZoeCapture *capture, const char *track, const char *expected);

/* Every track, zone, instant, frame and gap, a line for each, to compare captures by. */
char *test_describe (const ZoeCapture *capture);

/* Captures with exact contents, made with no collector. One is under way at a time. */

ZoeComposer *test_compose (void);

/* The same site each time for the same text. */
guint32 test_site (const char *text);

/* They last until the next call. */
ZoeBytes test_pack_details (const ZoeDetail *details, gsize count);
#define TEST_DETAILS(...)                                                                                    \
  test_pack_details ((const ZoeDetail[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const ZoeDetail[]){ __VA_ARGS__ })))

/* Frees the composer, and returns the path of its capture. */
char *test_compose_file (void);
ZoeCapture *test_compose_capture (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestChild, test_child_free)
