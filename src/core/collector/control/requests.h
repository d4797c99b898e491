/* What a viewer may ask for after its hello: a run of facts, each of which sets a switch or a category. */
#pragma once

#include "wire/chunk.h"
#include "wire/fact.h"

typedef struct {
  size_t size;
  uint8_t bytes[1 + 2 * ZOE_VARINT_MAX + ZOE_MAX_TEXT + sizeof "off"];
} ZoeRequests;

/* Grants the whole ones, and keeps the start of the next. Returns false for nonsense. */
bool zoe_requests_grant (ZoeRequests *requests);

/* Brings the ZOE_FACT_SWITCH facts up to date. Switches take no lock, so they cannot do that themselves. */
void zoe_requests_announce_switches (void);
