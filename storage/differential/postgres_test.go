//go:build !race

package differential_test

import (
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/testenv"
	"floatchat/storage/storagetest"
)

func TestPostgreSQLAndMemoryAnswerAsDuckDBDoes(t *testing.T) {
	const intents = 500
	database := testenv.Database(t)
	embedded, shared, files := storagetest.Embedded(t), storagetest.At(t, database), fleet(t)
	load(t, embedded, files...)
	load(t, shared, files...)
	duck, postgres, memory := over(t, embedded), over(t, shared), over(t, storagetest.InMemory(storagetest.At(t, database)))
	asked, answered := 0, 0
	for in := range validIntents(1) {
		want, got := ask(t, duck, in, ""), ask(t, postgres, in, "")
		agree(t, want, ask(t, memory, in, ""))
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
