#include "collector/zones.h"

#include "collector/categories.h"
#include "collector/decisions.h"
#include "collector/fence.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/thread.h"

/* These return the tag to write, or 0 if the zone does not record. */

static uint32_t
begin_tag (const char *name)
{
  ZoeText text = zoe_text (name);
  uint32_t tag = zoe_zones_record () ? zoe_sites_intern_text (text) << 1 : 0;

  zoe_decisions_push ((ZoeName){ tag, text.hash });
  return tag;
}

static uint32_t
end_tag_through (uint32_t count)
{
  bool records = zoe_decisions_nth_records (count);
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
    bool records = zoe_decisions.depth > 0 ? zoe_decisions_pop () != 0 : zoe_zones_record ();
    return records ? ZOE_TAG_END_INNERMOST : 0;
  }

  ZoeText text = zoe_text (name);
  uint32_t count = zoe_decisions_count_through (text.hash);
  if (count > 0)
    return end_tag_through (count);
  return zoe_zones_record () ? zoe_sites_intern_text (text) << 1 | 1 : 0;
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
  if (!zoe_zones_record ())
    return;

  uint32_t tag = zoe_sites_intern (name) << 1;
  put_at (tag, start_ns);
  put_at (tag | 1, end_ns);
}

ZoeName
zoe_name (const char *name)
{
  return (ZoeName){ zoe_sites_intern_early (name) << 1, zoe_text (name).hash };
}

const char *
zoe_name_get_text (ZoeName name, size_t *length)
{
  ZoeText text = name.tag != 0 ? zoe_sites_text_of (name.tag >> 1) : (ZoeText){ "" };

  *length = text.length;
  return text.bytes;
}

uint64_t
zoe_name_register (uint64_t *cache, const char *name)
{
  ZoeName handle = zoe_name (name);
  uint64_t both = (uint64_t) handle.hash << 32 | handle.tag;

  __atomic_store_n (cache, both, __ATOMIC_RELEASE);
  return both;
}

void
zoe_begin_named (ZoeName name)
{
  name.tag = zoe_zones_record () ? name.tag : 0;
  zoe_decisions_push (name);
  put (name.tag);
}

void
zoe_end_named (ZoeName name)
{
  uint32_t count = zoe_decisions_count_through (name.hash);

  if (count > 0)
    put (end_tag_through (count));
  else if (name.tag != 0 && zoe_zones_record ())
    put (name.tag | 1);
}

ZoeZoneHandle
zoe_zones_begin_place (const char *name, bool records, ZoeSiteTraits traits)
{
  ZoeText text = zoe_text (name);
  uint32_t tag = records ? zoe_sites_intern_place (zoe_sites_intern_text (text), 0, 0, traits) << 1 : 0;

  zoe_decisions_push ((ZoeName){ tag, text.hash });
  put (tag);
  return records ? tag | 1 : 0;
}

static bool
category_records (const char *category)
{
  return zoe_zones_record () && __atomic_load_n (zoe_categories_find_gate (category), __ATOMIC_ACQUIRE) > 0;
}

ZoeZoneHandle
zoe_begin_in (const char *category, const char *name)
{
  bool records = category_records (category);
  return zoe_zones_begin_place (
      name, records, (ZoeSiteTraits){ .category = records ? zoe_sites_intern_optional (category) : 0 });
}

ZoeZoneHandle
zoe_site_begin_once (const ZoeSite *site)
{
  if (!category_records (site->category))
    return zoe_site_skip ();

  uint32_t tag = zoe_sites_intern_site (site) << 1;
  zoe_put (tag);
  return tag | 1;
}

/* The ticks are read inside the zone's own words, so they leave out the writing of those. */
static ZoePreciseScope
start_ticks (ZoeZoneHandle zone)
{
  return (ZoePreciseScope){ zoe_zone_records (zone) ? zoe_clock_fenced_ticks () : 0, zone };
}

ZoePreciseScope
zoe_precise_begin (ZoeSite *site)
{
  return start_ticks (zoe_scope_begin (site));
}

void
zoe_precise_end (const ZoePreciseScope *precise)
{
  if (zoe_zone_records (precise->scope)) {
    uint64_t end = zoe_clock_fenced_ticks ();
    zoe_put_argument (ZOE_TAG_TICKS, precise->scope, (ZoeName){ 0 },
                      end > precise->start ? end - precise->start : 0);
  }
  zoe_site_end (precise->scope);
}

void
zoe_precise_rehearse (void)
{
  zoe_put (ZOE_SITE_STALL << 1);

  ZoePreciseScope precise = start_ticks (ZOE_SITE_STALL << 1 | 1);
  zoe_precise_end (&precise);
}
