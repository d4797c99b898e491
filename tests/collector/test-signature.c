#include "collector/signature.h"

#include <glib.h>

static void
test_names (void)
{
  static const char *const cases[][2] = {
    { "int main()", "main" },
    { "World::~World()", "World::~World" },
    { "virtual void World::Update(float) const", "World::Update" },
    { "const char* Asset::Name() const", "Asset::Name" },
    { "const char *Asset::Name() const", "Asset::Name" },
    { "std::map<int, void (*)(int)>& Table::Get()", "Table::Get" },
    { "void Pool<T, N>::Grow(U) [with U = int; T = char; int N = 3]", "Pool<T, N>::Grow" },
    { "bool Key::operator<(const Key&) const", "Key::operator<" },
    { "void Job::operator()(int)", "Job::operator()" },
    { "Handle::operator bool() const", "Handle::operator bool" },
    { "void cooperator(int)", "cooperator" },
    { "World::Update(float)::<lambda(int)>", "World::Update" },
    { "auto World::Update(float)::(anonymous class)::operator()() const", "World::Update" },
    { "void (anonymous namespace)::Step()", "(anonymous namespace)::Step" },
    { "void {anonymous}::Step()", "{anonymous}::Step" },
    { "void (* Lookup(int))(char)", "Lookup" },
    { "decltype(a + b) Sum(A, B)", "Sum" },
    { "top level", "top level" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    size_t length = strlen (cases[i][0]);
    const char *start = zoe_signature_find_name (cases[i][0], &length);
    g_autofree char *name = g_strndup (start, length);

    g_assert_cmpstr (name, ==, cases[i][1]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/signature/names", test_names);
  return g_test_run ();
}
