# shellcheck shell=bash
# Builds the jars when the sources are newer than they are.

PROGRAMS=(launcher/kafka-broker launcher {gateway,seckill,order}-service loadtest)

BUILD_LOCK=$CHECKOUT/target/build.lock
BUILD_LOG=$CHECKOUT/target/build.log
BUILD_STAMP=$CHECKOUT/target/build.stamp

maven() (
  cd "$CHECKOUT" || exit
  MAVEN_OPTS="${QUIET_JVM[*]} ${MAVEN_OPTS:-}" "$MAVEN" --batch-mode --no-transfer-progress "$@"
)

jar_of() {
  if is_release; then echo "$CHECKOUT/jars/${1##*/}.jar"; else echo "$CHECKOUT/$1/target/${1##*/}.jar"; fi
}

has_launcher() {
  local jar
  jar=$(jar_of launcher)
  [[ -f $jar && -d ${jar%/*}/lib ]]
}

# Folders count as sources too, because deleting a file changes only the time of its folder.
is_build_current() (
  cd "$CHECKOUT" || exit
  for module in "${PROGRAMS[@]}"; do
    [[ -f $(jar_of "$module") ]] || exit
  done
  [[ -f $BUILD_STAMP ]] || exit
  [[ -z $(find pom.xml .mvn scripts/lua ./*/pom.xml launcher/*/pom.xml ./*/src/main -newer "$BUILD_STAMP") ]]
)

build() {
  is_build_current && return
  say "Building. The first build downloads its libraries, which can take a few minutes."
  # The stamp has the time at which the build started, so that an edit made during it triggers the next one.
  rm -f "$BUILD_STAMP"
  touch "$BUILD_STAMP.next"
  if ! maven package -Dmaven.test.skip=true </dev/null 2>&1 | tee "$BUILD_LOG" | show_modules; then
    { grep '^\[ERROR\]' "$BUILD_LOG" || tail "$BUILD_LOG"; } | sed -n 1,20p >&2
    die "The build failed. Its log is $BUILD_LOG."
  fi
  mv "$BUILD_STAMP.next" "$BUILD_STAMP"
}

show_modules() {
  local line heading='Building ([^ ]+) .*(\[[0-9]+/[0-9]+\])'
  while IFS= read -r line; do
    if [[ $line =~ $heading ]]; then say "  ${BASH_REMATCH[2]} ${BASH_REMATCH[1]}"; fi
  done
}

build_if_needed() {
  if is_release; then
    return
  elif [[ ${SECKILL_NO_BUILD:-} == 1 ]]; then
    has_launcher || die "Nothing is built, and SECKILL_NO_BUILD is set."
  elif ! is_build_current; then
    require_tools maven
    with_lock "$BUILD_LOCK" build
  fi
}

set_up() {
  require_tools java redis mysql
  build_if_needed
}
