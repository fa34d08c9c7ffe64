# shellcheck shell=bash
# Functions that all the scripts use.

# Progress goes to standard error, so that a command's own output can be piped.
say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "seckill: $*"
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

# An unpacked release has jars and no sources.
is_release() {
  [[ -d $CHECKOUT/jars ]]
}

# Removes --dir, which every command accepts but some do not use, and leaves the other arguments in ARGUMENTS.
set_aside_dir() {
  ARGUMENTS=()
  while (($#)); do
    case $1 in
      --dir | --dir=*)
        if [[ $1 == --dir ]]; then shift; fi
        (($#)) || die "--dir needs a folder."
        say "This command uses no stack folder, so --dir has no effect."
        ;;
      *) ARGUMENTS+=("$1") ;;
    esac
    shift
  done
}

# with_lock LOCK COMMAND...: runs the command while no other ./seckill holds the lock.
# macOS has no flock, so the lock is a symbolic link to its holder's pid, which is created atomically.
with_lock() (
  lock=$1
  announced=
  mkdir -p "$(dirname -- "$lock")"
  until ln -s "$$" "$lock" 2>/dev/null; do
    if ! holder=$(readlink "$lock"); then
      # Either the lock was released just now, or the link cannot be created at all.
      ln -s "$$" "$lock" && break
      [[ -L $lock ]] || die "Cannot create $lock."
    elif kill -0 "$holder" 2>/dev/null; then
      [[ $announced ]] || say "Waiting for another ./seckill (pid $holder)..."
      announced=yes
      sleep 0.2
    elif [[ $(readlink "$lock") == "$holder" ]]; then
      rm -f "$lock"
    fi
  done
  trap 'rm -f "$lock"' EXIT
  "${@:2}"
)
