#include "ui/devices.h"

#include "ui/settings.h"

#include <string.h>

#define KEY "remote-devices"

const char *
zoe_address_get_place (const char *address)
{
  const char *token_end = strrchr (address, '@');
  return token_end ? token_end + 1 : address;
}

/* It has a whole address on each line. */
static char *
find_file (void)
{
  return g_build_filename (g_get_user_state_dir (), "zoetrope", "tokens", NULL);
}

char *
zoe_devices_dup_address (const char *place)
{
  g_autofree char *path = find_file (), *text = NULL;
  g_auto (GStrv) lines = g_strsplit (g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\n", -1);
  for (gsize i = 0; lines[i]; i++)
    if (g_str_equal (zoe_address_get_place (lines[i]), place))
      return g_strdup (lines[i]);
  return g_strdup (place);
}

/* If this fails, connecting to a device will say that it needs a token. */
static void
write_tokens (const char *newest)
{
  g_auto (GStrv) places = zoe_settings_dup_list (KEY);
  g_autofree char *path = find_file (), *folder = g_path_get_dirname (path);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; places[i]; i++) {
    g_autofree char *address = i == 0 && newest ? g_strdup (newest) : zoe_devices_dup_address (places[i]);
    g_string_append_printf (text, "%s\n", address);
  }
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (path, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void
zoe_devices_remember (const char *address)
{
  zoe_settings_remember (KEY, zoe_address_get_place (address));
  write_tokens (address);
}

void
zoe_devices_forget (const char *place)
{
  zoe_settings_forget (KEY, place);
  write_tokens (NULL);
}
