#include "io/connection.h"

#include "io/discovery.h"
#include "io/error.h"
#include "wire/peer.h"
#include "wire/site.h"

#define GREETING_SECONDS 5

struct _ZoeConnection {
  char *name; /* never has the token */
  GSocketConnection *stream;
  ZoeChunkReader *reader;
  ZoeHello *position; /* or NULL */
  ZoeChunk introduction;
  gboolean has_introduction; /* read during the handshake, and not yet handed on */
};

static gssize
read_socket (gpointer socket, guint64 position, gpointer buffer, gsize size, GCancellable *cancellable,
             GError **error)
{
  return g_socket_receive (socket, buffer, size, cancellable, error);
}

static ZoeConnection *
wrap (GSocketConnection *stream, const char *name)
{
  ZoeConnection *connection = g_new0 (ZoeConnection, 1);

  connection->name = g_utf8_make_valid (name, -1);
  connection->stream = stream;
  connection->reader = zoe_chunk_reader_new (
      read_socket, g_object_ref (g_socket_connection_get_socket (stream)), g_object_unref);
  return connection;
}

void
zoe_connection_free (ZoeConnection *connection)
{
  zoe_chunk_reader_free (connection->reader);
  g_object_unref (connection->stream);
  g_free (connection->name);
  g_free (connection);
}

ZoeConnection *
zoe_connection_adopt (GSocket *socket, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (ZoeConnection) connection = wrap (g_socket_connection_factory_create_connection (socket), name);
  return zoe_chunk_reader_start (connection->reader, name, "program", cancellable, error)
             ? g_steal_pointer (&connection)
             : NULL;
}

static gboolean
read_chunk (ZoeConnection *connection, ZoeChunk *chunk, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  ZoeRead result = zoe_chunk_reader_next (connection->reader, chunk, cancellable, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (result == ZOE_READ_DAMAGED)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_DAMAGED, "“%s” sent damaged data", connection->name);
  else if (result != ZOE_READ_CHUNK)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_CUT, "Lost the connection to “%s”: %s", connection->name,
                 cause != NULL ? cause->message : "the program crashed, was killed, or hung up");
  return result == ZOE_READ_CHUNK;
}

static void
note_sites (ZoeHello *position, const ZoeChunk *chunk)
{
  ZoeSiteEntry entry;

  for (gsize at = 0; at + sizeof entry <= chunk->header.size;
       at += zoe_site_entry_size (MIN (entry.length, ZOE_MAX_TEXT))) {
    memcpy (&entry, chunk->payload + at, sizeof entry);
    position->next_site = entry.id + 1;
  }
}

static void
advance (ZoeHello *position, const ZoeChunk *chunk)
{
  ZoeGapPayload gap;

  if (chunk->header.kind == ZOE_CHUNK_PROCESS && position->process == 0) {
    *position = (ZoeHello){ .process = chunk->header.process, .next_sequence = 1 };
  } else if (chunk->header.kind == ZOE_CHUNK_SITES) {
    note_sites (position, chunk);
  } else if (chunk->header.kind == ZOE_CHUNK_GAP && chunk->header.size >= sizeof gap) {
    memcpy (&gap, chunk->payload, sizeof gap);
    position->next_sequence = gap.next_sequence;
    position->zones += gap.zones + gap.skipped_zones;
  } else if (chunk->header.sequence != 0) {
    position->next_sequence = chunk->header.sequence + 1;
    position->zones += chunk->header.zones;
  }
}

gboolean
zoe_connection_next (ZoeConnection *connection, ZoeChunk *chunk, GCancellable *cancellable, GError **error)
{
  if (connection->has_introduction)
    *chunk = connection->introduction;
  else if (!read_chunk (connection, chunk, cancellable, error))
    return FALSE;

  connection->has_introduction = FALSE;
  if (connection->position != NULL)
    advance (connection->position, chunk);
  return TRUE;
}

/* Only a program that announced this very address gets its token, so that no other peer can learn it. */
static char *
find_token (GSocket *socket)
{
  g_autoptr (GSocketAddress) peer = g_socket_get_remote_address (socket, NULL);
  if (peer == NULL)
    return NULL;

  g_autofree char *host =
      g_inet_address_to_string (g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (peer)));
  g_autoptr (GPtrArray) programs = zoe_discover_programs ();
  for (guint i = 0; i < programs->len; i++) {
    const ZoeProgram *program = programs->pdata[i];
    if (program->port == g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (peer)) &&
        g_str_equal (program->host, host))
      return g_strdup (program->token);
  }
  return NULL;
}

static gboolean
read_greeting (ZoeConnection *connection, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (zoe_chunk_reader_start (connection->reader, connection->name, "program", cancellable, &cause))
    return TRUE;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE,
                 "“%s” is not a Zoetrope program, or is stopped: it said nothing for %d seconds",
                 connection->name, GREETING_SECONDS);
  else if (cause->domain == ZOE_ERROR || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE, "“%s” is not a Zoetrope program: %s",
                 connection->name, cause->message);
  return FALSE;
}

static gboolean
judge_answer (const ZoeConnection *connection, gboolean had_token, GError **error)
{
  const ZoeChunk *answer = &connection->introduction;
  const char *name = connection->name;

  if (answer->header.kind == ZOE_CHUNK_REFUSAL && answer->header.size > 0 &&
      answer->payload[0] == ZOE_REFUSED_BUSY)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_BUSY, "“%s” has as many viewers as it allows", name);
  else if (answer->header.kind == ZOE_CHUNK_REFUSAL)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_TOKEN,
                 "“%s” %s. Use the TOKEN@HOST:PORT that the program printed when it started.", name,
                 had_token ? "refused the token as wrong" : "needs a token");
  else if (answer->header.kind != ZOE_CHUNK_PROCESS)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_NOT_ZOETROPE,
                 "“%s” is not a Zoetrope program: it did not introduce itself", name);
  else if (connection->position->process != 0 && connection->position->process != answer->header.process)
    g_set_error (error, ZOE_ERROR, ZOE_ERROR_OTHER_PROGRAM,
                 "“%s” is now another run than the one in this capture", name);
  else
    return TRUE;
  return FALSE;
}

static gboolean
shake_hands (ZoeConnection *connection, const char *given_token, GCancellable *cancellable, GError **error)
{
  GSocket *socket = g_socket_connection_get_socket (connection->stream);
  ZoeHello hello = *connection->position;

  if (!read_greeting (connection, cancellable, error))
    return FALSE;

  g_autofree char *token = given_token != NULL ? g_strdup (given_token) : find_token (socket);
  memcpy (hello.magic, ZOE_MAGIC, sizeof hello.magic);
  g_strlcpy (hello.token, token != NULL ? token : "", sizeof hello.token);
  if (!g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (connection->stream)), &hello,
                                  sizeof hello, NULL, cancellable, error)) {
    g_prefix_error (error, "Cannot connect to “%s”: ", connection->name);
    return FALSE;
  }
  if (!read_chunk (connection, &connection->introduction, cancellable, error) ||
      !judge_answer (connection, token != NULL, error))
    return FALSE;

  /* From here silence is no fault, since the program may be at a breakpoint. */
  g_socket_set_timeout (socket, 0);
  zoe_watch_peer (g_socket_get_fd (socket));
  connection->has_introduction = TRUE;
  return TRUE;
}

static GSocketConnection *
dial (const char *place, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSocketConnectable) target =
      *place != '\0' ? g_network_address_parse (place, ZOE_DEFAULT_PORT, NULL) : NULL;
  g_autoptr (GSocketClient) client =
      g_object_new (G_TYPE_SOCKET_CLIENT, "timeout", GREETING_SECONDS, "enable-proxy", FALSE, NULL);
  g_autofree char *name = g_utf8_make_valid (place, -1);

  if (target == NULL || g_network_address_get_port (G_NETWORK_ADDRESS (target)) == 0) {
    g_set_error (
        error, ZOE_ERROR, ZOE_ERROR_ADDRESS,
        "“%s” is not an address. Give PORT, HOST:PORT or TOKEN@HOST:PORT, with a port from 1 to 65535.",
        name);
    return NULL;
  }

  g_autoptr (GError) cause = NULL;
  GSocketConnection *stream = g_socket_client_connect (client, target, cancellable, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    g_set_error (
        error, cause->domain, cause->code,
        "Cannot connect to “%s”: Connection refused. Is the program running, with ZOETROPE_LISTEN set?",
        name);
  else if (cause != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&cause), "Cannot connect to “%s”: ", name);
  return stream;
}

ZoeConnection *
zoe_connection_open (const char *address, ZoeHello *position, GCancellable *cancellable, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (address));
  const char *at = strrchr (trimmed, '@'), *rest = at != NULL ? at + 1 : trimmed;
  g_autofree char *token = at != NULL ? g_strndup (trimmed, (gsize) (at - trimmed)) : NULL;
  gboolean is_port = *rest != '\0' && rest[strspn (rest, "0123456789")] == '\0';
  g_autofree char *place = g_strconcat (is_port                          ? "127.0.0.1:"
                                        : *rest == ':' && rest[1] != ':' ? "127.0.0.1"
                                                                         : "",
                                        rest, NULL);

  GSocketConnection *stream = dial (place, cancellable, error);
  if (stream == NULL)
    return NULL;

  g_autoptr (ZoeConnection) connection = wrap (stream, place);
  connection->position = position;
  return shake_hands (connection, token, cancellable, error) ? g_steal_pointer (&connection) : NULL;
}

gboolean
zoe_connection_send_switch (ZoeConnection *connection, ZoeFactKind kind, const char *name, gboolean on,
                            GError **error)
{
  const char *value = on ? "on" : "off";
  ZoeFactEntry fact = { kind, zoe_bytes (name, strnlen (name, ZOE_MAX_TEXT)),
                        zoe_bytes (value, strlen (value)) };
  g_autofree guint8 *message = g_malloc (zoe_fact_size (&fact));
  gssize size = zoe_fact_put (message, &fact) - message;
  GSocket *socket = g_socket_connection_get_socket (connection->stream);
  gssize sent =
      g_socket_send_with_blocking (socket, (const char *) message, (gsize) size, FALSE, NULL, error);

  if (sent >= 0 && sent < size) {
    /* Whatever followed half a message would be misread. */
    g_socket_shutdown (socket, FALSE, TRUE, NULL);
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, "“%s” is not taking requests", connection->name);
  }
  return sent == size;
}
