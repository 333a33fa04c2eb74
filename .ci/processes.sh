# For the steps that run servers: a scratch directory, and processes that end when the step does.
# shellcheck shell=bash

SCRATCH=$(mktemp -d)
started=()

# background NAME COMMAND...: its output is kept, and shown if the step fails.
background() {
  "${@:2}" >"$SCRATCH/$1.log" 2>&1 &
  started=($! "${started[@]}")
}

# eventually COMMAND...: tries for about a minute, then once more with its errors showing.
eventually() {
  for _ in {1..300}; do
    "$@" &>/dev/null && return
    sleep 0.2
  done
  "$@"
}

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# fetch URL [CURL_OPTION...]
fetch() {
  curl --silent --show-error --fail --noproxy '*' --max-time 30 "$@"
}

stop_everything() {
  local status=$? process
  # The newest first, since it may need the older ones in order to stop.
  for process in "${started[@]}"; do
    if kill "$process" 2>/dev/null; then wait "$process" || true; fi
  done
  ((status == 0)) || find "$SCRATCH" -maxdepth 1 -name '*.log' -exec tail -v -n 20 {} + >&2
  rm -rf "$SCRATCH"
}
trap stop_everything EXIT
