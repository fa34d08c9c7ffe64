# shellcheck shell=bash
# Installs missing tools from conda-forge into the cache, or else with apt. If neither works, it prints instructions.

# require_tools TOOL...: returns once find_TOOL has succeeded for each.
require_tools() {
  local installer
  find_tools "$@" && return
  for installer in install_from_conda_forge unpack_luacheck unpack_promtool install_with_apt; do
    with_lock "$CACHE/install.lock" install_missing "$installer" "$@"
    find_tools "$@" && return
  done
  die "Missing: ${MISSING[*]}. $(advice)"
}

# Fails if any tool is missing, and lists the missing ones in MISSING.
find_tools() {
  local tool
  MISSING=()
  for tool in "$@"; do
    "find_$tool" || MISSING+=("$tool")
  done
  ((${#MISSING[@]} == 0))
}

# Checks again first, because the previous holder of the lock may have installed the tools.
install_missing() {
  find_tools "${@:2}" || "$1"
}

# packages conda|apt|brew TOOL: prints what that package manager calls the tool, if it has it.
packages() {
  case $1:$2 in
    conda:java) echo openjdk=25 ;;
    conda:redis) echo redis-server ;;
    conda:mysql) echo mysql-server=8.4 ;;
    conda:helm) echo kubernetes-helm ;;
    conda:npm) echo nodejs ;;
    conda:mysqldump) echo mysql-client=8.4 ;;
    conda:luacheck | conda:promtool | conda:chromium | conda:nftables | conda:iproute2 | conda:libfaketime) ;;
    apt:java) apt-cache pkgnames openjdk- | grep -E '^openjdk-(2[1-9]|[3-9].)-jdk-headless$' | sort | tail -n 1 || true ;;
    apt:redis) echo redis-server ;;
    apt:mysql) echo mariadb-server-core mariadb-client-core ;; # These two set up no system service.
    apt:luacheck) echo lua-check ;;
    apt:mysqldump) echo mariadb-client ;;
    apt:actionlint | apt:helm) ;;
    brew:mysqldump) echo mysql ;;
    *:compose) echo docker-compose ;;
    brew:java) echo openjdk ;;
    brew:npm) echo node ;;
    *:promtool) echo prometheus ;;
    *) echo "$2" ;;
  esac
}

missing_packages() {
  local tool
  for tool in "${MISSING[@]}"; do packages "$1" "$tool"; done | xargs
}

install_from_conda_forge() {
  local conda tool package prefix
  conda=$(conda_program)
  [[ $conda ]] || return 0
  for tool in "${MISSING[@]}"; do
    package=$(packages conda "$tool")
    [[ $package ]] || continue
    prefix=$CACHE/${package%=*}
    say "Installing $package from conda-forge into $prefix..."
    rm -rf "$prefix"
    local create=("$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$package")
    # conda's Maven package would otherwise install a second JDK.
    if [[ $tool == maven ]]; then create+=(--no-deps); fi
    logged "${create[@]}" || rm -rf "$prefix"
  done
}

# unpack_from_debian PREFIX PACKAGE...: unpacks the packages without root, and sets up no system service.
unpack_from_debian() (
  local prefix=$1 archive
  local apt=(apt-get -o "Dir::State::Lists=$prefix/apt" -o "Dir::Cache=$prefix/apt")
  has apt-get || exit
  say "Unpacking ${*:2} into $prefix..."
  mkdir -p "$prefix/apt/partial" "$prefix/bin"
  cd "$prefix/apt" || exit
  logged "${apt[@]}" update || true # One broken source need not stop the others.
  logged "${apt[@]}" download "${@:2}" || exit
  for archive in ./*.deb; do dpkg -x "$archive" "$prefix"; done
  rm -rf "$prefix/apt"
)

# conda-forge's Prometheus package does not include promtool.
unpack_promtool() {
  [[ " ${MISSING[*]} " == *" promtool "* ]] && unpack_from_debian "$CACHE/prometheus" prometheus || return 0
  ln -sf ../usr/bin/promtool "$CACHE/prometheus/bin/promtool"
}

# conda-forge has no luacheck.
unpack_luacheck() {
  local prefix=$CACHE/luacheck
  [[ " ${MISSING[*]} " == *" luacheck "* && $EUID != 0 ]] || return 0
  unpack_from_debian "$prefix" lua-check lua-argparse lua-filesystem lua5.1 || return 0
  cat >"$prefix/bin/luacheck" <<'END'
#!/bin/sh
usr=$(dirname "$0")/../usr
LUA_PATH="$usr/share/lua/5.1/?.lua;$usr/share/lua/5.1/?/init.lua" LUA_CPATH="$(echo "$usr"/lib/*/lua/5.1)/?.so" \
  exec "$usr/bin/lua5.1" "$usr/bin/luacheck" "$@"
END
  chmod +x "$prefix/bin/luacheck"
}

install_with_apt() {
  has apt-get || return 0
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get) names
  if ((EUID != 0)); then
    may_use_sudo || return 0
    apt=(sudo "${apt[@]}")
  fi
  say "Installing ${MISSING[*]} with apt..."
  logged "${apt[@]}" update || true # One broken source need not stop the others.
  read -ra names <<<"$(missing_packages apt)"
  ((${#names[@]} == 0)) || logged "${apt[@]}" install --yes --no-install-recommends --no-remove "${names[@]}" || true
}

may_use_sudo() {
  local answer
  has sudo || return
  if [[ ${SECKILL_SUDO:-} == 1 ]]; then
    sudo -n true
    return
  fi
  [[ -t 0 ]] || return
  read -rp "Install ${MISSING[*]} with sudo apt-get? [y/N] " answer
  [[ $answer == [yY]* ]]
}

# Runs an installer quietly, and shows the end of its output if it fails.
logged() {
  "$@" </dev/null >"$CACHE/install.log" 2>&1 && return
  tail -n 15 "$CACHE/install.log" >&2
  return 1
}

advice() {
  if has brew; then
    echo "Run: brew install $(missing_packages brew)"
  elif has apt-get && [[ ${MISSING[0]} != java || $(packages apt java) ]] && [[ $(missing_packages apt) ]]; then
    echo "Run: sudo apt-get install $(missing_packages apt)"
  else
    echo "Install them (java is a JDK $JAVA_RELEASE_MIN or later), or put micromamba on PATH and run this again."
  fi
}
