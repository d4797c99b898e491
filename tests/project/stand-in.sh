#!/bin/bash
# Under each of its names, gives a command of the manual what a user would have around it. See manual.py.
set -eu

# Starts a program, and returns once it listens on the test's port.
listen() {
  : >listening.log
  "$@" 2>listening.log &
  program=$!
  trap 'kill "$program" 2>/dev/null || true; wait' EXIT
  until grep -q "listening on .*:$PORT\$" listening.log; do
    kill -0 "$program"
    sleep 0.02
  done
}

if [[ $* == *--connect* ]]; then
  [[ $* == *TOKEN@* ]] && token=TOKEN || token=
  listen env ZOETROPE_LISTEN="$PORT" ZOETROPE_WAIT=forever ZOETROPE_TOKEN="$token" "$SCENE"
fi

case ${0##*/} in
ssh)
  # The other machine is this one.
  while [[ $1 == -* ]]; do shift 2; done
  shift
  bash -c "$*"
  ;;
with-viewer)
  listen "$@"
  "$INSTALLED/zoetrope-cli" record --connect "$PORT" -o viewed.zoe
  wait "$program"
  ;;
zoetrope-cli)
  # A verdict on times may go either way, but must not be an error.
  "$INSTALLED/zoetrope-cli" "$@" || [[ $? == 1 && $1 =~ ^(check|compare)$ ]]
  ;;
zoetrope)
  "$INSTALLED/zoetrope" "$@" &
  app=$!
  until xdotool search --onlyvisible --pid "$app" >/dev/null; do
    kill -0 "$app"
    sleep 0.05
  done
  # The program ends only once the app has connected.
  [ -z "${program-}" ] || wait "$program"
  kill "$app"
  ;;
esac
