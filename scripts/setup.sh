# Functions that install what is missing on Debian 12. Source this file from the project's root.
# shellcheck shell=bash

target=${CARGO_TARGET_DIR:-$PWD/target}
# What Debian does not have goes here, not into the system.
tools=$target/tools

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Debian 12 has LLVM 22 and a recent Rust only in its security suite. An installed system has that
# suite, but a root made by debootstrap does not: it gets the one beside its mirror.
# shellcheck disable=SC2016
need_security_suite() {
    local mirror list=/etc/apt/sources.list.d/bookworm-security.list
    [ -z "$(apt-get indextargets --format '$(URI)' 'Codename: bookworm-security')" ] || return 0
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | sed -n 1p)
    [ -n "$mirror" ] || return 0
    echo "Adding Debian's security suite in $list"
    echo "deb ${mirror%/}-security bookworm-security main" | as_root tee "$list" >/dev/null
    as_root apt-get update -qq
}

need_packages() {
    local package missing=()
    for package; do
        [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} != 0 ] || return 0
    echo "Installing ${missing[*]}"
    # A source that is out of reach matters only if the installation then fails.
    as_root apt-get update -qq || true
    need_security_suite
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

has_recent_rust() {
    local needed found
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    found=$(rustc --version 2>/dev/null | cut -d' ' -f2)
    command -v cargo >/dev/null && printf '%s\n' "$needed" "$found" | sort --check=quiet -V
}

need_rust() {
    command -v cargo >/dev/null || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    has_recent_rust && return
    # Debian 12 keeps a recent Rust under these names. It goes before an older one of rustup's.
    need_packages rustc-web cargo-web ca-certificates
    PATH=/usr/bin:$PATH
    hash -r
}

# need_llvm MAJOR: what a build against that LLVM needs, and its clang.
need_llvm() {
    need_packages "llvm-$1-dev" "libpolly-$1-dev" "clang-$1" libzstd-dev zlib1g-dev g++
}

# need_python PACKAGE...: afterwards python3 is one that has them.
need_python() {
    if [ ! -x "$tools/python/bin/pip" ]; then
        need_packages python3-venv ca-certificates
        /usr/bin/python3 -m venv "$tools/python"
    fi
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$tools/python/bin:$PATH
}

# need_conda NAME SPEC...: installs packages of conda-forge in $tools/NAME.
need_conda() {
    local prefix=$tools/$1
    [ ! -e "$prefix/.complete" ] || return 0
    echo "Installing ${*:2} in $prefix"
    rm -rf "$prefix"
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "${@:2}"
    else
        need_python 'py-rattler~=0.28.0'
        python3 scripts/conda_install.py "$prefix" "${@:2}"
    fi
    touch "$prefix/.complete"
}

# Debian 12's spirv-val rejects modules that are valid, and checks less.
need_spirv_tools() {
    need_conda spirv spirv-tools=2026.4
    PATH=$tools/spirv/bin:$PATH
}

# Debian 12's PoCL cannot load SPIR-V. This one also brings llvm-spirv-19.
need_pocl() {
    need_conda pocl pocl-cpu=7.1
}

# Uses the runtime that OCL_ICD_VENDORS selects, or else PoCL.
need_opencl() {
    need_packages ocl-icd-opencl-dev
    [ -z "${OCL_ICD_VENDORS:-}" ] || return 0
    need_pocl
    export OCL_ICD_VENDORS=$tools/pocl/etc/OpenCL/vendors
}

# The only CPU runtime with device-side enqueue and pipes. It is proprietary: the licence is in
# $tools/intel/licensing.
need_intel_runtime() {
    need_conda intel intel-opencl-rt=2026.2
}

need_semver_checks() {
    PATH=$tools/semver/bin:$PATH
    [ ! -x "$tools/semver/bin/cargo-semver-checks" ] || return 0
    # Optimising it, as its own manifest asks even for a debug build, takes 25 minutes of CPU.
    cargo install --quiet --locked --debug --root "$tools/semver" cargo-semver-checks@0.51.0 \
        --config 'profile.dev.package."*".opt-level=0' --config profile.dev.debug=false
}

# bootstrap SUITE FOLDER FLAG...: runs mmdebstrap on the mirror and with the settings of this machine.
bootstrap() {
    local mirror settings
    need_packages mmdebstrap debian-archive-keyring
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    settings=$(apt-config dump | grep -E '^Acquire::(Check-|https?::)' || true)
    as_root rm -rf --one-file-system "$2"
    mkdir -p "$tools"
    as_root mmdebstrap --quiet --aptopt="$settings" "${@:3}" \
        --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "$1" "$2" "deb $mirror $1 main"
}

# need_khronos MAJOR: unpacks the Khronos translator, and the libraries that it needs, in
# $tools/khronos. Only Debian's unstable suite has a recent one.
need_khronos() {
    [ -e "$tools/khronos/usr/bin/llvm-spirv-$1" ] ||
        bootstrap sid "$tools/khronos" --variant=extract \
            --include="llvm-spirv-$1,libllvmspirvlib-$1-dev,libc-bin"
}
