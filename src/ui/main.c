#include "ui/application.h"
#include "ui/settings.h"

#include <glib/gi18n.h>
#include <locale.h>

/* With no session bus there is no screen reader to find and no dconf to write to, and both would warn. */
static void
do_without_session_bus (void)
{
  g_autofree char *bus_socket = g_build_filename (g_get_user_runtime_dir (), "bus", NULL);
  g_autofree char *launcher = g_find_program_in_path ("dbus-launch");
  if (g_getenv ("DBUS_SESSION_BUS_ADDRESS") || launcher || g_file_test (bus_socket, G_FILE_TEST_EXISTS))
    return;

  g_setenv ("GSETTINGS_BACKEND", "keyfile", FALSE);
  if (!g_getenv ("AT_SPI_BUS_ADDRESS"))
    g_setenv ("GTK_A11Y", "none", FALSE);
}

/* With no GPU, OpenGL is emulated at several times the cost of cairo, on the cores being profiled. */
static void
skip_emulated_opengl (void)
{
  static const char *const devices[] = { "/dev/dri", "/dev/nvidiactl", "/dev/dxg" };
  for (gsize i = 0; i < G_N_ELEMENTS (devices); i++)
    if (g_file_test (devices[i], G_FILE_TEST_EXISTS))
      return;
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
}

int
main (int argc, char **argv)
{
  g_autofree char *built = zoe_path_from_program ("../../po"); /* for a program that is not installed */

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, g_file_test (built, G_FILE_TEST_IS_DIR) ? built : ZOE_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Zoetrope"));
  do_without_session_bus ();
  skip_emulated_opengl ();

  g_autoptr (ZoeApplication) application = zoe_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
