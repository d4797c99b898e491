bench_workload = executable('zoetrope-bench-workload', 'given.c', 'workload.c',
  dependencies: [zoetrope_dep, threads, libm],
)
bench_empty = executable('empty', 'empty.c', dependencies: render_dep)

python_flags = []
python_targets = []
if has_python
  python_targets = python_package + python.extension_module('empty_hook', 'empty-hook.c', dependencies: python_dep)
  python_flags = [
    '-DPYTHON="@0@"'.format(python.full_path()),
    '-DPYTHON_PATH="@0@:@1@"'.format(python_path, meson.current_build_dir()),
    '-DPYTHON_WORKLOAD="@0@"'.format(meson.current_source_dir() / 'workload.py'),
  ]
endif

executable('zoetrope-bench',
  'bench.c',
  'bench-instructions.c',
  'bench-large.c',
  'bench-process.c',
  'bench-python.c',
  'bench-rates.c',
  'bench-reading.c',
  'bench-repaint.c',
  'bench-scaling.c',
  'bench-zones.c',
  c_args: python_flags + [
    '-DCLI="@0@"'.format(zoetrope_cli.full_path()),
    '-DDEMO="@0@"'.format(zoetrope_demo.full_path()),
    '-DEMPTY_PROGRAM="@0@"'.format(bench_empty.full_path()),
    '-DTRACY_WORKLOAD="@0@"'.format(meson.current_source_dir() / '../tracy/workload.cpp'),
    '-DWORKLOAD="@0@"'.format(bench_workload.full_path()),
  ],
  dependencies: [core_dep, render_dep],
  link_depends: [bench_empty, bench_workload, zoetrope_cli, zoetrope_demo] + python_targets,
)

# Against our own headers for Tracy, so that it is checked where Tracy is not installed.
if add_languages('cpp', native: false, required: false)
  executable('tracy-workload', '../tracy/workload.cpp', cpp_args: '-DTRACY_ENABLE',
    include_directories: tracy_compat_includes,
    dependencies: [zoetrope_dep, libm],
  )
endif
