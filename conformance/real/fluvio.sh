#!/usr/bin/env bash
# A real Fluvio cluster from the `fluvio` on PATH. `fluvio cluster start` would listen on every interface, so this runs
# the same servers itself, on loopback.
set -eu
source "$(dirname "$(realpath "$0")")/servers.sh"

public_port() { echo $((9010 + ($1 - 5001) * 10)); }
private_port() { echo $(($(public_port "$1") + 1)); }
is_online() { [[ $(fluvio cluster spu list) == *"custom-spu-$1  Online"* ]]; }
has_offsets_topic() { [[ $(fluvio partition list --system) == *Online* ]]; }

start() {
  export FLUVIO_METRIC_SPU=$STATE/$1.sock
  launch "$1" fluvio-run spu -i "$1" -p "127.0.0.1:$(public_port "$1")" -v "127.0.0.1:$(private_port "$1")" \
    --sc-addr 127.0.0.1:9004 --log-base-dir "$STATE/data"
  await_server "$1" is_online "$1"
}

stop() { halt "$1" KILL; }

up() {
  require_free 9003 9004 9010 9011 9020 9021 9030 9031
  launch sc fluvio-run sc --local "$STATE/metadata" --bind-public 127.0.0.1:9003 --bind-private 127.0.0.1:9004
  await_server sc is_listening 9003
  fluvio profile add local 127.0.0.1:9003 >/dev/null
}

# cluster --like current [--brokers N]
cluster() {
  for ((id = 5001; id <= 5000 + ${4-1}; id++)); do
    fluvio cluster spu register -i $id -n custom-spu-$id -p "localhost:$(public_port $id)" -v "localhost:$(private_port $id)"
    start $id
  done >/dev/null
  await_server sc has_offsets_topic
}

export_log() {
  local folders=("$STATE"/data/*/"$1-$2")
  cat "${folders[0]}"/*.log
}

version() { echo "Fluvio $(fluvio version | sed -n 's/^ *Fluvio CLI *: *\([^ ]*\).*/\1/p')"; }

"$@"
