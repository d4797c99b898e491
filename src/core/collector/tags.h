/* What a slot's buffers hold. An event starts with a word whose low bits are a tag: a site and then 1 for an
 * end, or a number below those. The comments give the words that follow. zoetrope-inline.h has the rest. */
#pragma once

#include "collector/zoetrope.h"
#include "wire/frames.h"
#include "wire/site.h"

typedef enum {
  ZOE_TAG_FRAME = ZOE_TAG_COUNTER_ADD + 1, /* ZoeFrameWords */
  ZOE_TAG_ZONE_AT,                         /* tag, time */
  ZOE_TAG_STALL,                           /* the word of its start */
  ZOE_TAG_RECORD,                          /* a ZoeRecord, timed by this word */
  ZOE_TAG_RECORD_AT,                       /* a ZoeRecord */
  ZOE_TAG_ABANDON,                         /* the tag of an end that never came */
  ZOE_TAG_CROSSING,                        /* a ZoeCrossingKind above a site, and an id */
  ZOE_TAG_ENTER_FIBER,                     /* a ZoeFiberRun */
  ZOE_TAG_FREE_FIBER,                      /* the same */
  ZOE_TAG_LEAVE_FIBER,

  /* These have something else in place of ticks. */
  ZOE_TAG_DETAILS,   /* a size and a zone; that many bytes follow */
  ZOE_TAG_ALLOCATED, /* a size */
  ZOE_TAG_FREED,
  ZOE_TAG_WAITS,    /* nothing. It is about the zone that has just begun */
  ZOE_TAG_HIDE,     /* 1 at the begin of a zone that does not record, and 0 at its end */
  ZOE_TAG_GPU_ZONE, /* it starts a ZoeQueueZone */
  ZOE_TAG_INTRODUCE,
  ZOE_TAG_TICKS = ZOE_TAG_BOOL - 1, /* as for an argument */
} ZoeTag;

_Static_assert(ZOE_TAG_INTRODUCE < ZOE_TAG_TICKS && ZOE_TAG_DOUBLE < 2 * ZOE_FIRST_SITE,
               "the tags are apart");

#define ZOE_HIDING_WORD (1U << ZOE_TAG_BITS | ZOE_TAG_HIDE)
#define ZOE_DETAILS_ZONE_SHIFT 32
#define ZOE_WORDS_OF(value) (sizeof (value) / sizeof (uint64_t))

/* In runs, by the part that takes them. */
typedef enum {
  ZOE_CROSSING_COUNTER_SET,
  ZOE_CROSSING_COUNTER_ADD,
  ZOE_CROSSING_FLOW_BEGIN,
  ZOE_CROSSING_FLOW_STEP,
  ZOE_CROSSING_FLOW_END,
  ZOE_CROSSING_ASYNC_BEGIN,
  ZOE_CROSSING_ASYNC_END,
  ZOE_CROSSING_ASYNC_END_WHILE_OFF, /* so it is no fault if there was no begin */
  ZOE_CROSSING_FRAME,
  ZOE_CROSSING_FRAME_BEGIN,
  ZOE_CROSSING_FRAME_END,
} ZoeCrossingKind;

typedef struct {
  ZoeFrameMark mark;
  uint16_t flags;   /* its chunk's */
  uint8_t is_given; /* the mark has its time */
} ZoeFrameWords;

typedef struct {
  uint64_t id;
  uint64_t number; /* of runs recorded before this one */
  uint32_t name;
} ZoeFiberRun;

static inline uint32_t
zoe_tag_of (uint64_t word)
{
  return (uint32_t) word & ((1U << ZOE_TAG_BITS) - 1);
}

static inline bool
zoe_tag_is_timed (uint32_t tag)
{
  return tag < ZOE_TAG_DETAILS || tag >= 2 * ZOE_FIRST_SITE;
}
