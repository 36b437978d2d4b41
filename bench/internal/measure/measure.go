//go:build unix

// Package measure times workloads beside their peers: in turns, in CPU time, by the median of five rounds.
package measure

import (
	"fmt"
	"slices"
	"syscall"
	"time"
)

// Rounds is how many times Medians runs each contender.
const Rounds = 5

// CPU returns the processor time that work takes, in this process and in children that it waits for.
func CPU(work func()) time.Duration {
	before := used()
	work()
	return used() - before
}

func used() time.Duration {
	var total int64
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			panic(err) // It fails only on a bad argument.
		}
		total += usage.Utime.Nano() + usage.Stime.Nano()
	}
	return time.Duration(total)
}

// Medians runs the contenders in turn, Rounds times over, and returns the median of each one's results.
// Taking turns spreads a machine's slow spells over all of them.
func Medians(contenders ...func() float64) []float64 {
	results := make([][]float64, len(contenders))
	for range Rounds {
		for i, run := range contenders {
			results[i] = append(results[i], run())
		}
	}
	medians := make([]float64, len(contenders))
	for i := range results {
		slices.Sort(results[i])
		medians[i] = results[i][Rounds/2]
	}
	return medians
}

// Figure prints a measurement that has no target.
func Figure(name string, value float64, unit string) {
	fmt.Printf("  %-58s %10.4g %s\n", name, value, unit)
}

// AtLeast prints a measurement beside the least that it should be.
func AtLeast(name string, value, target float64) { verdict(name, value, ">=", target, value >= target) }

// AtMost prints a measurement beside the most that it should be.
func AtMost(name string, value, target float64) { verdict(name, value, "<=", target, value <= target) }

func verdict(name string, value float64, relation string, target float64, met bool) {
	word := "MISSED"
	if met {
		word = "met"
	}
	Figure(name, value, fmt.Sprintf("target %s %g: %s", relation, target, word))
}
