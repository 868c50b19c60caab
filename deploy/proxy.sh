#!/bin/sh
# Caddy would give a bare IP a certificate that no browser trusts, so only a domain gets TLS.
address=$(echo "${POKERSITE_ADDRESS:-localhost}" | tr '[:upper:]' '[:lower:]')
case $address in
  *://*) ;;
  *.[a-z]*) address=https://$address ;;
  *) address=http:// ;;
esac
ADDRESS=$address exec caddy run --adapter caddyfile --config "$(dirname "$0")/Caddyfile"
