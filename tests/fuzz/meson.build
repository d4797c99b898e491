# docs/fuzzing.md says how to build these for libFuzzer. In any other build they replay their corpus.
is_fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
fuzz_dependencies = [fixtures_dep, render_dep]
libfuzz = static_library('fuzz', 'inputs.c', 'uses.c', is_fuzzing ? [] : 'replay.c', dependencies: fuzz_dependencies)

foreach name, corpus : {
  'budgets': 'budgets',
  'capture': 'capture',
  'flight': 'flight',
  'listener': 'listener',
  'trace': 'trace',
  'viewer': 'capture',
}
  target = executable('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    link_with: libfuzz,
    link_args: is_fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: fuzz_dependencies,
  )
  if not is_fuzzing
    test('fuzz-' + name, target,
      env: test_env + {'FUZZ_CORPUS': meson.current_source_dir() / 'corpus' / corpus},
      protocol: 'tap',
      suite: 'fuzz',
      timeout: 300,
    )
  endif
endforeach
