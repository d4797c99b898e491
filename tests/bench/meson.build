bench_workload = executable('zoetrope-bench-workload', 'workload.c', dependencies: [zoetrope_dep, threads, libm])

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
  'bench-process.c',
  'bench-repaint.c',
  c_args: ['-DWORKLOAD="@0@"'.format(bench_workload.full_path()), '-DCLI="@0@"'.format(zoetrope_cli.full_path())] + python_flags,
  dependencies: [core_dep, render_dep],
  link_depends: [bench_workload, zoetrope_cli] + python_targets,
)
