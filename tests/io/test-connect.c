/* Finding a program, being let in, and being turned away. */
#include "fixtures.h"

#include "io/discovery.h"

#include <signal.h>
#include <sys/stat.h>

TEST_SCENARIO (waits)
{
  zoe_marker ("Secret");
  zoe_flush ();
  test_scenario_tell (0);
  test_scenario_pause ();
}

static TestChild *
start_program (const char *listen, const char *token, char **address)
{
  g_autofree char *listen_setting = g_strconcat ("ZOETROPE_LISTEN=", listen, NULL);
  g_autofree char *token_setting = g_strconcat ("ZOETROPE_TOKEN=", token, NULL);
  TestChild *child = test_scenario_start ("waits", TEST_LIST (listen_setting, token_setting));

  test_child_read_number (child);
  *address = test_child_await_address (child);
  return child;
}

static const char *
port_of (const char *address)
{
  return strrchr (address, ':') + 1;
}

static ZoeSession *
connect_to (const char *address)
{
  ZoeSession *session = zoe_session_new ();
  g_autoptr (GError) error = NULL;

  zoe_session_connect (session, address, NULL, &error);
  g_assert_no_error (error);
  return session;
}

static GError *
connect_error (const char *address)
{
  g_autoptr (ZoeSession) session = zoe_session_new ();
  GError *error = NULL;

  g_assert_false (zoe_session_connect (session, address, NULL, &error));
  return error;
}

static guint
count_programs (void)
{
  g_autoptr (GPtrArray) programs = zoe_discover_programs ();
  return programs->len;
}

static guint
mode_of (const char *path)
{
  struct stat status;

  g_assert_no_errno (stat (path, &status));
  return status.st_mode & 0777;
}

static void
test_discovery (void)
{
  g_autofree char *address = NULL, *folder = zoe_discovery_folder ();
  g_autoptr (TestChild) child = start_program ("0", "", &address);
  g_autoptr (GPtrArray) programs = zoe_discover_programs ();

  g_assert_cmpuint (programs->len, ==, 1);
  const ZoeProgram *program = programs->pdata[0];
  g_autofree char *found_address = zoe_program_address (program);
  g_assert_cmpstr (program->name, ==, "test-connect");
  g_assert_cmpuint (program->pid, ==, child->pid);
  g_assert_cmpstr (program->host, ==, "127.0.0.1");
  g_assert_cmpuint (strlen (program->token), ==, 32);
  g_assert_cmpstr (found_address, ==, address);

  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autofree char *notice = g_build_filename (folder, g_dir_read_name (entries), NULL);
  g_assert_cmpuint (mode_of (folder), ==, 0700);
  g_assert_cmpuint (mode_of (notice), ==, 0600);

  g_autoptr (ZoeSession) by_port_alone = connect_to (port_of (address));
  test_child_succeed (child);
  g_assert_true (zoe_session_receive (by_port_alone, NULL, NULL));
  g_assert_false (g_file_test (notice, G_FILE_TEST_EXISTS));
}

static void
test_crashed_program_is_not_listed (void)
{
  g_autofree char *address = NULL;
  g_autoptr (TestChild) child = start_program ("0", "", &address);

  g_assert_cmpuint (count_programs (), ==, 1);
  kill (child->pid, SIGKILL);
  test_child_wait (child);
  g_assert_cmpuint (count_programs (), ==, 0);
}

static void
test_busy_port (void)
{
  g_autofree char *port = NULL, *address = NULL;
  g_autoptr (GSocket) holder = bind_loopback (&port);
  g_assert_true (g_socket_listen (holder, NULL));

  g_autoptr (TestChild) child = start_program (port, "", &address);
  g_assert_cmpstr (port_of (address), !=, port);
  g_autoptr (ZoeSession) session = connect_to (address);
  test_child_succeed (child);
  g_assert_true (zoe_session_receive (session, NULL, NULL));
  test_assert_contains (child->err, "is busy");
}

/* Everything that the program sends to a peer that opens with `hello`. */
static GByteArray *
answer_to (const char *address, const ZoeHello *hello)
{
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_socket_client_set_enable_proxy (client, FALSE);
  g_autoptr (GSocketConnection) connection =
      g_socket_client_connect_to_host (client, strchr (address, '@') + 1, 0, NULL, NULL);
  GSocket *socket = g_socket_connection_get_socket (connection);
  GByteArray *answer = g_byte_array_new ();
  char block[256];

  g_assert_cmpint (g_socket_send (socket, (const char *) hello, sizeof *hello, NULL, NULL), ==,
                   sizeof *hello);
  for (gssize size; (size = g_socket_receive (socket, block, sizeof block, NULL, NULL)) > 0;)
    g_byte_array_append (answer, (const guint8 *) block, (guint) size);
  return answer;
}

static void
test_wrong_token (void)
{
  const ZoeHello hellos[] = {
    { ZOE_MAGIC, .token = "" },
    { ZOE_MAGIC, .token = "sesam" },
    { ZOE_MAGIC, .token = "sesame2" },
    { "GET / HT", .token = "sesame" },
  };
  g_autofree char *address = NULL;
  g_autoptr (TestChild) child = start_program ("0", "sesame", &address);

  for (gsize i = 0; i < G_N_ELEMENTS (hellos); i++) {
    g_autoptr (GByteArray) answer = answer_to (address, &hellos[i]);
    g_autoptr (GArray) chunks = list_chunks (answer);

    g_assert_cmpuint (chunks->len, ==, 1);
    g_assert_cmpuint (g_array_index (chunks, Chunk, 0).header.kind, ==, ZOE_CHUNK_REFUSAL);
  }

  g_autofree char *wrong = g_strconcat ("guess", strchr (address, '@'), NULL);
  g_autoptr (GError) error = connect_error (wrong);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_TOKEN);
  test_assert_contains (error->message, "token");
  g_assert_null (strstr (error->message, "guess"));

  g_assert_true (g_str_has_prefix (address, "sesame@"));
  g_autoptr (ZoeSession) session = connect_to (address);
  test_child_succeed (child);
  g_assert_true (zoe_session_receive (session, NULL, NULL));
}

static void
test_many_viewers (void)
{
  g_autofree char *address = NULL;
  g_autoptr (TestChild) child = start_program ("0", "", &address);
  g_autoptr (GPtrArray) sessions = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < 8; i++)
    g_ptr_array_add (sessions, connect_to (address));
  g_autoptr (GError) error = connect_error (address);
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_BUSY);

  test_child_succeed (child);
  for (guint i = 0; i < sessions->len; i++) {
    g_assert_true (zoe_session_receive (sessions->pdata[i], NULL, NULL));
    g_autoptr (ZoeCapture) capture = test_session_capture (sessions->pdata[i]);
    g_assert_cmpuint (capture->totals.markers, ==, 1);
  }
}

static void
test_refused (void)
{
  g_autofree char *port = NULL;
  G_GNUC_UNUSED g_autoptr (GSocket) not_listening = bind_loopback (&port);
  g_autoptr (GError) error = connect_error (port);

  test_assert_contains (error->message, port);
  test_assert_contains (error->message, "refused");
}

static gpointer
connect_in_thread (gpointer port)
{
  return connect_error (port);
}

static GError *
meet_peer (gconstpointer greeting, gsize size)
{
  g_autofree char *port = NULL;
  g_autoptr (GSocket) listener = bind_loopback (&port);
  g_assert_true (g_socket_listen (listener, NULL));

  GThread *viewer = g_thread_new (NULL, connect_in_thread, port);
  g_autoptr (GSocket) peer = g_socket_accept (listener, NULL, NULL);
  g_assert_cmpint (g_socket_send (peer, greeting, size, NULL, NULL), ==, (gssize) size);

  GError *error = g_thread_join (viewer);
  test_assert_contains (error->message, port);
  return error;
}

static void
test_other_peer (gconstpointer greeting)
{
  g_autoptr (GError) error = meet_peer (greeting, strlen (greeting));
  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE);
}

static void
test_newer_peer (void)
{
  const ZoeFileHeader header = { ZOE_MAGIC, 7, 0 };
  g_autoptr (GError) error = meet_peer (&header, sizeof header);

  g_assert_error (error, ZOE_ERROR, ZOE_ERROR_NEWER_FORMAT);
  test_assert_contains (error->message, " 7.0");
  test_assert_contains (error->message, " 1.");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/connect/discovery", test_discovery);
  g_test_add_func ("/connect/crashed-program-is-not-listed", test_crashed_program_is_not_listed);
  g_test_add_func ("/connect/busy-port", test_busy_port);
  g_test_add_func ("/connect/wrong-token", test_wrong_token);
  g_test_add_func ("/connect/many-viewers", test_many_viewers);
  g_test_add_func ("/connect/refused", test_refused);
  g_test_add_data_func ("/connect/talking-peer", "HTTP/1.1 400 Bad Request\r\n\r\n", test_other_peer);
  g_test_add_data_func ("/connect/silent-peer", "", test_other_peer);
  g_test_add_func ("/connect/newer-peer", test_newer_peer);
  return g_test_run ();
}
