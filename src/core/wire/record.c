/* A record is its kind, a bit for each field that is not zero, and those fields. So a reader can step over
 * kinds and fields that it does not know. */
#include "wire/record.h"

enum {
  FLAGS,
  SITE,
  DEPTH,
  TIME,
  LENGTH,
  VALUE,
  KNOWN_FIELDS,
  ALL_FIELDS = 8
};

/* A round double ends in zero bytes, which cost nothing once they are at the top. */
static uint64_t
swap_if_double (uint8_t kind, uint64_t value)
{
  bool is_double = kind == ZOE_RECORD_COUNTER_SET || kind == ZOE_RECORD_COUNTER_ADD;
  return is_double ? __builtin_bswap64 (value) : value;
}

uint8_t *
zoe_record_put (uint8_t *out, const ZoeRecord *record, int64_t *previous_time)
{
  const uint64_t fields[KNOWN_FIELDS] = {
    [FLAGS] = record->flags,
    [SITE] = record->site,
    [DEPTH] = record->depth,
    [TIME] = zoe_zigzag (record->time, *previous_time),
    [LENGTH] = (uint64_t) record->length,
    [VALUE] = swap_if_double (record->kind, (uint64_t) record->value),
  };
  uint8_t *at = out + 2;
  unsigned present = 0;

  for (unsigned i = 0; i < KNOWN_FIELDS; i++) {
    if (fields[i] != 0) {
      present |= 1U << i;
      at = zoe_put_varint (at, fields[i]);
    }
  }
  out[0] = record->kind;
  out[1] = (uint8_t) present;
  *previous_time = record->time;
  return at;
}

bool
zoe_record_get (ZoeBytes *bytes, ZoeRecord *record, int64_t *previous_time)
{
  if (!zoe_bytes_remain (bytes))
    return false;

  ZoeBytes rest = *bytes;
  uint8_t kind = zoe_get_byte (&rest);
  uint64_t fields[ALL_FIELDS] = { 0 };
  for (unsigned present = zoe_get_byte (&rest); present != 0; present &= present - 1)
    fields[__builtin_ctz (present)] = zoe_get_mixed_varint (&rest);
  *bytes = rest;

  *previous_time = zoe_unzigzag (fields[TIME], *previous_time);
  *record = (ZoeRecord){
    .kind = kind,
    .flags = (uint8_t) fields[FLAGS],
    .site = (uint32_t) fields[SITE],
    .depth = (uint32_t) fields[DEPTH],
    .time = *previous_time,
    .length = (int64_t) fields[LENGTH],
    .value = (int64_t) swap_if_double (kind, fields[VALUE]),
  };
  return !bytes->failed;
}
