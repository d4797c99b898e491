#include "collector/control/listener.h"

#include "collector/arena.h"
#include "collector/background.h"
#include "collector/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static ZoeDescriptor notice;
static char notice_path[PATH_MAX];

/* Returns 0 or an errno. On success `address` becomes the one in use. */
static int
listen_at (ZoeAddress *address, ZoeDescriptor *listener)
{
  const int on = 1;

  *listener =
      zoe_descriptor_keep (socket (address->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (listener->is_open && setsockopt (listener->number, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
      bind (listener->number, &address->any, address->size) == 0 && listen (listener->number, 64) == 0 &&
      getsockname (listener->number, &address->any, &address->size) == 0)
    return 0;

  int failure = errno;
  zoe_descriptor_close (listener);
  return failure;
}

/* The folder that g_get_user_runtime_dir() gives the viewers. */
static bool
make_notice_folder (char folder[PATH_MAX / 2])
{
  const char *base = zoe_platform_getenv ("XDG_RUNTIME_DIR"), *home = zoe_platform_getenv ("HOME");

  if (base == NULL)
    base = zoe_platform_getenv ("XDG_CACHE_HOME");
  if (base == NULL && home == NULL)
    return false;

  int length = snprintf (folder, PATH_MAX / 2, "%s%s/zoetrope", base != NULL ? base : home,
                         base != NULL ? "" : "/.cache");
  if (length >= PATH_MAX / 2)
    return false;

  char *last_slash = strrchr (folder, '/');
  *last_slash = '\0';
  mkdir (folder, 0700);
  *last_slash = '/';
  return mkdir (folder, 0700) == 0 || errno == EEXIST;
}

static bool
announce (const char *host, int port, const char *token)
{
  char folder[PATH_MAX / 2], draft[PATH_MAX], name[256], text[sizeof name + NI_MAXHOST + ZOE_MAX_TOKEN + 64];

  if (!make_notice_folder (folder))
    return false;

  (void) snprintf (name, sizeof name, "%s", zoe_platform_program_name ());
  for (char *c = name; (c = strpbrk (c, "\r\n")) != NULL;)
    *c = ' ';
  int length = snprintf (text, sizeof text, "[Program]\nname=%s\npid=%u\nhost=%s\nport=%d\ntoken=%s\n", name,
                         zoe_arena->pid, host, port, token);

  /* It is locked and whole before it gets the name that viewers look for. */
  (void) snprintf (draft, sizeof draft, "%s/%08x.draft", folder, zoe_arena->process);
  (void) snprintf (notice_path, sizeof notice_path, "%s/%08x.program", folder, zoe_arena->process);
  notice = zoe_descriptor_keep (open (draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!notice.is_open)
    return false;
  if (flock (notice.number, LOCK_EX | LOCK_NB) == 0 &&
      write (notice.number, text, (size_t) length) == length && rename (draft, notice_path) == 0)
    return true;

  unlink (draft);
  zoe_listener_abandon ();
  return false;
}

ZoeDescriptor
zoe_listener_open (ZoeAddress address, const char *token, int *port)
{
  ZoeDescriptor listener;
  char host[NI_MAXHOST] = "";
  int failure = listen_at (&address, &listener);

  if (failure == EADDRINUSE) {
    zoe_say ("port %d is busy, so a free one is used", zoe_address_get_port (&address));
    zoe_address_set_port (&address, 0);
    failure = listen_at (&address, &listener);
  }
  if (failure != 0) {
    zoe_say ("cannot listen on \"%s\": %s", address.text, zoe_platform_describe_error (failure));
    return listener;
  }

  *port = zoe_address_get_port (&address);
  getnameinfo (&address.any, address.size, host, sizeof host, NULL, 0, NI_NUMERICHOST);
  bool is_ipv6 = address.any.sa_family == AF_INET6, announced = announce (host, *port, token);
  zoe_say ("listening on %s@%s%s%s:%d", token, is_ipv6 ? "[" : "", host, is_ipv6 ? "]" : "", *port);
  if (!announced)
    zoe_say ("there is no writable runtime or cache folder, so viewers need that whole address");
  return listener;
}

void
zoe_listener_withdraw (void)
{
  if (notice.is_open)
    unlink (notice_path);
  zoe_listener_abandon ();
}

void
zoe_listener_abandon (void)
{
  zoe_descriptor_close (&notice);
}
