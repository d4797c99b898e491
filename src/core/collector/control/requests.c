#include "collector/control/requests.h"

#include "collector/control/facts.h"
#include "collector/switches.h"
#include "collector/zoetrope.h"

#include <string.h>

static const struct {
  const char *name;
  ZoeSwitch which;
} switches[] = { { "all", ZOE_SWITCH_ALL }, { "cpu", ZOE_SWITCH_CPU }, { "gpu", ZOE_SWITCH_GPU } };

#define N_SWITCHES (sizeof switches / sizeof *switches)

static bool
says (ZoeBytes bytes, const char *text)
{
  return zoe_bytes_size (bytes) == strlen (text) && memcmp (bytes.at, text, strlen (text)) == 0;
}

static bool
set_switch (ZoeBytes name, bool on)
{
  for (size_t i = 0; i < N_SWITCHES; i++) {
    if (says (name, switches[i].name)) {
      zoe_switches_set (switches[i].which, on);
      return true;
    }
  }
  return false;
}

static bool
set_category (ZoeBytes name, bool on)
{
  char text[ZOE_MAX_TEXT + 1];
  size_t length = zoe_bytes_size (name);

  if (length > ZOE_MAX_TEXT || memchr (name.at, '\0', length) != NULL)
    return false;

  memcpy (text, name.at, length);
  text[length] = '\0';
  zoe_set_category_enabled (text, on);
  return true;
}

static bool
grant (const ZoeFactEntry *request)
{
  bool on = says (request->value, "on");

  if (!on && !says (request->value, "off"))
    return false;
  return request->kind == ZOE_FACT_SWITCH ? set_switch (request->key, on) : set_category (request->key, on);
}

bool
zoe_requests_grant (ZoeRequests *requests)
{
  ZoeBytes rest = zoe_bytes (requests->bytes, requests->size);
  ZoeFactEntry request;

  for (ZoeBytes next = rest; zoe_bytes_remain (&rest); rest = next) {
    if (*rest.at != ZOE_FACT_SWITCH && *rest.at != ZOE_FACT_CATEGORY)
      return false;
    if (!zoe_fact_get (&next, &request))
      break;
    if (!grant (&request))
      return false;
  }
  requests->size = zoe_bytes_size (rest);
  memmove (requests->bytes, rest.at, requests->size);
  return requests->size < sizeof requests->bytes;
}

void
zoe_requests_announce_switches (void)
{
  static const char *announced[N_SWITCHES];

  for (size_t i = 0; i < N_SWITCHES; i++) {
    const char *state = zoe_switches_are_on (switches[i].which) ? "on" : "off";

    if (state != announced[i])
      zoe_facts_set (ZOE_FACT_SWITCH, switches[i].name, state);
    announced[i] = state;
  }
}
