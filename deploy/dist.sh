#!/usr/bin/env bash
# usage: dist.sh FOLDER VERSION OS/ARCH…
# Builds a release archive for each target, and their SHA256SUMS.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd) version=$2
shift 2
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

archives=()
for target; do
  os=${target%/*} arch=${target#*/}
  name=rowfall_${version}_${os}_$arch
  echo "Building $name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.release=$version" -o "$stage/$name/" ./cmd/rowfall
  cp LICENSE README.md "$stage/$name"
  if [ "$os" = windows ]; then
    archives+=("$name.zip")
    (cd "$stage" && zip -qr "$name.zip" "$name")
  else
    archives+=("$name.tar.gz")
    tar -C "$stage" --owner=0 --group=0 -czf "$stage/$name.tar.gz" "$name"
  fi
done

cd "$stage"
sum=(sha256sum)
command -v sha256sum >/dev/null || sum=(shasum -a 256)
"${sum[@]}" "${archives[@]}" >SHA256SUMS
mv "${archives[@]}" SHA256SUMS "$out"
