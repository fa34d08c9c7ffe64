# shellcheck shell=bash
# The package command, which collects everything that is needed to run Seckill without its sources.

run_package() {
  local into=
  set_aside_dir "$@"
  set -- ${ARGUMENTS[@]+"${ARGUMENTS[@]}"}
  case $#:${1:-} in
    0:) ;;
    2:--into) into=$2 ;;
    1:--into=?*) into=${1#*=} ;;
    *) die "package takes only --into FOLDER, not $*." ;;
  esac
  [[ ! -e $into || -z $(ls -A "$into") ]] || die "$into is not an empty folder."
  require_tools java
  build_if_needed
  if [[ $into ]]; then
    gather_release "$into"
    echo "$into"
  else
    with_lock "$CHECKOUT/target/package.lock" archive_release
  fi
}

archive_release() {
  local name folder=$CHECKOUT/target
  name=seckill-$(manifest_of launcher | sed -n 's/^Implementation-Version: //p')
  rm -rf "${folder:?}/$name"
  gather_release "$folder/$name"
  # Without this variable, tar on macOS would add a second file with the extended attributes of each file.
  COPYFILE_DISABLE=1 tar -czf "$folder/$name.tar.gz" -C "$folder" "$name"
  rm -rf "${folder:?}/$name"
  echo "$folder/$name.tar.gz"
}

# The jars share one lib folder, from which each takes only what its manifest names.
gather_release() {
  local release=$1 module jar library
  mkdir -p "$release/jars/lib"
  for module in "${PROGRAMS[@]}"; do
    jar=$(jar_of "$module")
    cp "$jar" "$release/jars"
    for library in $(manifest_of "$module" | sed -n 's/^Class-Path: //p'); do
      [[ -f $release/jars/$library ]] || cp "${jar%/*}/$library" "$release/jars/lib"
    done
  done
  # The operator's own secrets, settings and certificates are not packaged.
  tar -cf - -C "$CHECKOUT" --exclude '*.env' --exclude deploy/nginx/local --exclude docker-compose.override.yml \
    seckill scripts/{build,checks,common,compose,install,release,tools}.sh deploy .dockerignore \
    README.md CONTRIBUTING.md docs loadtest/k6 | tar -xf - -C "$release"
  chmod -R a+rX "$release"
}

# A manifest wraps long lines, so they are joined again here.
manifest_of() (
  jar=$(jar_of "$1")
  [[ -x $JAVA_HOME/bin/jar ]] || die "Packaging needs a JDK, and $JAVA_HOME is only a runtime."
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch" && "$JAVA_HOME/bin/jar" --extract --file "$jar" META-INF/MANIFEST.MF || exit
  tr -d '\r' <META-INF/MANIFEST.MF | awk '/^ / { printf "%s", substr($0, 2); next } { printf "\n%s", $0 } END { print "" }'
)
