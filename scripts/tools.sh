# shellcheck shell=bash
# Finds the tools. Each find_TOOL fails if there is no usable one, and otherwise sets the variable that names it.

CACHE=${SECKILL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/seckill}
[[ $CACHE == /* ]] || CACHE=$PWD/$CACHE

JAVA_RELEASE_MIN=21
REDIS_RELEASE_MIN=7
MYSQL_RELEASE_MIN=8

# Reads the release file, which is much quicker than asking java. Only a checkout needs the compiler.
jdk_release() {
  local release=
  if [[ -x $1/bin/java && -r $1/release ]] && { [[ -x $1/bin/javac ]] || is_release; }; then
    release=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  fi
  echo "${release:-0}"
}

newest_jdk() {
  local home release newest='' newest_release=0 on_path=''
  if on_path=$(type -P javac || type -P java); then on_path=$(resolve_links "$on_path"); fi
  for home in "${on_path%/bin/*}" "$CACHE/openjdk/lib/jvm" /usr/lib{,64}/jvm/* \
    {,"$HOME"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/*; do
    release=$(jdk_release "$home")
    if ((release > newest_release)); then
      newest=$home
      newest_release=$release
    fi
  done
  echo "$newest"
}

find_java() {
  local home=${JAVA_HOME:-} release
  (($(jdk_release "$home") >= JAVA_RELEASE_MIN)) || home=$(newest_jdk)
  release=$(jdk_release "$home")
  ((release >= JAVA_RELEASE_MIN)) || return
  export JAVA_HOME=$home
  QUIET_JVM=(--enable-native-access=ALL-UNNAMED)
  if ((release >= 24)); then QUIET_JVM+=(--sun-misc-unsafe-memory-access=allow); fi
}

# locate PACKAGE PROGRAM: prints the program's path, from the cache or else from PATH.
# Debian keeps servers in /usr/sbin, and leaves that out of an ordinary user's PATH.
locate() {
  PATH=$CACHE/$1/bin:$PATH:/usr/sbin type -P "$2"
}

# is_at_least RELEASE SERVER: succeeds if the server's program runs and is that release or a later one.
is_at_least() {
  local banner release='(v=|Ver )([0-9]+)\.'
  banner=$("$2" --version 2>/dev/null) && [[ $banner =~ $release ]] && ((BASH_REMATCH[2] >= $1))
}

conda_program() {
  type -P micromamba || type -P mamba || type -P conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}"
}

# Ubuntu's AppArmor profile stops its MySQL from using any data folder but the system's, so conda's is preferred.
is_better_replaced() {
  [[ $1 == /usr/sbin/mysqld && -f /etc/apparmor.d/usr.sbin.mysqld && $(conda_program) ]]
}

# find_server VARIABLE RELEASE PACKAGE PROGRAM: finds a server. One that the user set in the variable is never replaced.
find_server() {
  local variable=$1 release=$2 server
  if [[ ${!variable:-} ]]; then
    is_at_least "$release" "${!variable}" || die "$variable is ${!variable}, which is not $4 $release or later."
  else
    server=$(locate "$3" "$4") && ! is_better_replaced "$server" && is_at_least "$release" "$server" &&
      export "$variable=$server"
  fi
}

find_redis() {
  find_server SECKILL_REDIS_SERVER "$REDIS_RELEASE_MIN" redis-server redis-server
}

find_mysql() {
  find_server SECKILL_MYSQLD "$MYSQL_RELEASE_MIN" mysql-server mysqld ||
    find_server SECKILL_MYSQLD "$MYSQL_RELEASE_MIN" mysql-server mariadbd
}

find_maven() {
  MAVEN=$(locate maven mvn)
}

find_shellcheck() {
  SHELLCHECK=$(locate shellcheck shellcheck)
}

find_luacheck() {
  LUACHECK=$(locate luacheck luacheck)
}

# conda-forge's bin/nginx is a wrapper that fails on a path with spaces.
find_nginx() {
  SECKILL_NGINX=${SECKILL_NGINX:-$(PATH=$CACHE/nginx/sbin:$PATH:/usr/sbin type -P nginx)} && export SECKILL_NGINX
}

find_helm() {
  SECKILL_HELM=$(locate kubernetes-helm helm) && export SECKILL_HELM
}

find_actionlint() {
  ACTIONLINT=$(locate actionlint actionlint)
}

# Prefers Docker's Compose plugin to the standalone program, whose version 1 cannot read our file.
find_compose() {
  local program
  if docker compose version >/dev/null 2>&1; then
    COMPOSE=(docker compose)
  else
    program=$(locate docker-compose docker-compose) && [[ $("$program" version --short) != 1.* ]] && COMPOSE=("$program")
  fi
}

find_mysqldump() {
  put_on_path mysqldump mysql-client
}

find_wrk() {
  SECKILL_WRK=${SECKILL_WRK:-$(locate wrk wrk)} && export SECKILL_WRK
}

find_chromium() {
  local name
  for name in "${SECKILL_CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    SECKILL_CHROMIUM=$(type -P "$name") && export SECKILL_CHROMIUM && return
  done
}

find_npm() {
  local npm
  npm=$(locate nodejs npm) && export PATH=${npm%/*}:$PATH
}

find_promtool() {
  PROMTOOL=$(locate prometheus promtool)
}

find_curl() {
  put_on_path curl
}

find_openssl() {
  put_on_path openssl
}

find_jq() {
  put_on_path jq
}

find_nftables() {
  put_on_path nft
}

find_iproute2() {
  put_on_path ip
}

find_libfaketime() {
  local library
  for library in "${SECKILL_LIBFAKETIME:-}" /usr/lib{,64,/*}/faketime/libfaketime.so.1; do
    [[ -f $library ]] && export SECKILL_LIBFAKETIME=$library && return
  done
}

# put_on_path PROGRAM [PACKAGE]: adds to PATH a program that the docs' examples, the fault runs or deploy/ call by its name.
put_on_path() {
  local program
  program=$(locate "${2:-$1}" "$1") && export PATH=$PATH:${program%/*}
}
