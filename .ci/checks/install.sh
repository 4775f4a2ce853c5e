#!/usr/bin/env bash
# The crates package, and the command installs from them and from git, and runs outside the checkout.
checkout=$PWD
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/install"
# What is tested is that it builds and runs, so it is built as fast as it can be.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_OPT_LEVEL=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A folder stands in for the registry: first the dependencies, then the packages.
registry="$CARGO_TARGET_DIR/registry"
rm -rf "$CARGO_TARGET_DIR/package" "$registry"/underfoot*
cargo vendor --quiet --locked --versioned-dirs --respect-source-config "$registry" >/dev/null
# Installing builds every package, which is all that verifying them would do.
cargo package --quiet --locked --workspace --exclude underfoot-bench --exclude underfoot-fuzz --allow-dirty --no-verify
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  unpacked="$registry/$(basename "$package" .crate)"
  tar -xzf "$package" -C "$registry"
  ls "$unpacked"/{README.md,LICENSE-MIT,LICENSE-APACHE} >/dev/null
  if find "$unpacked" -type d | grep -E '/(tests|node_modules)$'; then
    echo "These must not be packaged."
    exit 1
  fi
  printf '{"files": {}, "package": "%s"}' "$(sha256sum "$package" | cut -d' ' -f1)" >"$unpacked/.cargo-checksum.json"
done

install_and_demo() {
  local root="$scratch/$1"
  cargo install --quiet --locked --debug --root "$root" "${@:2}" underfoot \
    --config 'source.crates-io.replace-with="packaged"' --config "source.packaged.directory='$registry'"
  (cd "$root" && bin/underfoot demo && ls underfoot-demo/*.png)
}

cd "$scratch" || exit
install_and_demo from-packages
install_and_demo from-git --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)"
