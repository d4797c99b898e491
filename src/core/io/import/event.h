/* One event, as pieces of the text. */
#pragma once

#include "io/import/value.h"

#define ZOE_MOST_MEMBERS 65536

typedef enum {
  ZOE_FIELD_PHASE,
  ZOE_FIELD_NAME,
  ZOE_FIELD_CATEGORY,
  ZOE_FIELD_TIME,
  ZOE_FIELD_LENGTH,
  ZOE_FIELD_THREAD_TIME,
  ZOE_FIELD_THREAD_LENGTH,
  ZOE_FIELD_PID,
  ZOE_FIELD_TID,
  ZOE_FIELD_ID,
  ZOE_FIELD_ID2,
  ZOE_FIELD_SCOPE,
  ZOE_FIELD_EXTENT,
  ZOE_FIELD_BINDING,
  ZOE_FIELD_BIND_ID,
  ZOE_FIELD_FLOW_IN,
  ZOE_FIELD_FLOW_OUT,
  ZOE_FIELD_COLOR,
  ZOE_FIELD_ARGS, /* only where it is not an object */
  ZOE_N_FIELDS,
} ZoeEventField;

typedef struct {
  ZoeValue key;
  ZoeValue value;
} ZoeMember;

typedef struct {
  guint count;
  ZoeMember items[ZOE_MOST_MEMBERS + 1]; /* the last takes any that are past the limit */
} ZoeMembers;

/* A short key as it is written, from its first quote to its colon. */
typedef struct {
  guint64 bytes;
  guint64 mask; /* 0 for none */
  guint32 size;
  ZoeEventField field;
} ZoeKeyGuess;

typedef struct {
  ZoeKeyGuess guesses[ZOE_N_FIELDS + 1]; /* what came after each field the last time, and what came first */
  guint64 line;
  guint32 present; /* a bit for each field */
  gboolean has_lost_members;
  ZoeValue fields[ZOE_N_FIELDS];
  ZoeMembers arguments;
  ZoeMembers others; /* the event's members that are no field */
} ZoeRawEvent;

/* `at` is on its brace. */
const char *zoe_event_scan (ZoeJson *json, const char *at, ZoeRawEvent *event);

static inline gboolean
zoe_event_has (const ZoeRawEvent *event, ZoeEventField field)
{
  return (event->present >> field & 1) != 0;
}

static inline const ZoeValue *
zoe_event_get (const ZoeRawEvent *event, ZoeEventField field)
{
  return zoe_event_has (event, field) ? &event->fields[field] : &zoe_absent_value;
}

/* The last with that key, or an absent value. */
static inline const ZoeValue *
zoe_members_find (const ZoeMembers *members, const char *key)
{
  for (const ZoeMember *member = members->items + members->count; member-- > members->items;)
    if (zoe_string_is ((ZoeString){ member->key.at, member->key.size }, key))
      return &member->value;
  return &zoe_absent_value;
}
