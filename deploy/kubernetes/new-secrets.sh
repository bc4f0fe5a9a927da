#!/bin/sh
# Prints a new installation's keys and passwords, for the Secret named "railhead".
set -eu
for name in INTERNAL_KEY TOKEN_SECRET DOCUMENT_KEY FINGERPRINT_KEY SIGNING_KEY \
  TICKET_DATABASE_PASSWORD ORDER_DATABASE_PASSWORD PAY_DATABASE_PASSWORD USER_DATABASE_PASSWORD "$@"; do
  secret=$(openssl rand -hex 24)
  echo "$name=$secret"
done
