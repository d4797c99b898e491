#include "ui/target.h"

#include "ui/devices.h"
#include "ui/programs.h"

#define RETRY_MS 500    /* another machine cannot tell us that it is ready */
#define LEAVING_MS 2500 /* a program that has ended may still answer for this long */

struct _ZoeTarget {
  /* These never change. With no address, the rest choose among the programs on this machine. */
  char *address;
  char *token;
  char *name;
  gboolean is_patient;
  int delay_ms;

  /* These are the connecting thread's until it has succeeded. */
  GPtrArray *others; /* the programs that were running already */
  char *reached;     /* the address */
  char *local_name;  /* NULL for a remote program */
};

static ZoeTarget *
target_new (const char *address, const char *token, const char *name, gboolean is_patient)
{
  ZoeTarget *self = g_new (ZoeTarget, 1);
  *self = (ZoeTarget){ g_strdup (address), g_strdup (token), name ? g_utf8_make_valid (name, -1) : NULL,
                       is_patient };
  return self;
}

ZoeTarget *
zoe_target_new_for_address (const char *address, gboolean is_patient)
{
  return target_new (address, NULL, zoe_address_get_place (address), is_patient);
}

ZoeTarget *
zoe_target_new_for_next_program (void)
{
  ZoeTarget *self = target_new (NULL, NULL, NULL, TRUE);
  self->others = zoe_discover_programs ();
  return self;
}

ZoeTarget *
zoe_target_new_for_token (const char *token, const char *name)
{
  return target_new (NULL, token, name, TRUE);
}

ZoeTarget *
zoe_target_new_for_restart (ZoeTarget *earlier)
{
  ZoeTarget *self = earlier->local_name ? target_new (NULL, NULL, earlier->local_name, TRUE)
                                        : zoe_target_new_for_address (earlier->reached, TRUE);
  self->delay_ms = LEAVING_MS;
  self->others = g_ptr_array_ref (earlier->others);
  return self;
}

void
zoe_target_free (ZoeTarget *self)
{
  g_clear_pointer (&self->others, g_ptr_array_unref);
  g_free (self->address);
  g_free (self->token);
  g_free (self->name);
  g_free (self->reached);
  g_free (self->local_name);
  g_free (self);
}

gboolean
zoe_target_is_absent (const GError *error)
{
  static const int codes[] = { G_IO_ERROR_CONNECTION_REFUSED, G_IO_ERROR_HOST_UNREACHABLE,
                               G_IO_ERROR_NETWORK_UNREACHABLE, G_IO_ERROR_TIMED_OUT };
  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    if (g_error_matches (error, G_IO_ERROR, codes[i]))
      return TRUE;

  /* An SSH tunnel accepts the connection, and closes it if nothing is at its other end. */
  return g_error_matches (error, ZOE_ERROR, ZOE_ERROR_CUT);
}

static gboolean
is_awaited (ZoeTarget *self, const ZoeProgram *program)
{
  if (self->token)
    return g_str_equal (program->token, self->token);
  return (!self->name || g_str_equal (program->name, self->name)) &&
         !zoe_programs_contain (self->others, program);
}

static void
note_reached (ZoeTarget *self, const char *address, GPtrArray *programs, const ZoeProgram *program)
{
  self->reached = g_strdup (address);
  self->local_name = program ? g_strdup (program->name) : NULL;
  g_clear_pointer (&self->others, g_ptr_array_unref);
  self->others = g_ptr_array_ref (programs);
}

static gboolean
connect_to_awaited (ZoeTarget *self, ZoeSession *session, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) programs = NULL;
  for (GPtrArray *newer; (newer = zoe_programs_await_change (programs, cancellable, error));) {
    g_clear_pointer (&programs, g_ptr_array_unref);
    programs = newer;
    for (guint i = 0; i < programs->len; i++) {
      g_autofree char *address = zoe_program_address (programs->pdata[i]);
      g_autoptr (GError) cause = NULL;
      if (!is_awaited (self, programs->pdata[i]))
        continue;
      if (zoe_session_connect (session, address, cancellable, &cause)) {
        note_reached (self, address, programs, programs->pdata[i]);
        return TRUE;
      }
      if (!zoe_target_is_absent (cause)) {
        g_propagate_error (error, g_steal_pointer (&cause));
        return FALSE;
      }
    }
  }
  return FALSE;
}

static const ZoeProgram *
find_local (const GPtrArray *programs, const char *address)
{
  const char *place = zoe_address_get_place (address);
  for (guint i = 0; i < programs->len; i++) {
    const ZoeProgram *program = programs->pdata[i];
    g_autofree char *own = zoe_program_address (program), *port = g_strdup_printf ("%u", program->port);
    g_autofree char *by_name = g_strconcat ("localhost:", port, NULL);
    if (g_strv_contains ((const char *[]){ zoe_address_get_place (own), port, by_name, NULL }, place))
      return program;
  }
  return NULL;
}

static gboolean
connect_to_address (ZoeTarget *self, ZoeSession *session, GCancellable *cancellable, GError **error)
{
  for (int ms = self->delay_ms; zoe_sleep (ms, cancellable, error); ms = RETRY_MS) {
    g_autoptr (GPtrArray) programs = zoe_discover_programs ();
    g_autoptr (GError) cause = NULL;
    if (zoe_session_connect (session, self->address, cancellable, &cause)) {
      note_reached (self, self->address, programs, find_local (programs, self->address));
      return TRUE;
    }
    if (!self->is_patient || !zoe_target_is_absent (cause)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  }
  return FALSE;
}

gboolean
zoe_target_connect (ZoeTarget *self, ZoeSession *session, GCancellable *cancellable, GError **error)
{
  if (self->reached)
    return zoe_session_connect (session, self->reached, cancellable, error);
  return self->address ? connect_to_address (self, session, cancellable, error)
                       : connect_to_awaited (self, session, cancellable, error);
}

const char *
zoe_target_get_name (ZoeTarget *self)
{
  return self->name;
}

const char *
zoe_target_get_address (ZoeTarget *self)
{
  return self->address;
}

gboolean
zoe_target_is_patient (ZoeTarget *self)
{
  return self->is_patient;
}

gboolean
zoe_target_is_remote (ZoeTarget *self)
{
  return self->local_name == NULL;
}
