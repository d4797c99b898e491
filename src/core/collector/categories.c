#include "collector/categories.h"

#include "collector/control/facts.h"
#include "collector/sites.h"
#include "collector/switches.h"
#include "wire/chunk.h"

#include <string.h>

#define MOST_CATEGORIES 1024
#define EVERY_CATEGORY "*"

typedef enum {
  AS_DEFAULT,
  ON,
  OFF
} Choice;

typedef struct {
  uint32_t name; /* 0 while it is free */
  Choice choice;
  int gate;
} Category;

static Category categories[MOST_CATEGORIES];
static int uncategorised_gate;
static bool is_default_on = true;
static unsigned changes;

static uint32_t
name_of (const Category *category)
{
  return __atomic_load_n (&category->name, __ATOMIC_SEQ_CST);
}

/* NULL stands for one that has not been seen. */
static bool
is_on (const Category *category)
{
  Choice choice = category != NULL ? __atomic_load_n (&category->choice, __ATOMIC_SEQ_CST) : AS_DEFAULT;
  return choice == AS_DEFAULT ? __atomic_load_n (&is_default_on, __ATOMIC_SEQ_CST) : choice == ON;
}

/* Of two threads that race here, the slower sees that it may have written stale gates, and goes round again.
 */
static void
publish (void)
{
  zoe_switches_watch (publish);

  unsigned seen = __atomic_add_fetch (&changes, 1, __ATOMIC_SEQ_CST), before;

  do {
    bool records = __atomic_load_n (&zoe_recording, __ATOMIC_SEQ_CST) > 0;

    __atomic_store_n (&uncategorised_gate, records, __ATOMIC_SEQ_CST);
    for (Category *category = categories; category < categories + MOST_CATEGORIES; category++)
      if (name_of (category) != 0)
        __atomic_store_n (&category->gate, records && is_on (category), __ATOMIC_SEQ_CST);
    before = seen;
    seen = __atomic_load_n (&changes, __ATOMIC_SEQ_CST);
  } while (seen != before);
}

static void
announce (const Category *category)
{
  ZoeText text = zoe_sites_text_of (name_of (category));
  char name[ZOE_MAX_TEXT + 1];
  bool said;

  memcpy (name, text.bytes, text.length);
  name[text.length] = '\0';
  do {
    said = is_on (category);
    zoe_facts_set (ZOE_FACT_CATEGORY, name, said ? "on" : "off");
  } while (is_on (category) != said);
}

/* NULL if it is not there and is not added. */
static Category *
find (uint32_t name, bool adds)
{
  for (uint32_t i = 0; i < MOST_CATEGORIES && name != 0; i++) {
    Category *category = &categories[(name + i) % MOST_CATEGORIES];
    uint32_t found = name_of (category);

    if (found == 0 && !adds)
      break;
    if (found == 0 && __atomic_compare_exchange_n (&category->name, &found, name, false, __ATOMIC_SEQ_CST,
                                                   __ATOMIC_SEQ_CST)) {
      publish ();
      announce (category);
      return category;
    }
    if (found == name)
      return category;
  }
  return NULL;
}

const int *
zoe_categories_find_gate (const char *name)
{
  Category *category = find (zoe_sites_intern_optional (name), true);
  const int *gate = category != NULL ? &category->gate : &uncategorised_gate;

  /* It may be so new that nobody has opened it yet. */
  if (__atomic_load_n (gate, __ATOMIC_SEQ_CST) == 0 && (category == NULL || is_on (category)))
    publish ();
  return gate;
}

static bool
means_all (const char *name)
{
  return name != NULL && strcmp (name, EVERY_CATEGORY) == 0;
}

static void
set_all (bool enabled)
{
  __atomic_store_n (&is_default_on, enabled, __ATOMIC_SEQ_CST);
  for (Category *category = categories; category < categories + MOST_CATEGORIES; category++) {
    if (name_of (category) != 0) {
      __atomic_store_n (&category->choice, AS_DEFAULT, __ATOMIC_SEQ_CST);
      announce (category);
    }
  }
}

void
zoe_set_category_enabled (const char *category, bool enabled)
{
  Category *found;

  if (means_all (category)) {
    set_all (enabled);
  } else if (category != NULL && (found = find (zoe_sites_intern_early (category), true)) != NULL) {
    __atomic_store_n (&found->choice, enabled ? ON : OFF, __ATOMIC_SEQ_CST);
    announce (found);
  }
  publish ();
}

bool
zoe_get_category_enabled (const char *category)
{
  return is_on (category == NULL || means_all (category) ? NULL
                                                         : find (zoe_sites_intern_early (category), false));
}

/* The gate is stored last, since a thread that sees it takes the tag as set. */
bool
zoe_site_open_gate (ZoeSite *site)
{
  const int *gate = zoe_categories_find_gate (site->category);

  zoe_site_register (site);
  __atomic_store_n (&site->gate, gate, __ATOMIC_RELEASE);
  return __atomic_load_n (gate, __ATOMIC_ACQUIRE) > 0;
}
