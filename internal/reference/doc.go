// Package reference holds only tests. They put Intents to a real store, and compare the answers with those of
// an independent program in testdata, which reads the same Argo files, or with answers that were planted.
package reference
