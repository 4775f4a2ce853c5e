#!/usr/bin/env bash
# What the other checks here have installed gives one hash in every language.
# shellcheck source=.ci/packages/common.sh
source .ci/packages/common.sh

UNDERFOOT_PLAY="$installed/c-tests/play" "$installed/python/bin/pytest" --quiet -p no:cacheprovider packages/tests
