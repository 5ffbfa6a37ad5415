# shellcheck shell=bash
# The shell in which commands.rs follows a page. It is given $ROOT and the addresses $POSTGRES, $MINIO and $VAULT.
set -euo pipefail
export LC_ALL=C.UTF-8 CODAMAI_CRMS_LISTEN=127.0.0.1:0
server=

stop_server() {
    [ -z "$server" ] || { kill "$server" 2>/dev/null; wait "$server"; } || true
}
trap stop_server EXIT

# A reader leaves `crms serve` running in one terminal, and pastes its `export` line into another.
crms() {
    [ "$1" = serve ] || { command crms "$@"; return; }
    stop_server
    local log=$HOME/server.log
    : >"$log"
    env crms "$@" >>"$log" 2>&1 &
    server=$!
    until grep -q '^Listening on' "$log"; do
        kill -0 "$server" || { cat "$log"; return 1; }
        sleep 0.05
    done
    # A later start prints no such line, and here it has another port.
    CRMS_URL=$(sed -n 's/^Listening on //p' "$log")
    eval "$(grep 'export CRMS_URL=' "$log")"
}

need_server() {
    [ -n "$server" ] || crms serve
}

# Any refusal ends the page, and no progress meter gets into the output.
curl() {
    case " $* " in
    *" -f "*) command curl -sS "$@" ;;
    *) command curl -s --fail-with-body "$@" ;;
    esac
}

must_fail() {
    set +e
    (
        set -e
        # shellcheck source=/dev/null
        source "$1"
    )
    local status=$?
    set -e
    [ "$status" != 0 ]
}

issue() {
    crms new "$1"
    crms push "$1" --publish --force
    jq --arg name "$1" '{template: $name, mode: "FINAL", payload: .}' "$1/sample.json" |
        curl "$CRMS_URL/crms/render" -H "Authorization: Bearer $CRMS_API_KEY" --json @- >answer.json
    jq -r .data answer.json | base64 -d >"$2"
}

# What a page takes for granted.
prepare() {
    export VAULT_ADDR=http://$VAULT VAULT_TOKEN=test-root
    case $1 in
    getting-started)
        export PGHOST=127.0.0.1 PGPORT=${POSTGRES##*:} PGUSER=postgres
        psql -c 'DROP DATABASE IF EXISTS documents' -c 'DROP ROLE IF EXISTS documents'
        ;;
    examples) install -D "$ROOT/examples/invoice/assets/logo.svg" firm/assets/mark.svg ;;
    tenants) cp "$ROOT/examples/invoice/assets/logo.svg" . ;;
    operations)
        export AWS_ACCESS_KEY_ID=test-user AWS_SECRET_ACCESS_KEY=test-password
        # The bucket may be there from an earlier run. If it is missing, the server does not start.
        command curl -sS -X PUT "http://$MINIO/documents" --aws-sigv4 aws:amz:us-east-1:s3 \
            -u "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD'
        ;;
    seals)
        need_server
        issue invoice invoice.pdf
        issue export orders.xlsx
        jq -r .signature answer.json | base64 -d >orders.p7s
        export PASSWORD=test-password
        openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Acme -addext keyUsage=digitalSignature,nonRepudiation \
            -keyout seal.key -out seal.crt
        openssl pkcs12 -export -inkey seal.key -in seal.crt -passout env:PASSWORD -out seal.p12
        vault secrets disable transit
        vault secrets enable transit
        ;;
    esac
}
