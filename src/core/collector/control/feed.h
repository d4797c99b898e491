/* One sink's place in the history. It yields the bytes that the sink is to send next. */
#pragma once

#include "collector/control/retention.h"

typedef struct {
  ZoeHistoryMark mark;
  uint32_t sites_sent;    /* bytes of the arena's sites */
  uint64_t facts_sent;    /* their version */
  uint64_t facts_sent_at; /* the sequence that they came before */
  bool introduced;
  bool starts_late; /* and has yet to say so */
  int64_t skipped_until;
  uint64_t dropped_before;
  bool had_gap;
  uint8_t *own; /* whole chunks made for this sink, or the rest of one that it sent part of */
  size_t own_size;
  size_t own_sent;
} ZoeFeed;

/* Starts with the history that is kept, or from where `hello` says that a viewer left off. */
void zoe_feed_init (ZoeFeed *feed, const ZoeHello *hello);
void zoe_feed_init_at (ZoeFeed *feed, ZoeHistoryStart start);
void zoe_feed_clear (ZoeFeed *feed);

/* Gives 0 bytes when there is nothing to send. Both return false when memory runs out. */
bool zoe_feed_peek (ZoeFeed *feed, const uint8_t **bytes, size_t *size);
bool zoe_feed_consume (ZoeFeed *feed, size_t size);
