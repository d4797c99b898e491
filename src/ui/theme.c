#include "ui/theme.h"

#include <adwaita.h>

ZoeTheme
zoe_theme_get (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  return (adw_style_manager_get_dark (manager) ? ZOE_THEME_DARK : 0) |
         (adw_style_manager_get_high_contrast (manager) ? ZOE_THEME_HIGH_CONTRAST : 0);
}
