/* `misfold setup`, with the system's Python and an index of wheels that the test makes. */
#include "tests/hunt_support.h"

/* Release 2.0 needs a Python that is not there. The one on PATH under that name does not run. */
static const char *const prelude =
    "export PATH=$PWD/bin:/usr/bin:/bin XDG_CACHE_HOME=$PWD/cache\n"
    "export PIP_NO_INDEX=1 PIP_FIND_LINKS=$PWD/wheels\n"
    "mkdir -p bin wheels && ln -sf /bin/false bin/python3.16\n"
    "python3 - <<'END'\n"
    "import zipfile\n"
    "for release, tag in ('1.9', 'py3'), ('1.10', 'py3'), ('2.0', 'cp316'):\n"
    "    with zipfile.ZipFile(f'wheels/jaxlib-{release}-{tag}-none-any.whl', 'w') as wheel:\n"
    "        info = f'jaxlib-{release}.dist-info/'\n"
    "        wheel.writestr('jaxlib.py', f'release = {release!r}')\n"
    "        wheel.writestr(info + 'METADATA',\n"
    "                       f'Metadata-Version: 2.1\\nName: jaxlib\\nVersion: {release}\\n')\n"
    "        wheel.writestr(info + 'WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n')\n"
    "        wheel.writestr(info + 'RECORD', '')\n"
    "END\n";

static void expect_setup(int status, const char *text, const char *script) {
    char *usable = shell_output(0, "/usr/bin/python3 -c 'import ensurepip' && echo yes || true");
    bool lacking = !*usable;
    free(usable);
    if (lacking)
        skip_for_lack_of("python3-venv");
    char *whole = mf_format("%s%s", prelude, script);
    expect_shell(status, text, whole);
    free(whole);
}

static void latest_is_the_newest_that_can_be_installed(void **state) {
    expect_setup(0, "xla-1.10\n1.10\n",
                 "misfold setup xla latest && cd cache/misfold/engines && readlink xla &&\n"
                 "xla/bin/python3 -c 'import jaxlib; print(jaxlib.release)'");
}

static void the_python_that_a_release_needs_is_named(void **state) {
    expect_setup(3, "jaxlib 2.0 needs one of Python 3.16", "misfold setup xla 2.0 2>&1");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(latest_is_the_newest_that_can_be_installed),
                                       cmocka_unit_test(the_python_that_a_release_needs_is_named)};
    return cmocka_run_group_tests(tests, enter_scratch, NULL);
}
