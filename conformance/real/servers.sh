# Shared by kafka.sh and fluvio.sh. $STATE is the folder that holds one cluster's data, logs and process ids.

is_listening() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# The scripts delete topics, so they must never reach a cluster that is not theirs.
require_free() {
  for port; do
    if is_listening "$port"; then
      echo "Port $port is in use. Stop what listens there, and record again." >&2
      exit 1
    fi
  done
}

is_running() { [[ -f $STATE/$1.pid && $(ps -o state= -p "$(<"$STATE/$1.pid")") == [^Z]* ]]; }

# launch NAME COMMAND...
launch() {
  "${@:2}" </dev/null >"$STATE/$1.log" 2>&1 &
  echo $! >"$STATE/$1.pid"
}

# await_server NAME TEST...
await_server() {
  until "${@:2}"; do
    is_running "$1" || { tail -n 20 "$STATE/$1.log" >&2; exit 1; }
    sleep 0.2
  done
}

# halt NAME SIGNAL
halt() {
  if is_running "$1"; then kill "-$2" "$(<"$STATE/$1.pid")"; fi
  while is_running "$1"; do sleep 0.1; done
  rm -f "$STATE/$1.pid"
}

down() {
  for file in "$STATE"/*.pid; do halt "$(basename "$file" .pid)" KILL; done
}
