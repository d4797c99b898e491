/* The calls that a program makes on its own threads. */
#include "collector/platform.h"
#include "collector/sites.h"
#include "collector/slots.h"
#include "collector/thread.h"

#include <string.h>

int zoe_recording;

/* Recording only ever switches on beneath open zones, so two counts are the whole stack of decisions. */
static ZOE_THREAD_LOCAL uint32_t skipped_zones, recorded_zones;

static bool
is_recording (void)
{
  return __atomic_load_n (&zoe_recording, __ATOMIC_ACQUIRE);
}

/* Returns 0 if the zone does not record. */
static uint32_t
begin_tag (const char *name)
{
  if (!is_recording ()) {
    skipped_zones++;
    return 0;
  }
  recorded_zones++;
  return zoe_sites_intern (name) << 1;
}

static uint32_t
end_tag (const char *name)
{
  if (recorded_zones > 0) {
    recorded_zones--;
  } else if (skipped_zones > 0) {
    skipped_zones--;
    return 0;
  }
  if (!is_recording ())
    return 0;
  return name != NULL ? zoe_sites_intern (name) << 1 | 1 : ZOE_TAG_END_INNERMOST;
}

void
zoe_begin (const char *name)
{
  uint32_t tag = begin_tag (name);
  if (tag != 0)
    zoe_put (tag);
}

void
zoe_end (const char *name)
{
  uint32_t tag = end_tag (name);
  if (tag != 0)
    zoe_put (tag);
}

void
zoe_begin_at (const char *name, int64_t ns)
{
  uint32_t tag = begin_tag (name);
  if (tag != 0)
    zoe_thread_put_zone_at (tag, ns);
}

void
zoe_end_at (const char *name, int64_t ns)
{
  uint32_t tag = end_tag (name);
  if (tag != 0)
    zoe_thread_put_zone_at (tag, ns);
}

void
zoe_frame (void)
{
  if (is_recording ())
    zoe_put (ZOE_TAG_FRAME);
}

void
zoe_frame_at (int64_t ns)
{
  if (is_recording ())
    zoe_thread_put (ZOE_TAG_FRAME_AT, &ns, 1);
}

static void
put_record (ZoeTag tag, ZoeRecordKind kind, const char *name, int64_t ns, double value)
{
  if (!is_recording ())
    return;

  ZoeRecord record = { .kind = (uint8_t) kind, .site = zoe_sites_intern (name), .time = ns };
  memcpy (&record.value, &value, sizeof value);
  zoe_thread_put (tag, &record, ZOE_RECORD_WORDS);
}

void
zoe_marker (const char *name)
{
  put_record (ZOE_TAG_RECORD, ZOE_RECORD_MARKER, name, 0, 0);
}

void
zoe_marker_at (const char *name, int64_t ns)
{
  put_record (ZOE_TAG_RECORD_AT, ZOE_RECORD_MARKER, name, ns, 0);
}

void
zoe_counter_set (const char *name, double value)
{
  put_record (ZOE_TAG_RECORD, ZOE_RECORD_COUNTER_SET, name, 0, value);
}

void
zoe_counter_add (const char *name, double delta)
{
  put_record (ZOE_TAG_RECORD, ZOE_RECORD_COUNTER_ADD, name, 0, delta);
}
