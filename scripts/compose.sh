# shellcheck shell=bash
# The commands for a deployment: secrets and compose. They need no Java.

SERVICE_SECRETS=(SECKILL_{JWT,ADMIN,PRESSURE_TEST,INTERNAL,WEBHOOK,EVENTS}_SECRET)
COMPOSE_SECRETS=("${SERVICE_SECRETS[@]}" {REDIS,KAFKA,MYSQL,MYSQL_ROOT,GRAFANA}_PASSWORD)

random_secret() {
  case $1 in
    SECKILL_WEBHOOK_SECRET | SECKILL_EVENTS_SECRET) echo "whsec_$(head -c 32 /dev/urandom | base64)" ;;
    *) od -An -v -N32 -tx1 /dev/urandom | tr -d ' \n' ;;
  esac
}

# add_secrets FILE NAME...: adds a random value for each name that the file lacks, and keeps its other lines.
add_secrets() {
  local file=$1 name value added=0
  if ! { [[ ! -d $file ]] && (umask 077 && touch -- "$file") && chmod 600 "$file"; }; then
    die "Cannot write secrets to $file."
  fi
  for name in "${@:2}"; do
    if grep -Eq "^[[:space:]]*(export +)?$name *= *[^[:space:]]" "$file"; then continue; fi
    # An editor may have saved the file without a final newline.
    [[ -z $(tail -c 1 "$file") ]] || echo >>"$file"
    value=$(random_secret "$name")
    echo "$name=$value" >>"$file"
    added=$((added + 1))
  done
  ((added == 0)) || say "Wrote $added new secrets to $file. Keep a copy of it."
}

run_secrets() {
  set_aside_dir "$@"
  if ((${#ARGUMENTS[@]} == 0)); then
    add_secrets "$CHECKOUT/deploy/.env" "${COMPOSE_SECRETS[@]}"
  elif [[ ${#ARGUMENTS[@]} == 1 && ${ARGUMENTS[0]} != -* ]]; then
    add_secrets "${ARGUMENTS[0]}" "${SERVICE_SECRETS[@]}"
  else
    die "secrets takes only the name of a file, not ${ARGUMENTS[*]}."
  fi
}

run_compose() {
  local flags=()
  set_aside_dir "$@"
  set -- ${ARGUMENTS[@]+"${ARGUMENTS[@]}"}
  find_compose || die "This needs Docker with Compose 2.24 or later."
  cd "$CHECKOUT/deploy" || exit
  # Skip Compose's own flags, which come before its command. Each of the flags listed here takes a value.
  while [[ ${1:-} =~ ^(--profile|--project-name|-p|--progress)(=.*)?$ ]]; do
    if [[ $1 != *=* && $# -gt 1 ]]; then flags+=("$1") && shift; fi
    flags+=("$1")
    shift
  done
  COMPOSE+=(${flags[@]+"${flags[@]}"})
  case ${1:-} in
    '') die "compose needs up, token, or any command of Docker Compose." ;;
    up)
      # The Dockerfile mounts a cache, which Docker's old builder refuses with a message that does not name the cause.
      if has docker && ! docker buildx version >/dev/null 2>&1; then
        die "Building the image needs Docker's buildx plugin. Install docker-buildx-plugin, or docker-buildx on Ubuntu and Debian."
      fi
      add_secrets "$PWD/.env" "${COMPOSE_SECRETS[@]}"
      # The containers' users must read these, whatever the umask was. Keys in nginx/local are left alone.
      chmod -R a+rX mysql prometheus grafana && chmod a+rX nginx nginx/*.conf
      # An attestation makes each build a new image, and Compose would restart services that have not changed.
      BUILDX_NO_DEFAULT_ATTESTATIONS=1 "${COMPOSE[@]}" up --build --wait "${@:2}"
      say "Started. For a token that signs in to the console, on the operators' port, run ./seckill compose token --admin"
      ;;
    down) exec "${COMPOSE[@]}" --profile monitoring "$@" ;;
    token)
      exec "${COMPOSE[@]}" exec -T gateway java -cp jars/launcher.jar dev.seckill.launcher.Main token --env "${@:2}"
      ;;
    *) exec "${COMPOSE[@]}" "$@" ;;
  esac
}
