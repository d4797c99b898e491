#!/bin/sh
# Runs every check on a finished build, for `./run test`. A failure does not hide the checks after it.
set -u

build=${1:?usage: check.sh BUILD_FOLDER}
passed=0
failed=0

# check NAME COMMAND…
check() {
  printf '== %s\n' "$1"
  shift
  if "$@"; then passed=$((passed + 1)); else failed=$((failed + 1)); fi
}

list_sources() {
  find src tests -type f \( -name '*.[ch]' -o -name '*.cc' -o -name '*.cpp' \) | sort
}

check_format() {
  list_sources | xargs clang-format --dry-run --Werror
}

# Headers are checked through the files that include them.
# shellcheck disable=SC2016 # the inner shell expands these
check_lint() {
  mkdir -p "$build/lint" &&
    python3 tests/project/lint_commands.py <"$build/compile_commands.json" >"$build/lint/compile_commands.json" ||
    return
  list_sources | grep -v '\.h$' | xargs -n 1 -P "$(nproc)" sh -c '
    output=$(clang-tidy --quiet -p "$0" "$1" 2>&1) || { printf "%s\n" "$output"; exit 1; }' "$build/lint"
}

check_scripts() {
  find src tests data -type f -name '*.sh' -exec shellcheck run .ci/run {} +
}

# The tools run in the Python that the module was built for, since stubtest imports it.
run_python() {
  python=$(cat "$build/src/python/interpreter") &&
    PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$build/src/python MYPY_CACHE_DIR=$build/mypy-cache "$python" -m "$@"
}

# The scripts that test the module have no annotations, and pass it wrong values on purpose.
# shellcheck disable=SC2046 # a list of files
check_types() {
  run_python mypy --strict src/python packaging tests/project &&
    MYPYPATH=src/python run_python mypy --ignore-missing-imports --no-strict-optional --disable-error-code arg-type \
      $(find tests -name '*.py' -not -path 'tests/project/*')
}

check_stubs() {
  MYPYPATH=src/python run_python mypy.stubtest zoetrope._native
}

# Meson's JUnit log has an entry for each case of a TAP test, and one for any other test.
run_tests() {
  log=$build/meson-logs/testlog.junit.xml
  printf '== tests\n'
  rm -f "$log"
  meson test -C "$build" --no-rebuild --print-errorlogs
  status=$?

  good=$(xmllint --xpath 'count(//testcase[not(failure or error or skipped)])' "$log")
  bad=$(xmllint --xpath 'count(//testcase[failure or error])' "$log")
  # A program that dies between two cases leaves no failed entry.
  [ "$status" = 0 ] || [ "${bad:-0}" != 0 ] || bad=1
  passed=$((passed + ${good:-0}))
  failed=$((failed + ${bad:-0}))
}

check clang-format check_format
check shellcheck check_scripts
check flake8 run_python flake8 packaging src tests
check mypy check_types
check stubtest check_stubs
run_tests
check clang-tidy check_lint

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
