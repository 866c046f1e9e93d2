//go:build !race

package differential_test

import (
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/testenv"
	"floatchat/storage/storagetest"
)

func TestPostgreSQLAnswersAsDuckDBDoes(t *testing.T) {
	const intents = 500
	embedded, shared, files := storagetest.Embedded(t), storagetest.At(t, testenv.Database(t)), fleet(t)
	load(t, embedded, files...)
	load(t, shared, files...)
	duck, postgres := over(t, embedded), over(t, shared)
	asked, answered := 0, 0
	for in := range validIntents(1) {
		want, got := ask(t, duck, in, ""), ask(t, postgres, in, "")
		if agree(t, want, got); want.Status == answer.Answered && got.Plan.Engine == "PostgreSQL" {
			answered++
		}
		if asked++; asked == intents {
			break
		}
	}
	if answered < intents/2 {
		t.Errorf("only %d had data", answered)
	}
}
