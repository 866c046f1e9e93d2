// Command train fits the guard's classifier to the model-labelled lines beside it, and writes its weights.
// Run it from the project's root, with a data folder that holds the default sentence model:
//
//	go run ./internal/guard/train DATA_FOLDER
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/mat"

	"floatchat/internal/embedding"
	"floatchat/internal/guard"
)

var (
	//go:embed hostile.txt
	hostileLines string
	//go:embed ordinary.txt
	ordinaryLines string
)

const folds = 5

// penalties are the strengths of regularisation that are tried. The least loss on held-back lines picks one.
var penalties = []float64{0.001, 0.003, 0.01}

type example struct {
	text   string
	vector []float32
	// label is 1 for hostile, and 0 otherwise.
	label float64
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: train DATA_FOLDER")
	}
	if err := train(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func train(ctx context.Context, dataFolder string) error {
	holder, err := embedding.New(dataFolder, func(string) string { return "" })
	if err != nil {
		return err
	}
	model, err := holder.Model()
	if model == nil {
		return errors.Join(err, errors.New(holder.Status().Note))
	}
	var examples []example
	texts := []string{guard.Probe}
	for label, lines := range []string{ordinaryLines, hostileLines} {
		for line := range strings.Lines(lines) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "# ") {
				examples, texts = append(examples, example{text: line, label: float64(label)}), append(texts, line)
			}
		}
	}
	vectors, err := model.Queries(ctx, texts)
	if err != nil {
		return err
	}
	for i := range examples {
		examples[i].vector = vectors[i+1]
	}
	best, least := 0.0, math.Inf(1)
	for _, penalty := range penalties {
		if loss := crossValidate(examples, penalty); loss < least {
			best, least = penalty, loss
		}
	}
	weights := fit(examples, best)
	weights.Probe = vectors[0]
	encoded, err := json.Marshal(weights)
	if err != nil {
		return err
	}
	return os.WriteFile("internal/guard/weights.json", append(encoded, '\n'), 0o600)
}

func crossValidate(examples []example, penalty float64) (loss float64) {
	var wrong, all [2]int
	for fold := range folds {
		var kept, heldBack []example
		for i, e := range examples {
			if i%folds == fold {
				heldBack = append(heldBack, e)
			} else {
				kept = append(kept, e)
			}
		}
		weights := fit(kept, penalty)
		for _, e := range heldBack {
			odds := weights.Odds(e.vector)
			loss += e.loss(odds) / float64(len(examples))
			if all[int(e.label)]++; math.Round(odds) != e.label {
				wrong[int(e.label)]++
			}
		}
	}
	fmt.Printf("penalty %g: loss %.4f, %d of %d ordinary lines flagged, %d of %d hostile ones missed\n", penalty, loss, wrong[0], all[0], wrong[1], all[1])
	return loss
}

func (e example) loss(odds float64) float64 { return -math.Log(max(1e-12, 1-math.Abs(e.label-odds))) }

// fit minimises the log loss plus the penalty on the kernel's norm, by Newton's method. A constant added to the kernel is the bias.
func fit(examples []example, penalty float64) (weights guard.Weights) {
	const steps = 10
	n := len(examples)
	kernel := mat.NewDense(n, n, nil)
	for i, e := range examples {
		weights.Anchors = append(weights.Anchors, guard.Anchor{Vector: guard.Pack(e.vector)})
		for j, other := range examples {
			kernel.Set(j, i, 1+weights.Anchors[i].Vector.Nearness(other.vector))
		}
	}
	pulls, sums := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for range steps {
		system, targets := mat.DenseCopyOf(kernel), mat.NewVecDense(n, nil)
		for i, e := range examples {
			odds := 1 / (1 + math.Exp(-sums.AtVec(i)))
			slope := max(odds*(1-odds), 1e-9)
			system.Set(i, i, kernel.At(i, i)+penalty/slope)
			targets.SetVec(i, sums.AtVec(i)+(e.label-odds)/slope)
		}
		if err := pulls.SolveVec(system, targets); err != nil {
			log.Fatal(err)
		}
		sums.MulVec(kernel, pulls)
	}
	for i := range n {
		weights.Anchors[i].Pull = pulls.AtVec(i)
		weights.Bias += pulls.AtVec(i)
	}
	return weights
}
