// Package bench has only benchmarks, which time the built program on a simulated archive. docs/performance.md says how to run them.
package bench
