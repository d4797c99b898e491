/* Addresses that were connected to before. The settings list them, and since people share their settings, the
 * tokens are kept apart, in a file that only the user can read. */
#pragma once

#include <glib.h>

/* The address without its token. */
const char *zoe_address_get_place (const char *address);

void zoe_devices_remember (const char *address);
void zoe_devices_forget (const char *place);

/* With the token that it last had, if any. */
char *zoe_devices_dup_address (const char *place);
