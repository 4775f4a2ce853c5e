#!/usr/bin/env bash
# What git holds can be packaged, and the command installs from those packages and runs outside the checkout.
# Its worlds are fully optimised, and give the recorded hashes. It needs qemu-user.
checkout=$PWD
build="${CARGO_TARGET_DIR:-$PWD/target}/install"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone --quiet --no-local --depth 1 "$checkout" "$scratch/clone"
cd "$scratch/clone" || exit

# A folder stands in for the registry: first the dependencies, then the packages.
registry="$build/registry"
rm -rf "$build/package" "$registry"/underfoot*
cargo vendor --quiet --locked --versioned-dirs --respect-source-config "$registry" >/dev/null
# Installing builds every package, which is all that verifying them would do.
cargo package --quiet --locked --workspace --exclude underfoot-bench --exclude underfoot-fuzz --no-verify \
  --target-dir "$build"
for package in "$build"/package/*.crate; do
  unpacked="$registry/$(basename "$package" .crate)"
  tar -xzf "$package" -C "$registry"
  ls "$unpacked"/{README.md,LICENSE-MIT,LICENSE-APACHE} >/dev/null
  if find "$unpacked" -type d | grep -E '/(tests|node_modules)$'; then
    echo "These must not be packaged."
    exit 1
  fi
  printf '{"files": {}, "package": "%s"}' "$(sha256sum "$package" | cut -d' ' -f1)" >"$unpacked/.cargo-checksum.json"
done

settings=(--config 'source.crates-io.replace-with="packaged"' --config "source.packaged.directory='$registry'")
# Only the code that works out a result is optimised. The rest would only make the build slow.
settings+=(--config profile.release.opt-level=0 --config 'profile.release.lto="off"')
for package in libm underfoot-{crowd,grid,hex,map,mesh,space,taurion,voxel}; do
  settings+=(--config "profile.release.package.$package.opt-level=3")
done
cd "$scratch" || exit
cargo install --quiet --locked --root . --target-dir "$build" "${settings[@]}" underfoot
bin/underfoot demo
ls underfoot-demo/*.png

# As it is, and on an emulated processor with only SSE2, where hex takes its portable kernels and BLAKE3 and libm their
# plainest code.
cd "$checkout" || exit
for emulator in "" "qemu-x86_64 -cpu qemu64"; do
  UNDERFOOT_OTHER_BUILD="$emulator '$scratch/bin/underfoot'" cargo test --quiet --locked --workspace --test recorded
done
