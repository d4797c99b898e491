/* Gives each name and call site a small number, and copies its text into the arena. */
#pragma once

#include "collector/zoetrope.h"
#include "wire/site.h"

#include <pthread.h>

enum {
  ZOE_SITE_OVERFLOW = ZOE_FIRST_SITE, /* stands in for every name past the limit */
  ZOE_SITE_STALL,                     /* time that the profiler itself took from a thread */
};

/* Creates the arena, the first time. */
bool zoe_sites_start (void);

/* The same, leaving errno alone. */
bool zoe_sites_start_quietly (void);

/* A name as it is recorded: never NULL, and cut to the limit. */
typedef struct {
  const char *bytes;
  uint32_t length;
  uint32_t hash;
} ZoeText;

ZoeText zoe_text (const char *name);

/* These take no lock when the name is known. */
uint32_t zoe_sites_intern (const char *name);
uint32_t zoe_sites_intern_text (ZoeText text);
uint32_t zoe_sites_intern_place (uint32_t name, uint32_t file, uint32_t line, ZoeSiteTraits traits);
uint32_t zoe_sites_intern_site (const ZoeSite *site);

/* 0 for NULL. */
uint32_t zoe_sites_intern_optional (const char *name);

/* Whether or not anything records yet. 0 if there is no memory. */
uint32_t zoe_sites_intern_early (const char *name);

/* With no hash, and not terminated. */
ZoeText zoe_sites_text_of (uint32_t site);

/* The site that has this one's name and no source location. */
uint32_t zoe_sites_name_of (uint32_t site);

/* Where a site's entry starts in the arena's sites, or their end if it does not exist yet. */
uint32_t zoe_sites_offset_of (uint32_t site);

/* For moving the arena. */
pthread_mutex_t *zoe_sites_get_lock (void);
