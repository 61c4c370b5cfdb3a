# Sourced by bin/serve and bin/test, which set $root. Keeps .venv in step with the lock files.

venv=$root/.venv

fail() {
    echo "parlour: $1" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.14 python3.13 python3.12 python3.11 python
    fi
    for candidate; do
        if is_recent "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    fail "Python 3.11 or newer is needed. Install it, or set PYTHON to its path."
}

make_venv() {
    python=$(find_python) || exit 1
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "This Python lacks its venv module. On Debian or Ubuntu: apt install python3-venv"
    "$python" -m venv --clear "$venv" || fail "Could not make $venv."
}

# Installs the project and the lock file named by $1, unless nothing has changed since last time.
install_locked() {
    stamp=$venv/$1.installed
    # The path is part of it because an editable install points at the checkout.
    wanted="$root $(cat "$root/pyproject.toml" "$root/$1" | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && is_recent "$venv/bin/python"; then
        return
    fi
    { is_recent "$venv/bin/python" && "$venv/bin/python" -c 'import pip' 2>/dev/null; } || make_venv
    echo "Installing what Parlour needs into $venv. This happens once, and takes a minute..." >&2
    (cd "$root" && pip_install --requirement "$1" && pip_install --no-deps --editable .) ||
        fail "Installing failed; the reason is above. Running this again carries on from there."
    printf '%s\n' "$wanted" >"$stamp"
}

pip_install() {
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
}
