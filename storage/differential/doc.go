// Package differential has only tests, which hold the engines to the same answers.
// They are left out under the race detector, which would make them several times slower.
package differential
