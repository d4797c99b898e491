#include "collector/control/server.h"

#include "collector/background.h"
#include "collector/control/feed.h"
#include "collector/control/listener.h"
#include "collector/control/requests.h"
#include "collector/platform.h"
#include "wire/peer.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

#define MOST_VIEWERS 8
#define MOST_PEERS 32 /* the others have yet to show the token, and the oldest gives way */
#define HELLO_TIMEOUT_NS 5000000000
#define EXIT_TIMEOUT_NS 2000000000
#define EXIT_HELLO_TIMEOUT_NS 200000000
#define TOKEN_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.+=/~"

typedef enum {
  UNUSED,
  STRANGER,
  VIEWER
} Standing;

typedef struct {
  Standing standing;
  bool is_behind;
  ZoeDescriptor socket;
  int64_t accepted_at;
  size_t hello_size;
  ZoeHello hello;
  ZoeFeed feed;
  ZoeRequests requests;
} Peer;

static ZoeDescriptor listener;
static char secret[ZOE_MAX_TOKEN];
static Peer peers[MOST_PEERS];

static bool
choose_token (const char *token)
{
  uint64_t random[2];

  memset (secret, 0, sizeof secret);
  if (token == NULL && zoe_platform_random (random, sizeof random))
    return snprintf (secret, sizeof secret, "%016llx%016llx", (unsigned long long) random[0],
                     (unsigned long long) random[1]) > 0;
  if (token != NULL && *token != '\0' && strlen (token) < sizeof secret &&
      token[strspn (token, TOKEN_LETTERS)] == '\0')
    return snprintf (secret, sizeof secret, "%s", token) > 0;

  zoe_say ("cannot listen: a token is 1 to %d letters, digits or any of -_.+=/~", ZOE_MAX_TOKEN - 1);
  return false;
}

int
zoe_server_open (const ZoeAddress *address, const char *token)
{
  int port = 0;

  if (listener.is_open)
    zoe_say ("cannot listen on \"%s\": already listening", address->text);
  else if (choose_token (token))
    listener = zoe_listener_open (*address, secret, &port);
  return port;
}

static void
drop (Peer *peer)
{
  zoe_descriptor_close (&peer->socket);
  zoe_feed_clear (&peer->feed);
  peer->standing = UNUSED;
}

static ssize_t
send_now (const Peer *peer, const void *bytes, size_t size)
{
  return send (zoe_descriptor_use (&peer->socket), bytes, size, MSG_NOSIGNAL);
}

static Peer *
make_way (void)
{
  Peer *oldest = NULL;

  for (Peer *peer = peers; peer < peers + MOST_PEERS; peer++) {
    if (peer->standing == UNUSED)
      return peer;
    if (peer->standing == STRANGER && (oldest == NULL || peer->accepted_at < oldest->accepted_at))
      oldest = peer;
  }
  drop (oldest);
  return oldest;
}

static void
accept_strangers (void)
{
  const int on = 1;

  for (int i = 0; i < MOST_VIEWERS; i++) {
    ZoeDescriptor socket = zoe_descriptor_keep (
        accept4 (zoe_descriptor_use (&listener), NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!socket.is_open)
      return;

    Peer *peer = make_way ();
    *peer = (Peer){ .standing = STRANGER, .socket = socket, .accepted_at = zoe_now () };
    setsockopt (socket.number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    zoe_watch_peer (socket.number);
    if (send_now (peer, &ZOE_FILE_HEADER, sizeof (ZoeFileHeader)) != sizeof (ZoeFileHeader))
      drop (peer);
  }
}

static void
refuse (Peer *peer, ZoeRefusal reason)
{
  uint8_t chunk[sizeof (ZoeChunkHeader) + 1] = { [sizeof (ZoeChunkHeader)] = (uint8_t) reason };
  ZoeChunkHeader header = { .kind = ZOE_CHUNK_REFUSAL };

  zoe_chunk_seal (&header, chunk + sizeof header, 1);
  memcpy (chunk, &header, sizeof header);
  send_now (peer, chunk, sizeof chunk);
  drop (peer);
}

/* Takes the same time wherever the tokens differ. */
static bool
knows_secret (const Peer *peer)
{
  unsigned difference = 0;
  for (size_t i = 0; i < sizeof secret; i++)
    difference |= (uint8_t) (secret[i] ^ peer->hello.token[i]);
  return difference == 0;
}

static int
count_peers (Standing standing)
{
  int count = 0;
  for (const Peer *peer = peers; peer < peers + MOST_PEERS; peer++)
    count += peer->standing == standing;
  return count;
}

static bool
has_hung_up (ssize_t received)
{
  return received == 0 || (received < 0 && errno != EAGAIN && errno != EINTR);
}

static void
hear_stranger (Peer *peer)
{
  ssize_t count = recv (zoe_descriptor_use (&peer->socket), (char *) &peer->hello + peer->hello_size,
                        sizeof peer->hello - peer->hello_size, 0);
  bool gone = has_hung_up (count);

  peer->hello_size += count > 0 ? (size_t) count : 0;
  if (peer->hello_size < sizeof peer->hello) {
    if (gone || zoe_now () - peer->accepted_at > HELLO_TIMEOUT_NS)
      drop (peer);
  } else if (memcmp (peer->hello.magic, ZOE_MAGIC, sizeof peer->hello.magic) != 0 || !knows_secret (peer)) {
    refuse (peer, ZOE_REFUSED_TOKEN);
  } else if (count_peers (VIEWER) == MOST_VIEWERS) {
    refuse (peer, ZOE_REFUSED_BUSY);
  } else {
    peer->standing = VIEWER;
    zoe_feed_init (&peer->feed, &peer->hello);
  }
}

/* One helping at a time, so that a talkative viewer cannot hold up the recording. */
static void
hear_viewer (Peer *peer)
{
  ZoeRequests *requests = &peer->requests;
  ssize_t count = recv (zoe_descriptor_use (&peer->socket), requests->bytes + requests->size,
                        sizeof requests->bytes - requests->size, 0);
  bool gone = has_hung_up (count);

  requests->size += count > 0 ? (size_t) count : 0;
  if (gone || !zoe_requests_grant (requests))
    drop (peer);
}

static void
pump_viewer (Peer *peer)
{
  const uint8_t *bytes;
  size_t size;

  while (zoe_feed_peek (&peer->feed, &bytes, &size)) {
    peer->is_behind = size > 0;
    if (size == 0)
      return;

    ssize_t sent = send_now (peer, bytes, size);
    if (sent < 0 && (errno == EAGAIN || errno == EINTR))
      return;
    if (sent < 0 || !zoe_feed_consume (&peer->feed, (size_t) sent))
      break;
  }
  drop (peer);
}

void
zoe_server_pump (void)
{
  for (Peer *peer = peers; peer < peers + MOST_PEERS; peer++)
    if (peer->standing == VIEWER)
      pump_viewer (peer);
}

ZoeServerStatus
zoe_server_serve (void)
{
  ZoeServerStatus status = { 0 };

  if (!listener.is_open)
    return status;

  accept_strangers ();
  for (Peer *peer = peers; peer < peers + MOST_PEERS; peer++) {
    if (peer->standing == VIEWER)
      hear_viewer (peer);
    else if (peer->standing == STRANGER)
      hear_stranger (peer);
  }
  zoe_server_pump ();

  for (Peer *peer = peers; peer < peers + MOST_PEERS; peer++) {
    status.has_viewers |= peer->standing == VIEWER;
    status.is_waiting |= peer->standing == STRANGER || (peer->standing == VIEWER && peer->is_behind);
    status.wants_restate |= peer->feed.had_gap;
    peer->feed.had_gap = false;
  }
  return status;
}

static bool
is_any_viewer_behind (void)
{
  for (const Peer *peer = peers; peer < peers + MOST_PEERS; peer++)
    if (peer->standing == VIEWER && peer->is_behind)
      return true;
  return false;
}

void
zoe_server_finish (void)
{
  int64_t began = zoe_now ();

  zoe_listener_withdraw ();
  while (zoe_server_serve ().is_waiting &&
         zoe_now () - began < (is_any_viewer_behind () ? EXIT_TIMEOUT_NS : EXIT_HELLO_TIMEOUT_NS))
    nanosleep (&(struct timespec){ .tv_nsec = 500000 }, NULL);
  zoe_server_abandon ();
}

void
zoe_server_abandon (void)
{
  for (Peer *peer = peers; peer < peers + MOST_PEERS; peer++) {
    zoe_descriptor_close (&peer->socket);
    peer->standing = UNUSED;
  }
  zoe_descriptor_close (&listener);
  zoe_listener_abandon ();
}
