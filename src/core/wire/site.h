/* A site is a name, with the place in the source that uses it. A sites chunk is a run of these. */
#pragma once

#include <stdint.h>

#define ZOE_FIRST_SITE 16 /* lower numbers tag other events in a thread's buffer */

typedef struct {
  uint32_t id;
  uint32_t name; /* its own id for a text. Otherwise it is a place, and this is the text that names it */
  uint32_t file; /* a text, or 0 */
  uint32_t line;
  uint32_t length; /* of what follows, padded with zeros to a multiple of four: a text, or a place's traits */
} ZoeSiteEntry;

typedef enum {
  ZOE_WAITS_NOT,
  ZOE_WAITS_IDLE,
  ZOE_WAITS_FOR_DISPLAY,
  ZOE_WAITS_FOR_GPU,
  ZOE_WAITS_FOR_FLOW,
  ZOE_WAITS_FOR_LOCK, /* the zone has the lock's name */
} ZoeWaits;

/* For the place that names a track. */
enum {
  ZOE_TRACK_INVENTED = 1, /* its zones repeat or sum others, so statistics leave it out */
  ZOE_TRACK_SAMPLED = 2,  /* its zones were made from stack samples, and are not counted as zones */
};

/* A place may have fewer of these than a reader knows, and the rest are 0. */
typedef struct {
  uint32_t function; /* these two are texts, or 0 */
  uint32_t category; /* where the place names a thread, its group */
  uint32_t color;    /* 0xRRGGBB, or 0 for the viewer to choose */
  uint16_t waits;
  uint16_t track_flags;
} ZoeSiteTraits;

static inline uint32_t
zoe_site_entry_size (uint32_t length)
{
  return (uint32_t) sizeof (ZoeSiteEntry) + ((length + 3) & ~3U);
}
