// Package testenv finds what tests need from outside the repository: real data and installed programs.
// A test that lacks one is skipped with the reason, except when CI=true, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

const (
	dataVariable   = "FLOATCHAT_TEST_DATA"
	pythonVariable = "FLOATCHAT_TEST_PYTHON"
)

// Data returns the folder of real data that FLOATCHAT_TEST_DATA names.
func Data(tb testing.TB) string {
	tb.Helper()
	folder := os.Getenv(dataVariable)
	if folder == "" {
		Missing(tb, "%s is not set", dataVariable)
	}
	if _, err := os.ReadDir(folder); err != nil {
		Missing(tb, "%s does not name a folder: %v", dataVariable, err)
	}
	return folder
}

// Program returns the path of a program on PATH.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, "%s is not installed: %v", name, err)
	}
	return path
}

// Python returns the interpreter that FLOATCHAT_TEST_PYTHON names, which has the libraries of .ci/requirements.txt.
func Python(tb testing.TB) string {
	tb.Helper()
	python := os.Getenv(pythonVariable)
	if python == "" {
		Missing(tb, "%s is not set: .ci/install-python prints its value", pythonVariable)
	}
	return Program(tb, python)
}

// Missing ends a test that lacks something it needs: with a failure when CI=true, else with a skip.
func Missing(tb testing.TB, format string, args ...any) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf(format, args...)
	}
	tb.Skipf(format, args...)
}
