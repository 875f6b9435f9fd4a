#!/usr/bin/env bash
set -euo pipefail
apt-get update
apt-get install -y g++ python3 default-jdk-headless make
install /autograder/source/cherryo /usr/local/bin/cherryo
