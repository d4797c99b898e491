#include "collector/signature.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static bool
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

static bool
is_word (char c)
{
  return isalnum ((unsigned char) c) || c == '_';
}

static bool
is_keyword (const char *signature, const char *at, const char *keyword)
{
  return starts_with (at, keyword) && !is_word (at[strlen (keyword)]) &&
         (at == signature || !is_word (at[-1]));
}

/* Whether this parenthesis is part of a scope or of the return type, and not the parameters. */
static bool
opens_aside (const char *name, const char *at)
{
  return at == name || at[-1] == ':' || (at - name == 8 && starts_with (name, "decltype"));
}

/* A parenthesis does when the function returns a pointer to a function or an array. */
static bool
precedes_name (const char *name, const char *at)
{
  if (*at == '(')
    return at == name && (at[1] == '*' || at[1] == '&');
  return *at == ' ' || *at == '*' || *at == '&';
}

const char *
zoe_signature_find_name (const char *signature, size_t *length)
{
  const char *name = signature;
  int nesting = 0;

  for (const char *at = signature; *at != '\0'; at++) {
    if (nesting == 0 && is_keyword (signature, at, "operator")) {
      /* Its own brackets and spaces belong to the name. */
      at += starts_with (at, "operator()") ? strlen ("operator()") : 0;
      *length = (size_t) (at - name) + strcspn (at, "(");
      return name;
    }
    if (nesting == 0 && precedes_name (name, at)) {
      name = at + 1;
    } else if (nesting == 0 && *at == '(' && !opens_aside (name, at)) {
      *length = (size_t) (at - name);
      return name;
    } else if (*at == '<' || *at == '(') {
      nesting++;
    } else if (*at == '>' || *at == ')') {
      nesting--;
    }
  }
  return signature;
}
