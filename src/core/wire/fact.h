/* What is true of a process and has no time. A facts chunk is a run of these: a kind, a key and a value. A
 * later fact replaces one of the same kind and key, and one with no value removes it. */
#pragma once

#include "wire/bytes.h"

typedef enum {
  ZOE_FACT_INFO = 1, /* the program's own, and those named below */
  ZOE_FACT_SWITCH,   /* "all", "cpu" or "gpu"; the value is "on" or "off" */
  ZOE_FACT_CATEGORY, /* likewise, by name */
  ZOE_FACT_UNIT,     /* of the counter of that name */
  ZOE_FACT_NOTICE,   /* a sentence on what its writer dropped or repaired */
  ZOE_FACT_NOTE,     /* a user's, on the range that the key gives as "START END" in nanoseconds */
} ZoeFactKind;

#define ZOE_INFO_LABEL "label"
#define ZOE_INFO_CPU "cpu"
#define ZOE_INFO_CLOCK "clock"
#define ZOE_INFO_CLOCK_STEP "clock_step_ns" /* these three are decimal numbers with a point */
#define ZOE_INFO_ZONE_COST "zone_cost_ns"
#define ZOE_INFO_PRECISE_ZONE_COST "precise_zone_cost_ns"

typedef struct {
  uint8_t kind;
  ZoeBytes key;
  ZoeBytes value;
} ZoeFactEntry;

/* The most that zoe_fact_put() writes. */
static inline size_t
zoe_fact_size (const ZoeFactEntry *fact)
{
  return 1 + 2 * ZOE_VARINT_MAX + zoe_bytes_size (fact->key) + zoe_bytes_size (fact->value);
}

static inline uint8_t *
zoe_fact_put (uint8_t *out, const ZoeFactEntry *fact)
{
  *out++ = fact->kind;
  return zoe_put_sized (zoe_put_sized (out, fact->key), fact->value);
}

static inline bool
zoe_fact_get (ZoeBytes *bytes, ZoeFactEntry *fact)
{
  if (!zoe_bytes_remain (bytes))
    return false;

  fact->kind = zoe_get_byte (bytes);
  fact->key = zoe_get_sized (bytes);
  fact->value = zoe_get_sized (bytes);
  return !bytes->failed;
}
