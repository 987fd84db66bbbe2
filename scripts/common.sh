# Sourced by the other scripts: checks for what they need, and installs it or names it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export COMPOSER_ALLOW_SUPERUSER=1 COMPOSER_NO_INTERACTION=1
PATH=$PATH:$HOME/.cargo/bin

missing=()

step() { printf '\n== %s\n' "$*" >&2; }
fail() { printf '%s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

# need PROGRAM DEBIAN_PACKAGE...
need() { has "$1" || missing+=("${@:2}"); }

# need_php_extension EXTENSION DEBIAN_PACKAGE
need_php_extension() { php -r "exit((int) !extension_loaded('$1'));" 2>/dev/null || missing+=("$2"); }

install_missing() {
    ((${#missing[@]})) || return 0
    if [[ $EUID != 0 ]] || ! has apt-get; then
        fail "Some programs are missing. On Debian or Ubuntu: sudo apt-get install ${missing[*]}"
    fi
    step "Installing ${missing[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    missing=()
}

need_build_tools() {
    has cargo || fail 'cargo 1.91 or later is missing. Install it from https://rustup.rs'
    need cc build-essential
    need php php-cli
    need composer composer
    need unzip unzip
    need_php_extension zip php-zip
    install_missing
}

need_extension_tools() {
    need php-config php-dev
    need clang clang libclang-dev
}

need_typo3_extensions() {
    need_php_extension pdo_sqlite php-sqlite3
    need_php_extension dom php-xml
    need_php_extension mbstring php-mbstring
    need_php_extension intl php-intl
}

# Asked outside the checkout, so that only the user's own Composer settings count.
composer_offers() { (cd / && composer show --all "$1" >/dev/null 2>&1); }
no_typo3='Composer cannot get typo3/cms-core here (offline, or behind a mirror that lacks it)'

python_environment() {
    has python3 && python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3 python3-venv)
    install_missing
    if ! cmp -s tests/e2e/requirements.txt .build/python/requirements.txt; then
        step 'Installing the test client'
        python3 -m venv --clear .build/python
        .build/python/bin/pip install --quiet --requirement tests/e2e/requirements.txt
        cp tests/e2e/requirements.txt .build/python/
    fi
}

# TYPO3 14, PHPUnit and the linters, in .build/vendor.
development_packages() {
    cmp -s composer.json .build/vendor/installed-from.json && return
    composer update --quiet --no-audit
    cp composer.json .build/vendor/installed-from.json
}

# conda_environment FOLDER PACKAGE...
conda_environment() {
    [[ $(cat "$1/packages" 2>/dev/null) != "${*:2}" ]] || return 0
    has micromamba || fail "micromamba is missing, which installs ${*:2} from conda-forge. See https://mamba.readthedocs.io"
    step "Installing ${*:2}"
    rm -rf "$1"
    micromamba create --yes --quiet --prefix "$PWD/$1" --override-channels --channel conda-forge "${@:2}" >&2
    echo "${*:2}" >"$1/packages"
}

# test_site fixture|extensions|corpus MAJOR
test_site() {
    local folder=.build/sites/$1-$2 version stamp
    version=$([[ $2 == 13 ]] && echo 13.4 || echo 14.3)
    # The tests bring this package's code up to date themselves.
    local sources=(tests/fixture composer.json scripts/create-site)
    [[ $1 != corpus ]] || sources+=(tests/corpus/packages.txt tests/corpus/seed.php)
    stamp=$(find "${sources[@]}" -type f -exec cksum {} + | sort | cksum)${DEV_MCP_CORPUS_EXTRA:-}
    [[ $(cat "$folder/.stamp" 2>/dev/null) != "$stamp" ]] || return 0
    step "Creating the site $1 on TYPO3 $version"
    scripts/create-site "$folder" "$version" "$1"
    echo "$stamp" >"$folder/.stamp"
}

# Copying and deleting whole sites, and SQLite's syncs, take minutes on some disks.
work_in_memory() {
    [[ -z ${TMPDIR:-} ]] && grep -qs ' /dev/shm ' /proc/mounts && ! grep -q ' /dev/shm .*noexec' /proc/mounts || return 0
    (($(df -k --output=avail /dev/shm | tail -1) < 8000000)) || export TMPDIR=/dev/shm
}
