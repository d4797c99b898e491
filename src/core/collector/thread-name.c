#include "collector/thread-name.h"

#include "collector/own-work.h"
#include "collector/sites.h"
#include "collector/slots.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_key_t given_key;
static bool has_given_key;

static ZOE_THREAD_LOCAL uint32_t own_index;
static ZOE_THREAD_LOCAL char system_name[ZOE_SYSTEM_NAME_SIZE];
static ZOE_THREAD_LOCAL bool is_system_name_own;
static ZOE_THREAD_LOCAL char numbered_name[sizeof "Thread 4294967295"];

static void
create_key (void)
{
  has_given_key = pthread_key_create (&given_key, free) == 0;
}

static char *
get_given (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, create_key);
  return has_given_key ? pthread_getspecific (given_key) : NULL;
}

void
zoe_thread_name_give (const char *name)
{
  ZOE_OWN_WORK ();
  char *previous = get_given (), *copy = strndup (name, zoe_text (name).length);
  free (has_given_key && pthread_setspecific (given_key, copy) == 0 ? previous : copy);
}

const char *
zoe_thread_name_find (void)
{
  const char *given = get_given ();
  char name[ZOE_SYSTEM_NAME_SIZE];

  if (given != NULL)
    return given;

  zoe_platform_get_thread_name (name);
  if (strcmp (name, system_name) != 0) {
    memcpy (system_name, name, sizeof name);
    is_system_name_own = *name != '\0' && !zoe_platform_is_inherited_name (name);
  }
  return is_system_name_own ? system_name : NULL;
}

uint32_t
zoe_get_thread_index (void)
{
  if (own_index == 0)
    own_index = zoe_slots_new_track ();
  return own_index;
}

void
zoe_thread_name_drop_index (void)
{
  own_index = 0;
}

const char *
zoe_get_thread_name (void)
{
  int saved_errno = errno;
  const char *name = zoe_thread_name_find ();

  if (name == NULL)
    (void) snprintf (numbered_name, sizeof numbered_name, "Thread %u", zoe_get_thread_index ());
  errno = saved_errno;
  return name != NULL ? name : numbered_name;
}
