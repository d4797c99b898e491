/* Zones that are named at run time. */
#include "collector/decisions.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/thread.h"

#include <errno.h>

static bool
zones_record (void)
{
  return __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE);
}

/* These return the tag to write, or 0 if the zone does not record. */

static uint32_t
begin_tag (const char *name)
{
  ZoeText text = zoe_text (name);
  uint32_t tag = zones_record () ? zoe_sites_intern_text (text) << 1 : 0;

  zoe_decisions_push ((ZoeName){ tag, text.hash });
  return tag;
}

static uint32_t
end_tag_through (uint32_t count)
{
  bool records = zoe_decisions_nth (count).tag != 0;
  uint32_t tag = zoe_decisions_pop ();

  /* An end that records cuts short the zones inside by itself. One that does not must say so. */
  for (; count > 1; count--, tag = zoe_decisions_pop ())
    if (tag != 0 && !records)
      zoe_thread_abandon_zone (tag | 1);
  return tag != 0 ? tag | 1 : 0;
}

/* An end that matches no call may yet match a scope, and if not it is to be counted. */
static uint32_t
end_tag (const char *name)
{
  if (name == NULL) {
    bool records = zoe_decisions.depth > 0 ? zoe_decisions_pop () != 0 : zones_record ();
    return records ? ZOE_TAG_END_INNERMOST : 0;
  }

  ZoeText text = zoe_text (name);
  uint32_t count = zoe_decisions_count_through (text.hash);
  if (count > 0)
    return end_tag_through (count);
  return zones_record () ? zoe_sites_intern_text (text) << 1 | 1 : 0;
}

static void
put (uint32_t tag)
{
  if (tag != 0)
    zoe_put (tag);
}

static void
put_at (uint32_t tag, int64_t ns)
{
  if (tag != 0)
    zoe_thread_put_zone_at (tag, ns);
}

/* Ticks only become nanoseconds later, so this reads the system's clock to know the time exactly. */
static int64_t
put_timed (uint32_t tag)
{
  int64_t ns = tag != 0 ? zoe_now () : 0;

  put_at (tag, ns);
  return ns;
}

void
zoe_begin (const char *name)
{
  put (begin_tag (name));
}

void
zoe_end (const char *name)
{
  put (end_tag (name));
}

void
zoe_begin_at (const char *name, int64_t ns)
{
  put_at (begin_tag (name), ns);
}

void
zoe_end_at (const char *name, int64_t ns)
{
  put_at (end_tag (name), ns);
}

int64_t
zoe_begin_timed (const char *name)
{
  return put_timed (begin_tag (name));
}

int64_t
zoe_end_timed (const char *name)
{
  return put_timed (end_tag (name));
}

void
zoe_zone_at (const char *name, int64_t start_ns, int64_t end_ns)
{
  if (!zones_record ())
    return;

  uint32_t tag = zoe_sites_intern (name) << 1;
  put_at (tag, start_ns);
  put_at (tag | 1, end_ns);
}

ZoeName
zoe_name (const char *name)
{
  int saved_errno = errno;
  ZoeText text = zoe_text (name);
  ZoeName handle = { zoe_sites_start () ? zoe_sites_intern_text (text) << 1 : 0, text.hash };

  errno = saved_errno;
  return handle;
}

void
zoe_begin_named (ZoeName name)
{
  name.tag = zones_record () ? name.tag : 0;
  zoe_decisions_push (name);
  put (name.tag);
}

void
zoe_end_named (ZoeName name)
{
  uint32_t count = zoe_decisions_count_through (name.hash);

  if (count > 0)
    put (end_tag_through (count));
  else if (name.tag != 0 && zones_record ())
    put (name.tag | 1);
}
